"""Real classes: who is tied by mistake, and which planted copies are found."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import mean
from unittest.mock import patch

from benchmarks.scan.detectors import Detector, Texts
from paraphrase.search.reuse.judging import judges
from training.data.essay_sets import classes, originals, set_readings
from training.places import ROOT
from training.reuse.classes import training_classes
from training.reuse.judges import fold_folder
from training.reuse.planting import LIGHTLY, Text, Thesaurus, paragraphs, sentences, with_share

Figures = Iterator[tuple[str, str]]

_DEEPEST = "deepseek-reasoner"
_RINGS = 2, 3, 6
_SENTENCES_OF_A_PAGE = 10


def share_of(outcomes: Iterable[object]) -> str:
    found = list(map(bool, outcomes))
    return f"{mean(found):.1%} ({sum(found)} of {len(found)})"


def numbered(texts: Sequence[str], prefix: str = "essay") -> dict[str, str]:
    return {f"{prefix} {number}": text for number, text in enumerate(texts)}


def _are_tied(detect: Detector, essays: Texts, sources: Texts | None = None) -> list[bool]:
    found = detect(essays, {**essays, **(sources or {})})
    return [bool(one.shares.keys() & essays.keys()) for one in found.values()]


def honest(detect: Detector) -> Figures:
    for name in "gera", "persuade", "persuade-chatgpt":
        tied = (one for texts in classes(name, "test").values() for one in _are_tied(detect, numbered(texts)))
        yield f"{name}, tied to a classmate", share_of(tied)
    ((_, reading, answers),) = set_readings("test")
    yield (
        "set-reading with its reading, tied",
        share_of(_are_tied(detect, numbered(answers), {"reading": reading})),
    )
    yield "set-reading alone, tied", share_of(_are_tied(detect, numbered(answers)))
    articles = originals("wiki-news", "test")
    essays = numbered([one.text for one in articles])
    others = {
        f"{name} {at}": text
        for name, one in zip(essays, articles, strict=True)
        for at, text in enumerate(one.same_topic)
    }
    found = detect(essays | others, essays | others)
    yield "same-topic, tied to an article", share_of(found[name].shares.keys() & essays for name in others)
    yield "same-topic, tied to any text", share_of(found[name].shares for name in others)


def left_out_topics(detect: Detector) -> Figures:
    """The other topics of gera, each with the judges that `python -m training scan` fitted without it."""
    tied = []
    for one in (one for one in training_classes() if one.kind == "gera"):
        if not fold_folder(ROOT, one.fold).exists():
            return
        with patch.object(judges, "WEIGHTS", fold_folder(ROOT, one.fold)):
            tied += _are_tied(detect, {essay.name: essay.text for essay in one.essays})
    yield "gera's other topics, each left out, tied", share_of(tied)


def pairs_alone(detect: Detector) -> Figures:
    """Each essay with the next on its topic."""
    topics = [texts for name in ("gera", "ege", "persuade") for texts in classes(name, "test").values()]
    pairs = [texts[at : at + 2] for texts in topics for at in range(len(texts) - 1)]
    yield (
        "pairs of classmates scanned alone, tied",
        share_of(any(_are_tied(detect, numbered(pair))) for pair in pairs),
    )


def rewrites(detect: Detector) -> Figures:
    """A set's sources and all their rewrites are one class."""
    marked = defaultdict(list)
    for name in "ru-essays", "ru-news", "quillbot", "wiki-news", "ru-news-from-summary":
        sources = originals(name, "test")
        essays = numbered([one.text for one in sources])
        copies = {
            f"{source} {at}": (source, copy)
            for source, one in zip(essays, sources, strict=True)
            for at, copy in enumerate(one.rewrites)
        }
        everyone = essays | {key: copy.text for key, (_, copy) in copies.items()}
        found = detect(everyone, everyone)
        for key, (source, copy) in copies.items():
            is_anew = name.endswith("summary")
            groups = (
                [name] if is_anew else [_DEEPEST] if copy.by == _DEEPEST else [f"other {name}", "all others"]
            )
            for group in groups:
                marked[group].append(found[key].shares.get(source, 0))
        if name == "ru-essays":
            strangers = (
                [other for other in found[one].shares if not other.startswith(f"{one} ")] for one in essays
            )
            yield "ege, tied to a classmate", share_of(strangers)
    for group, shares in marked.items():
        yield f"rewrites, {group}: tied; text marked", f"{share_of(shares)}; {mean(shares):.1%}"


