"""Scans of real classes, large and small, with copies planted in them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations

from training.data.corpora import is_sample
from training.data.essay_sets import Original, classes, originals, set_readings
from training.reuse.planting import (
    FOLDS,
    HEAVILY,
    LIGHTLY,
    READING,
    Example,
    Text,
    Thesaurus,
    named,
    paragraphs,
    sentences,
    some_in_a_row,
    stock_like,
    whole_copy,
    with_passages,
    with_share,
)

_CLASS_SIZE = 41
_SIZES = {"gera": _CLASS_SIZE, "persuade": 30, "persuade-chatgpt": 14}
_SMALL_SIZES = (2, 2, 2, 2, 2, 3, 3, 4, 6, 10)
# Of the rewritten sets: how many originals are taken, and how many make a class.
_REWRITTEN = {"quillbot": (180, 30), "ru-news": (200, 30), "wiki-news": (105, 15)}
_DONORS_WITHOUT_REWRITES = 5
_SCARCE = "ege", "gera", "set-reading", "ru-news", "wiki-news"


@dataclass
class Class:
    """Independent essays, with like ones side by side, and the real rewrites of some, by the essay's name."""

    kind: str
    group: str
    essays: list[Text]
    rewrites: dict[str, list[str]] = field(default_factory=dict)
    reading: Text | None = None
    fold: int = 0

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return Thesaurus([essay.text for essay in self.essays])

    @cached_property
    def donors(self) -> list[Text]:
        if self.rewrites:
            return [essay for essay in self.essays if essay.name in self.rewrites]
        long = [essay for essay in self.essays if len(sentences(essay.text)) >= 4]
        return random.Random(self.group).sample(long, min(len(long), _DONORS_WITHOUT_REWRITES))

    def copy(self, donor: Text, chance: random.Random) -> str:
        if chance.random() < 0.05:
            return donor.text
        if donor.name in self.rewrites:
            return chance.choice(self.rewrites[donor.name])
        return self.thesaurus.reworded(donor.text, HEAVILY if self.donors.index(donor) % 3 else LIGHTLY)


def real_classes(part: str) -> Iterator[Class]:
    for kind, size in _SIZES.items():
        for topic, texts in classes(kind, part).items():
            yield Class(kind, topic, named("essay", texts[:size]))
    for topic, reading, answers in set_readings(part):
        yield Class("set-reading", topic, named("essay", answers), reading=Text(READING, reading))
    by_text = {original.text: original for original in originals("ru-essays", part)}
    by_topic = [by_text[text] for texts in classes("ege", part).values() for text in texts]
    yield from _rewritten("ege", by_topic, _CLASS_SIZE)
    for kind, (count, size) in _REWRITTEN.items():
        yield from _rewritten(kind, originals(kind, part)[:count], size)


