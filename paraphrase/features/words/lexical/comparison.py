"""Two readings side by side: what is shared, aligned, left over and in conflict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from paraphrase.features.kravchenko.word_grids import word_grids
from paraphrase.features.words.lexical.alignment import ALIGNED, link_words
from paraphrase.features.words.lexical.reading import Reading, in_one_language, read
from paraphrase.pairs import Floats, Pair, chunked

# Readings are bulky, and few at a time stay in the processor's cache.
_PAIRS_AT_ONCE = 100


class Side(NamedTuple):
    """One text. `own` are its content lemmas that the other lacks, and `best` is each one's closest match."""

    reading: Reading
    own: Sequence[str]
    best: list[float]
    unmatched: list[str]


class WordConflict(NamedTuple):
    """The two texts' words that cannot both hold; for a negation, one side has none."""

    kind: str
    first: list[str]
    second: list[str]


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Side
    second: Side
    similarity: Floats
    conflicts: list[WordConflict]

    def aligned_words(self) -> list[tuple[str, str]]:
        """As written, in the first text's order."""
        closest = {
            lemma: self.second.own[int(row.argmax())]
            for lemma, best, row in zip(self.first.own, self.first.best, self.similarity, strict=True)
            if best >= ALIGNED
        }
        other = self.second.reading.written
        matches = ((word, closest.get(lemma, lemma)) for lemma, word in self.first.reading.written.items())
        return [(word, other[lemma]) for word, lemma in matches if lemma in other]


def compare(pairs: Sequence[Pair]) -> Iterator[Comparison]:
    read_once = lru_cache(maxsize=4 * _PAIRS_AT_ONCE)(read)
    for chunk in chunked(pairs, _PAIRS_AT_ONCE, tuple):
        yield from _compare(chunk, read_once)


def _compare(pairs: list[Pair], read_once: Callable[[str], Reading]) -> Iterator[Comparison]:
    readings = [(read_once(first), read_once(second)) for first, second in map(in_one_language, pairs)]
    own_words = [(_own(first, second), _own(second, first)) for first, second in readings]
    for part, grid in word_grids(own_words, str.split):
        for texts, own, links in zip(readings[part], grid.pairs, link_words(grid), strict=True):
            first, second = _side(texts[0], own[0], links.first), _side(texts[1], own[1], links.second)
            conflicts = _conflicts(first, second)
            if links.opposites:
                left, right = links.opposites
                conflicts.append(
                    WordConflict("opposites", [texts[0].written[left]], [texts[1].written[right]])
                )
            yield Comparison(first, second, links.similarity, conflicts)


def _own(reading: Reading, other: Reading) -> str:
    return " ".join([lemma for lemma in reading.content if lemma not in other.content])


def _side(reading: Reading, own: Sequence[str], best: list[float]) -> Side:
    return Side(
        reading, own, best, [lemma for lemma, match in zip(own, best, strict=True) if match < ALIGNED]
    )


def _conflicts(first: Side, second: Side) -> list[WordConflict]:
    one, other = first.reading, second.reading
    conflicts = []
    kinds = (
        ("number", one.numbers, other.numbers),
        ("date", one.dates, other.dates),
        ("name", one.names, other.names),
    )
    for kind, ours, theirs in kinds:
        if ours and theirs:
            left = [one.written[lemma] for lemma in first.unmatched if lemma in ours]
            right = [other.written[lemma] for lemma in second.unmatched if lemma in theirs]
            if left and right:
                conflicts.append(WordConflict(kind, left, right))
    if bool(one.negations) != bool(other.negations):
        conflicts.append(WordConflict("negation", one.negations, other.negations))
    return conflicts