def lone_rewrites(detect: Detector) -> Figures:
    """The sets with several rewrites of a source, with one of each at a time."""
    for name in "quillbot", "wiki-news":
        sources, shares = originals(name, "test"), []
        essays = numbered([one.text for one in sources])
        for turn in range(max(len(one.rewrites) for one in sources)):
            copies = {
                f"copy {at}": one.rewrites[turn].text for at, one in enumerate(sources) if one.rewrites[turn:]
            }
            found = detect(essays | copies, essays | copies)
            shares += [found[key].shares.get(key.replace("copy", "essay"), 0) for key in copies]
        yield f"rewrites, {name}, one at a time: tied; text marked", f"{share_of(shares)}; {mean(shares):.1%}"


def thirds(detect: Detector) -> Figures:
    """A third of an essay gives way to a classmate's sentences, as a chatbot or a thesaurus reworded them."""
    chance, outcomes = random.Random(0), defaultdict(list)
    ege = [(one.text, one.rewrites[0]) for one in originals("ru-essays", "test")]
    planted = [("a chatbot", [(text, None if copy.by == _DEEPEST else copy.text) for text, copy in ege])]
    for texts in _pupils_classes():
        reword = Thesaurus(texts).reworded
        planted.append(("a thesaurus", [(text, reword(text, LIGHTLY)) for text in texts]))
    for way, texts in planted:
        essays = numbered([text for text, _ in texts])
        taken = {f"essay {at + 1}": at for at in range(0, len(texts) - 1, 3) if texts[at][1]}
        for host, at in taken.items():
            essays[host] = with_share(
                Text(host, essays[host]), texts[at][1], Text("", ""), 1 / 3, chance
            ).text
        found = detect(essays, essays)
        outcomes[way] += [f"essay {at}" in found[host].shares for host, at in taken.items()]
    for way, tied in outcomes.items():
        yield f"a third taken and reworded by {way}, tied", share_of(tied)


def rings(detect: Detector) -> Figures:
    """One in two of the copies is word for word, and the others are lightly reworded, each in its own way."""
    whole, copiers = [], []
    for texts in _pupils_classes():
        reword, essays = Thesaurus(texts).reworded, numbered(texts)
        copies = {
            f"essay {at} {version}": reword(texts[at], LIGHTLY, version) if version % 2 else texts[at]
            for at, size in enumerate(_RINGS)
            for version in range(1, size)
        }
        found = detect(essays | copies, essays | copies)
        for at in range(len(_RINGS)):
            ring = [name for name in copies if name.startswith(f"essay {at} ")]
            whole.append(all(f"essay {at}" in found[name].shares for name in ring))

        page = paragraphs(sentences(max(texts, key=len))[:_SENTENCES_OF_A_PAGE])
        essays = numbered(sorted(texts, key=len)[:-1][-30:])
        half = list(essays)[::2]
        for version, name in enumerate(half):
            essays[name] += f"\n\n{reword(page, LIGHTLY, version) if version % 2 else page}"
        found = detect(essays, essays | {"page": page})
        copiers += [found[name].passages.get("page") for name in half]
    yield "rings of 2, 3 and 6, found whole", share_of(whole)
    yield "half a class copies one page, found", share_of(copiers)


def _pupils_classes() -> list[list[str]]:
    return [texts for name in ("gera", "persuade") for texts in classes(name, "test").values()]
