"""How near in meaning the words of two texts are, by their vectors."""

import math

import numpy as np

from paraphrase.features.kravchenko.word_grids import share
from paraphrase.features.words.lexical.comparison import Comparison, Side
from paraphrase.pairs import Floats
from paraphrase.text.knowledge.word_vectors import LENGTH, word_vectors

COLUMNS = (
    *("vector_cosine", "unmatched_vector_cosine", "closest_verbs"),
    *(
        f"{name}_{side}"
        for side in (1, 2)
        for name in ("unrelated_rarity", "unrelated_share", "least_related")
    ),
)
_NO_VERBS = -0.2
_ROWS_AT_ONCE = 512


class _Words:
    """A text's content words, the unmatched ones first."""

    def __init__(self, side: Side) -> None:
        self.rarity, self.unmatched = side.reading.content, side.unmatched
        lemmas = list(dict.fromkeys([*side.unmatched, *self.rarity]))
        self.vectors = word_vectors(lemmas)
        self.verbs = word_vectors(side.reading.verbs)
        weighted = self.vectors * np.array([self.rarity[lemma] for lemma in lemmas])[:, None]
        self.whole, self.rest = weighted.sum(axis=0), weighted[: len(side.unmatched)].sum(axis=0)

    def unrelated_to(self, other: "_Words") -> list[float]:
        gaps = [1 - nearest for nearest in _nearest(self.vectors[: len(self.unmatched)], other.vectors)]
        missing = sum([gap * self.rarity[lemma] for gap, lemma in zip(gaps, self.unmatched, strict=True)])
        return [missing, share(missing, sum(self.rarity.values())), max(gaps, default=0.0)]


def relatedness(comparison: Comparison) -> list[float]:
    first, second = _Words(comparison.first), _Words(comparison.second)
    verbs = max(_nearest(first.verbs, second.verbs), default=_NO_VERBS) if len(second.verbs) else _NO_VERBS
    cosines = _cosine(first.whole, second.whole), _cosine(first.rest, second.rest)
    return [*cosines, verbs, *first.unrelated_to(second), *second.unrelated_to(first)]


def _nearest(vectors: Floats, others: Floats) -> list[float]:
    return [
        product / LENGTH**2
        for start in range(0, len(vectors), _ROWS_AT_ONCE)
        for product in (vectors[start : start + _ROWS_AT_ONCE] @ others.T).max(axis=1, initial=0).tolist()
    ]


def _cosine(first: Floats, second: Floats) -> float:
    return share(float(first @ second), math.sqrt((first @ first) * (second @ second)))
