"""Edits planted into a faithful translation or rewrite, with the places where they should be found.

The edits are written apart from those of `training/changes`, but are of kinds that it also plants.
"""

import re
from dataclasses import dataclass
from random import Random

from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.language import is_russian
from paraphrase.text.normalise import normalise
from paraphrase.text.sentences import sentence_spans
from paraphrase.text.tokens import words
from training.generated.russian import parse

KINDS = ("number", "name", "negation", "qualifier", "dropped", "added", "moved")

_NUMBER = re.compile(r"(?<![\w.,])\d+(?!\w)")
_NAME = re.compile(r"(?<=[a-zа-я,] )[A-ZА-Я][a-zа-я]{2,}\b")
_NEGATION = re.compile(r"(?<=\w) (?:not|never|не)(?= (?!only|только|менее|более))")
_AUXILIARY = re.compile(
    r"\b(?:is|are|was|were|will|would|can|should|must|(?:has|have|had)(?= been))(?= [a-z])"
)
_SWAPS = """all>some always>sometimes often>rarely many>few most>few some>all usually>rarely must>may may>must
    completely>partly significantly>slightly only> almost> probably> approximately> nearly>
    все>некоторые всех>некоторых всегда>иногда часто>редко многие>немногие некоторые>все обычно>редко
    должен>может может>должен должны>могут могут>должны полностью>частично только> почти> лишь> около>"""
_QUALIFIERS = dict(swap.split(">") for swap in _SWAPS.split())
_QUALIFIER = re.compile(rf"(?<=[\w,] )(?<!не )(?<!not )(?:{'|'.join(_QUALIFIERS)}) (?!же|еще|равно)")
_HEDGES = {
    False: ("allegedly", "rarely", "sometimes", "probably"),
    True: ("якобы", "редко", "иногда", "почти"),
}
_SHARED_STEMS, _FEWEST_WORDS, _SHORTEST_MOVE = 0.3, 4, 3


@dataclass(frozen=True)
class Planted:
    """Two texts as lists of sentences. `places` has each edit's kind, side and sentence."""

    sentences: tuple[list[str], list[str]]
    places: tuple[tuple[str, int, int], ...] = ()

    @property
    def texts(self) -> tuple[str, str]:
        return "\n\n".join(self.sentences[0]), "\n\n".join(self.sentences[1])

    def span(self, side: int, place: int) -> tuple[int, int]:
        start = sum(len(sentence) + 2 for sentence in self.sentences[side][:place])
        return start, start + len(self.sentences[side][place])


def untouched(pair: tuple[str, str]) -> Planted:
    """A translation has a line for each line of its original."""
    if is_russian(pair[0]) != is_russian(pair[1]):
        return Planted((pair[0].splitlines(), pair[1].splitlines()))
    first, second = ([normalise(text[start:end]) for start, end in sentence_spans(text)] for text in pair)
    return Planted((first, second))


def names_in(documents: list[Planted]) -> dict[bool, list[str]]:
    """In Russian and not. A word that is also written in lower case is no name."""
    texts = [document.texts[1] for document in documents]
    plain = {word for text in texts for word in words(text) if word.islower()} | STOP_WORDS
    found = sorted({name for text in texts for name in _NAME.findall(text) if name.lower() not in plain})
    return {russian: [name for name in found if is_russian(name) == russian] for russian in (False, True)}


