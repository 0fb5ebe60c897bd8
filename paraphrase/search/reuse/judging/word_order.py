"""A closer look at two files: the words that they share, or nearly share, in one order.

A deep rewrite keeps few words and no sentence, but its facts still come as they did in the source.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraphrase.encoders.transformer import Array
from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.judges import Columns
from paraphrase.search.reuse.judging.sentence_pairs import relatedness
from paraphrase.search.reuse.matching.sentence_table import Links, SentenceTable
from paraphrase.search.reuse.matching.shared_words import Wording
from paraphrase.text.ragged import Ids

# So much of each file is read, around the pair's best match. The work is the square of this.
_MOST_SENTENCES, _MOST_WORDS = 60, 700
_WEIGHT_OF_ANY_WORD, _COST_OF_A_WORD = 0.15, 0.03
_MEASURES = (
    *("ordered", "ordered_of_theirs", "anywhere", "anywhere_of_theirs"),
    *("in_order", "beyond_chance", "passage"),
)
_COLUMNS = [f"{prefix}_{measure}" for measure in _MEASURES for prefix in ("words", "rare_words")]


class _Stretch(NamedTuple):
    """Content words as they come. `weights` has two rows: by rarity in the language, and in the class too."""

    lemmas: Ids
    weights: Array
    sentence: Ids


class WordOrder:
    """`voices` says for each lemma how many voices use it. Sentences that are not counted take no part."""

    def __init__(
        self, table: SentenceTable, wording: Wording, is_counted: NDArray[np.bool_], voices: Floats
    ) -> None:
        self._table, self._wording, self._is_counted = table, wording, is_counted
        self._rarity = 1 / np.sqrt(1 + (voices - 2).clip(0))

    def columns(self, anchors: Links) -> Columns:
        """A row for each link, which stands for its pair of files."""
        rows = [
            self._measures(self._stretch(ours), self._stretch(theirs))
            for ours, theirs in zip(anchors.ours.tolist(), anchors.theirs.tolist(), strict=True)
        ]
        return dict(zip(_COLUMNS, np.reshape(rows, (-1, len(_COLUMNS))).T, strict=True))

    def _stretch(self, anchor: int) -> _Stretch:
        span = self._table.span(self._table.file[anchor])
        positions = span.start + np.flatnonzero(self._is_counted[span])
        positions = positions[_around(np.searchsorted(positions, anchor), len(positions), _MOST_SENTENCES)]
        words = self._wording.lemmas_in_order[positions]
        sentence = np.repeat(positions, np.diff(words.indptr))
        kept = _around(np.searchsorted(sentence, anchor), len(sentence), _MOST_WORDS)
        lemmas = words.indices[kept]
        _, lemma, repeats = np.unique(lemmas, return_inverse=True, return_counts=True)
        weights = (words.data[kept] + _WEIGHT_OF_ANY_WORD) / np.sqrt(repeats[lemma])
        return _Stretch(
            lemmas, np.array([weights, weights * self._rarity[lemmas]], np.float32), sentence[kept]
        )

    def _measures(self, ours: _Stretch, theirs: _Stretch) -> Floats:
        vectors = self._wording.lemma_vectors
        cosines = vectors[ours.lemmas] @ vectors[theirs.lemmas].T
        related = relatedness(ours.lemmas[:, None] == theirs.lemmas, cosines) ** 1.5
        gains = related * np.sqrt(ours.weights)[:, :, None] * np.sqrt(theirs.weights)[:, None]
        # With their sentences in reverse, what still comes in order is a phrase or chance.
        backwards = gains[:, :, np.argsort(-theirs.sentence, kind="stable")]
        ordered, by_chance = np.split(heaviest_subsequences(np.concatenate([gains, backwards])), 2)
        anywhere, anywhere_of_theirs = (gains.max(axis=axis, initial=0).sum(axis=1) for axis in (2, 1))
        size, their_size = (side.weights.sum(axis=1) + 1 for side in (ours, theirs))
        return np.array(
            [
                *(ordered / size, ordered / their_size, anywhere / size, anywhere_of_theirs / their_size),
                *(ordered / (anywhere + 1), (ordered - by_chance) / (size * their_size) ** 0.25),
                np.log1p(heaviest_passages(gains)),
            ]
        ).ravel()


def _around(middle: int | np.intp, length: int, most: int) -> slice:
    start = max(min(int(middle) - most // 2, length - most), 0)
    return slice(start, start + most)


def heaviest_subsequences(gains: Array) -> Array:
    """For each grid, the most that cells can gather if each is below and to the right of the last.

    >>> heaviest_subsequences(np.array([[[1, 3], [1, 1]], [[1, 0], [3, 4]]], np.float32)).tolist()
    [3.0, 5.0]
    """
    totals = np.zeros((len(gains), gains.shape[2] + 1), np.float32)
    for row in gains.transpose(1, 0, 2):
        np.maximum(totals[:, 1:], totals[:, :-1] + row, out=totals[:, 1:])
        np.maximum.accumulate(totals, axis=1, out=totals)
    return totals[:, -1]


def heaviest_passages(gains: Array) -> Array:
    """The same within any part of the grid, less a cost for each word passed (Smith and Waterman, 1981)."""
    totals, best = np.zeros((2, len(gains), gains.shape[2] + 1), np.float32)
    costs = _COST_OF_A_WORD * np.arange(gains.shape[2] + 1, dtype=np.float32)
    for row in gains.transpose(1, 0, 2):
        totals[:, 1:] = (np.maximum(totals[:, 1:], totals[:, :-1] + row) - _COST_OF_A_WORD).clip(0)
        totals = np.maximum.accumulate(totals + costs, axis=1) - costs
        np.maximum(best, totals, out=best)
    return np.asarray(best.max(axis=1))
