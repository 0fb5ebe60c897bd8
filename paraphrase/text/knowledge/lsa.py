"""The latent semantic space of English terms that `training/resources/lsa.py` builds."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from paraphrase.pairs import Floats
from paraphrase.text.grid import WordGrid
from paraphrase.text.ragged import Ids

SPACE_FILE = Path(__file__).with_name("lsa.npz")


class Space:
    """Vectors are small whole numbers, so products of them are exact in whatever order they are summed."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self._rows = {term: row for row, term in enumerate(arrays["terms"].item().decode().split("\n"))}
            # One more row, of zeros, stands for every unknown term.
            self._vectors = np.pad(arrays["vectors"], [(0, 1), (0, 0)])
            self._weights = np.append(arrays["weights"], 0.0)
        squares = np.einsum("ij,ij->i", self._vectors, self._vectors, dtype=np.int32)
        self._lengths = np.sqrt(np.maximum(squares, 1))

    def _rows_of(self, terms: Sequence[str]) -> Ids:
        return np.array([self._rows.get(term, -1) for term in terms], np.int64)

    def word_similarities(self, grid: WordGrid) -> Iterator[Floats]:
        """Each pair's matrix of cosines, floored at 0. An unknown word is like itself and nothing else."""
        rows = self._rows_of(grid.words)
        vectors, lengths = self._vectors[rows].astype(np.float64), self._lengths[rows]
        for pair in range(len(grid.pairs)):
            first, second = grid.rows[pair], grid.columns[pair]
            cosines = vectors[first] @ vectors[second].T
            cosines /= lengths[first, None]
            cosines /= lengths[second]
            cosines[first[:, None] == second] = 1.0
            yield cosines.clip(0.0, 1.0, out=cosines)

    def text_similarities(self, grid: WordGrid) -> Iterator[float]:
        """For each pair, the cosine of the weighted sums of its words' vectors."""
        rows = self._rows_of(grid.words)
        vectors = self._vectors[rows] * (self._weights[rows] / self._lengths[rows])[:, None]
        for pair in range(len(grid.pairs)):
            first, second = vectors[grid.rows[pair]].sum(axis=0), vectors[grid.columns[pair]].sum(axis=0)
            scale = np.sqrt((first * first).sum() * (second * second).sum())
            yield (first * second).sum() / scale if scale else 0.0


@cache
def space() -> Space:
    return Space(SPACE_FILE)