class Planter:
    def __init__(self, names: dict[bool, list[str]]) -> None:
        self.names, self.random = names, Random(0)

    def copies(self, document: Planted) -> list[Planted]:
        """One with a changed number, one with the other edits of words, and one for each other kind."""
        found = [
            self.reworded(document, ["number"]),
            self.reworded(document, ["name", "negation", "qualifier"]),
        ]
        found += [
            self._without_one(document, "dropped"),
            self._without_one(document, "added"),
            self._moved(document),
        ]
        return [copy for copy in found if copy.places]

    def reworded(self, document: Planted, kinds: list[str]) -> Planted:
        old, new = document.sentences[0], list(document.sentences[1])
        free, places = self.random.sample(range(len(new)), len(new)), []
        for kind in kinds:
            edits = ((place, getattr(self, f"_{kind}")(new[place])) for place in free)
            if edit := next((edit for edit in edits if edit[1]), None):
                new[edit[0]] = edit[1]
                free.remove(edit[0])
                places.append((kind, 1, edit[0]))
        return Planted((old, new), tuple(places))

    def _number(self, text: str) -> str | None:
        found = [
            match for match in _NUMBER.finditer(text) if match.start() or text[match.end() :][:1] not in ".)"
        ]
        if not found:
            return None
        match = self.random.choice(found)
        old = int(match[0])
        near = [old + step for step in (-3, -2, -1, 1, 2, 3) if old + step > 0]
        is_a_year = 1500 < old < 2100
        return _put(
            match, str(self.random.choice(near if is_a_year or old < 32 else [old * 2, old // 2, old + 10]))
        )

    def _name(self, text: str) -> str | None:
        names = self.names[is_russian(text)]
        found = [match for match in _NAME.finditer(text) if match[0] in names]
        others = [name for name in names if name[:4] not in text]
        return _put(self.random.choice(found), self.random.choice(others)) if found and others else None

    def _negation(self, text: str) -> str | None:
        if "?" in text:
            return None
        if match := _NEGATION.search(text):
            return _put(match, "")
        return self._at_the_verb(text, "не" if is_russian(text) else "not")

    def _qualifier(self, text: str) -> str | None:
        """Another in its place, or none; and in one sentence of five that has none, a new one."""
        if match := _QUALIFIER.search(text):
            return _put(match, f"{_QUALIFIERS[match[0].strip()]} ".lstrip())
        is_added = self.random.random() < 0.2
        return self._at_the_verb(text, self.random.choice(_HEDGES[is_russian(text)])) if is_added else None

    def _at_the_verb(self, text: str, word: str) -> str | None:
        if not is_russian(text):
            return (match := _AUXILIARY.search(text)) and _put(match, f"{match[0]} {word}")
        verbs = (
            match
            for match in re.finditer(r"(?<= )(?<!не )[а-яё]{3,}\b", text)
            if parse(match[0]).tag.POS == "VERB"
        )
        return (match := next(verbs, None)) and _put(match, f"{word} {match[0]}")

    def _without_one(self, document: Planted, kind: str) -> Planted:
        """The sentence that seems added is the text's own, on its topic: the original loses its partner."""
        partners, sentences = _partners(document), [list(side) for side in document.sentences]
        if not partners or min(map(len, sentences)) < 3:
            return document
        places, kept = self.random.choice(partners), int(kind == "added")
        del sentences[1 - kept][places[1 - kept]]
        return Planted((sentences[0], sentences[1]), ((kind, kept, places[kept]),))

    def _moved(self, document: Planted) -> Planted:
        new = list(document.sentences[1])
        moves = [
            (at, to)
            for _, at in _partners(document)
            for to in range(len(new))
            if abs(at - to) >= _SHORTEST_MOVE
        ]
        if not moves:
            return document
        at, to = self.random.choice(moves)
        new.insert(to, new.pop(at))
        return Planted((document.sentences[0], new), (("moved", 1, to),))


def _put(match: re.Match[str], new: str) -> str:
    return match.string[: match.start()] + new + match.string[match.end() :]


def _partners(document: Planted) -> list[tuple[int, int]]:
    """A translation's lines, or a rewrite's sentences that share most stems with each other."""
    old, new = document.sentences
    if is_russian(document.texts[0]) != is_russian(document.texts[1]):
        found = [(place, place) for place in range(len(new))]
    else:
        ours, theirs = ([{word[:5] for word in words(text.lower())} for text in side] for side in (old, new))
        shares = [[2 * len(one & other) / max(len(one) + len(other), 1) for other in theirs] for one in ours]
        best = [(row, max(range(len(new)), key=cells.__getitem__)) for row, cells in enumerate(shares)]
        found = [
            (row, at)
            for row, at in best
            if shares[row][at] >= max(_SHARED_STEMS, *(cells[at] for cells in shares))
        ]
    return [(row, at) for row, at in found if len(new[at].split()) >= _FEWEST_WORDS]
