"""The measures, each with the tokens, letter case and direction that the original toolkit gave it."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein
from rapidfuzz.process import cpdist

from paraphrase.features.kravchenko.common_runs import common_runs
from paraphrase.features.kravchenko.dkpro.jaro import JaroWords
from paraphrase.features.kravchenko.word_grids import share, word_grids
from paraphrase.pairs import Floats, Pair

_LETTERS_OR_DIGITS = re.compile(r"[^\W\d_]+|\d+")


class _Tokens:
    """A text split at spaces, so punctuation stays on its word. Letter case is kept."""

    def __init__(self, text: str) -> None:
        self.text = text
        tokens = text.split()
        self.counts = Counter(tokens)
        self.squared_norm = sum(count * count for count in self.counts.values())
        shifted = [tokens[shift:] for shift in range(4)]
        self.grams = [set(zip(*shifted[:order], strict=False)) for order in (2, 3, 4)]

    def occur_in(self, other: "_Tokens") -> bool:
        return any(token in other.text for token in self.counts)


def _token_measures(first: _Tokens, second: _Tokens) -> list[float]:
    grams = [
        (len(ours & theirs), len(ours) + len(theirs))
        for ours, theirs in zip(first.grams, second.grams, strict=True)
    ]
    product = sum(first.counts[token] * second.counts[token] for token in first.counts.keys() & second.counts)
    return [
        *(share(shared, both - shared) for shared, both in grams),
        share(grams[1][0], len(first.grams[1])),
        share(product, math.sqrt(first.squared_norm * second.squared_norm)),
        first.text == second.text,
        product > 0 or first.occur_in(second) or second.occur_in(first),
    ]


def _tiling(first: str, second: str) -> list[float]:
    # Long tiles are laid first, so one tiling serves both minimum lengths.
    tiles = common_runs(first, second, shortest=2, ordered=False)
    return [share(sum(tiles), len(first)), share(sum(tile for tile in tiles if tile >= 4), len(first))]


def _jaro_words(text: str) -> list[str]:
    return list(dict.fromkeys(_LETTERS_OR_DIGITS.findall(text)))


def _jaro(pairs: Sequence[Pair]) -> Floats:
    """The mean, over the first text's distinct words, of the best match in the second."""
    scores = np.zeros((len(pairs), 2))
    for part, grid in word_grids(pairs, _jaro_words):
        vocabulary, cells, start = JaroWords(grid.words), np.empty((2, grid.size)), 0
        for first, second in grid.word_pairs():
            cells[:, start : start + len(first)] = vocabulary.similarity(first, second)
            start += len(first)
        for column, measure in enumerate(cells):
            scores[part, column] = [
                share(matrix.max(axis=1, initial=0.0).sum(), len(matrix)) for matrix in grid.matrices(measure)
            ]
    return scores


class DKPro:
    columns = (
        "jaccard_2",
        "jaccard_3",
        "jaccard_4",
        "containment_a",
        "cosine",
        "exact_match",
        "substring_match",
        "tiling_2",
        "tiling_4",
        "jaro",
        "jaro_winkler",
        "lcs_norm",
        "levenshtein_norm",
    )

    def score(self, pairs: Sequence[Pair]) -> Floats:
        if not pairs:
            return np.zeros((0, len(self.columns)))
        lowered = [(first.lower(), second.lower()) for first, second in pairs]
        jaro = _jaro(lowered)  # First, because it is the one that may refuse a text.
        tokens = lru_cache(maxsize=1024)(_Tokens)
        subsequence = cpdist(*zip(*lowered, strict=True), scorer=LCSseq.similarity, dtype=np.int64)
        return np.column_stack(
            [
                [_token_measures(tokens(first), tokens(second)) for first, second in pairs],
                [_tiling(*pair) for pair in lowered],
                jaro,
                subsequence / [max(1, len(first)) for first, _ in lowered],
                cpdist(*zip(*pairs, strict=True), scorer=Levenshtein.normalized_distance, dtype=np.float64),
            ]
        )