def _rewritten(kind: str, found: list[Original], size: int) -> Iterator[Class]:
    for start in range(0, len(found) - size // 2, size):
        essays, rewrites = [], {}
        for number, original in enumerate(found[start : start + size]):
            essays += [Text(f"essay {number}", original.text), *named(f"topic {number}", original.same_topic)]
            if original.rewrites:
                rewrites[f"essay {number}"] = [one.text for one in original.rewrites]
        yield Class(kind, f"{kind} {start}", essays, rewrites)


def training_classes() -> list[Class]:
    """Russian pupils, set readings and deep rewrites are scarce, so their dev parts are learned from too."""
    found = [*real_classes("train"), *(one for one in real_classes("dev") if one.kind in _SCARCE)]
    if is_sample():
        found = [replace(one, essays=one.essays[:4]) for one in found if one.kind == "quillbot"][:FOLDS]
    found.sort(key=lambda one: one.kind)
    return [replace(one, fold=number % FOLDS) for number, one in enumerate(found)]


def class_examples() -> Iterator[Example]:
    found = training_classes()
    for one in found:
        yield from _examples(one)
    for one, other in permutations(found, 2):
        if (one.kind, one.fold) == (other.kind, other.fold):
            yield _mixed(one, other)


def _mixed(one: Class, other: Class) -> Example:
    """Two or three who chose one topic, in a class that chose another, share much that no one else has."""
    chance = random.Random(one.group + other.group)
    few = [
        replace(essay, name=f"other {essay.name}")
        for essay in some_in_a_row(other.essays, chance.randint(2, 4), chance)
    ]
    rest = some_in_a_row(one.essays, chance.choice([4, 8, 16]), chance)
    return Example(f"{one.kind} mixed", one.fold, [*few, *_planted(one, rest, 0.3, chance)])


def _examples(one: Class) -> Iterator[Example]:
    chance = random.Random(one.kind + one.group)
    pupils = _planted(one, one.essays, 0.6 if one.rewrites else 1, chance)
    yield Example(one.kind, one.fold, pupils + _ring(one, pupils, chance))
    if one.rewrites:
        yield Example(f"{one.kind} rewritten", one.fold, _with_every_rewrite(one))
    if one.reading:
        yield Example(
            f"{one.kind} with source", one.fold, _planted(one, one.essays, 1, chance), [one.reading]
        )
    fewer = one.essays[1:] if one.rewrites else chance.sample(one.essays, len(one.essays) // 2)
    pupils = _planted(one, fewer, 0.6, chance)
    yield Example(f"{one.kind} with template", one.fold, _with_template(one, pupils, chance))
    for _ in range(
        min(len(one.essays), _CLASS_SIZE) // (3 if one.kind in ("quillbot", "wiki-news", "ru-news") else 2)
    ):
        small = Example(f"{one.kind} small", one.fold, _small_class(one, chance))
        if not one.reading:  # With no class beside them, two summaries of a reading look just like a copy.
            yield small
    yield from _long_papers(one, chance)
    yield from _as_sources(one, chance)
    yield from _patchworks(one)
    yield from _interrupted(one)
    yield from _short_answers(one)


def _planted(one: Class, essays: Sequence[Text], share: float, chance: random.Random) -> list[Text]:
    """That share of the donors are copied: whole, with changes of plan, or in part into another's essay."""
    donors = [essay for essay in essays if essay in one.donors and chance.random() < share]
    hosts = [essay for essay in essays if essay not in donors]
    chance.shuffle(hosts)
    copies = []
    for donor in donors:
        copy, way = one.copy(donor, chance), chance.random()
        if way < 0.35 and hosts:
            copies.append(with_share(hosts.pop(), copy, donor, chance.uniform(0.25, 0.5), chance))
        else:
            copies.append(
                whole_copy(f"copy of {donor.name}", _replanned(copy, chance) if way < 0.6 else copy, donor)
            )
        if way > 0.85 and len(one.rewrites.get(donor.name, ())) > 1:
            copies += [
                whole_copy(f"second copy of {donor.name}", text, donor)
                for text in one.rewrites[donor.name]
                if text != copy
            ][:1]
    return [*donors, *hosts, *copies]


def _with_every_rewrite(one: Class) -> list[Text]:
    """Several rewrites of one essay, or of like essays, must not hide each other's source."""
    return one.essays + [
        whole_copy(f"rewrite {number} of {donor.name}", text, donor)
        for donor in one.donors
        for number, text in enumerate(one.rewrites[donor.name])
    ]


def _replanned(text: str, chance: random.Random) -> str:
    """A third of the sentences are dropped, and the others drift from their places."""
    kept = [one for one in sentences(text) if chance.random() > 1 / 3] or [text]
    drift = chance.choice([0, 1, 3])
    return paragraphs(
        [one for _, one in sorted((at + chance.gauss(0, drift), one) for at, one in enumerate(kept))]
    )


def _ring(one: Class, pupils: list[Text], chance: random.Random) -> list[Text]:
    copied = [pupil for pupil in pupils if any(other.copy_of == pupil.name for other in pupils)]
    return [
        whole_copy(
            f"ring {version}",
            one.thesaurus.reworded(donor.text, chance.choice([LIGHTLY, HEAVILY]), version),
            donor,
        )
        for donor in sorted(copied, key=lambda pupil: len(pupil.text))[len(copied) // 3 :][:1]
        for version in range(1, chance.randint(2, 5))
    ]


def _with_template(one: Class, pupils: list[Text], chance: random.Random) -> list[Text]:
    """Some or all end with the same few sentences."""
    template = paragraphs(chance.sample(stock_like(one.essays[0].text), 3))
    spare = [essay for essay in one.essays if essay.name not in {pupil.name for pupil in pupils}]
    template += "".join(f"\n\n{paragraphs(sentences(essay.text)[:6])}" for essay in spare[:1])
    having = chance.sample(pupils, min(len(pupils), chance.choice([6, 10, len(pupils)])))
    return [
        replace(pupil, text=f"{pupil.text}\n\n{template}") if pupil in having else pupil for pupil in pupils
    ]


def _small_class(one: Class, chance: random.Random) -> list[Text]:
    """Like essays, of which one may be a copy. Some classes use the same stock sentences."""
    size, has_copy = chance.choice(_SMALL_SIZES), chance.random() < 0.45
    middle = one.essays.index(chance.choice(one.donors)) if has_copy else chance.randrange(len(one.essays))
    essays = one.essays[middle : middle + size]
    essays += one.essays[max(middle - size + len(essays), 0) : middle]
    if has_copy:
        donor, copy = essays[0], one.copy(essays[0], chance)
        if chance.random() < 0.35:
            essays[-1] = with_share(essays[-1], copy, donor, chance.uniform(0.3, 0.5), chance)
        else:
            essays[-1] = whole_copy(
                "copy", _replanned(copy, chance) if chance.random() < 0.3 else copy, donor
            )
    elif chance.random() < 0.3:
        opening, close = (
            paragraphs(chance.sample(stock_like(one.essays[0].text), count)) for count in (2, 2)
        )
        essays = [replace(essay, text=paragraphs([opening, essay.text, close])) for essay in essays]
    return essays


def _long_papers(one: Class, chance: random.Random) -> Iterator[Example]:
    """Long texts on one topic share many words by chance."""
    donor = chance.choice(one.donors)
    rest = chance.sample([essay for essay in one.essays if essay is not donor], min(len(one.essays) - 1, 10))
    if one.kind not in ("quillbot", "wiki-news"):  # Their answers to one question are too much alike.
        first = Text("first", paragraphs([donor.text, *(essay.text for essay in rest[::2])]))
        second = Text("second", paragraphs([essay.text for essay in rest[1::2]]))
        if chance.random() < 0.4:
            second = with_passages(second, [sentences(one.copy(donor, chance))], first, chance)
        yield Example(f"{one.kind} long", one.fold, [first, second])


def _short_answers(one: Class) -> Iterator[Example]:
    """The openings of a few essays, and of one's copy."""
    chance = random.Random(f"short {one.group}")
    for donor in one.donors[:6] if one.kind != "set-reading" else ():
        at, length = one.essays.index(donor), chance.randint(4, 7)
        others = [*one.essays[at + 1 :], *one.essays[:at]][: chance.choice([1, 2, 3, 5, 8])]
        source, *pupils = (
            replace(essay, text=paragraphs(sentences(essay.text)[:length])) for essay in (donor, *others)
        )
        copy = whole_copy("copy", paragraphs(sentences(one.copy(donor, chance))[: length - 1]), source)
        own = paragraphs(sentences(others[0].text)[length : length + 1])
        pupils = [source, replace(copy, text=paragraphs([copy.text, own])), *pupils[chance.randrange(2) :]]
        yield Example(f"{one.kind} short", one.fold, pupils)


def _interrupted(one: Class) -> Iterator[Example]:
    """Copies with a few of the writer's own sentences among the borrowed ones."""
    chance = random.Random(f"interrupted {one.group}")
    for donor in one.donors[:4]:
        other = chance.choice([essay for essay in one.essays if essay is not donor])
        own = Text("copy", paragraphs(some_in_a_row(sentences(other.text), 3, chance)))
        parts = sentences(donor.text if chance.random() < 0.3 else one.copy(donor, chance))
        copy = with_passages(own, [parts[at : at + 2] for at in range(0, len(parts), 2)], donor, chance)
        if chance.random() < 0.5:
            yield Example(f"{one.kind} interrupted", one.fold, [donor, replace(copy, copy_of=donor.name)])
        else:
            yield Example(f"{one.kind} interrupted", one.fold, [copy], [donor], is_class=False)


def _patchworks(one: Class) -> Iterator[Example]:
    """A few reworded sentences of an outside source, each alone among the writer's own."""
    chance = random.Random(f"patchwork {one.group}")
    for donor in one.donors[:8] if one.kind in ("ege", "quillbot", "ru-news", "wiki-news") else ():
        host = one.essays[one.essays.index(donor) - 1]
        parts = [part for part in sentences(one.copy(donor, chance)) if len(part.split()) >= 8]
        taken = chance.sample(parts, min(len(parts), chance.randint(2, 4)))
        pupil = with_passages(host, [[part] for part in taken], donor, chance)
        yield Example(f"{one.kind} patchwork", one.fold, [pupil], [donor], is_class=False)


def _as_sources(one: Class, chance: random.Random) -> Iterator[Example]:
    """Like essays as outside sources, of which a few sentences count."""
    if one.kind == "set-reading":
        return
    for count in (12, 3, 1, 1) if one.rewrites else (6, 1):
        sources = chance.sample(one.donors, min(count, len(one.donors)))
        pupils: list[Text] = []
        for source in sources:
            near = sorted(
                one.essays, key=lambda essay: abs(one.essays.index(essay) - one.essays.index(source) - 0.6)
            )
            taken = {text.name for text in sources + pupils}
            hosts = [essay for essay in near if essay.name not in taken][:1]
            copy, way = one.copy(source, chance), chance.random()
            if way < 0.35 or not hosts:
                pupils += [whole_copy(f"copy of {source.name}", copy, source), *hosts]
            elif way < 0.75:
                parts = sentences(source.text if way < 0.45 else copy)
                halves = (parts[: len(parts) // 2], parts[len(parts) // 2 :])[chance.randrange(2) :]
                runs = [
                    some_in_a_row(half, chance.choice([1, 1, 2, 3, 4]), chance) for half in halves if half
                ]
                pupils.append(with_passages(hosts[0], runs, source, chance))
            else:
                pupils += hosts
        yield Example(f"{one.kind} outside", one.fold, pupils, sources, is_class=False)
