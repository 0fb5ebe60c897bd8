"""Runs of two to four letters as written, which see the endings and slips that lemmas and tokens miss."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from paraphrase.pairs import Floats
from paraphrase.search.store.entries import folded
from paraphrase.text.ragged import Ids

_LENGTHS = (2, 3, 4)
_BUCKETS = 1 << 18
_MOST_CHARACTERS = 2_000


class LetterRuns:
    """Weighs a run by how rare it is in `texts`."""

    def __init__(self, texts: Sequence[str]) -> None:
        counts = np.bincount(
            np.fromiter(chain.from_iterable(map(_runs, texts)), np.int64), minlength=_BUCKETS
        )
        self._weights = np.log1p((len(texts) + 1) / (counts + 1)).astype(np.float32)

    def rows(self, texts: Sequence[str]) -> csr_array:
        """A row of unit length for each text."""
        runs = list(map(_runs, texts))
        sizes = np.array(list(map(len, runs)))
        columns = np.fromiter(chain.from_iterable(runs), np.int32)
        weights, owners = self._weights[columns], np.repeat(np.arange(len(texts)), sizes)
        weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
        return csr_array((weights, columns, np.append(0, sizes.cumsum())), (len(texts), _BUCKETS))


def cosines_with_sums(query: csr_array, wordings: csr_array, groups: Ids) -> Floats:
    """Of one row with the sum of each group's rows. `groups` numbers each wording's, from 0.

    >>> rows = LetterRuns([]).rows(["платить", "платить", "оплатите", "сроки"])
    >>> cosines_with_sums(rows[:1], rows[1:], np.array([0, 0, 1])).round(1).tolist()
    [0.9, 0.0]
    """
    cells = np.repeat(groups, np.diff(wordings.indptr)) * _BUCKETS + wordings.indices
    cells, places = np.unique(cells, return_inverse=True)
    sums, (owners, columns), count = (
        np.bincount(places, wordings.data),
        divmod(cells, _BUCKETS),
        groups[-1] + 1,
    )
    shared = np.bincount(owners, sums * query.toarray()[0, columns], count)
    return np.asarray(shared / np.sqrt(np.bincount(owners, sums**2, count)).clip(1e-9))


def _runs(text: str) -> set[int]:
    return set(chain.from_iterable(map(_of_word, folded(text[:_MOST_CHARACTERS]).split())))


@lru_cache(maxsize=1 << 15)
def _of_word(word: str) -> tuple[int, ...]:
    padded = f" {word} "
    runs = (padded[start : start + size] for size in _LENGTHS for start in range(len(padded) - size + 1))
    return tuple(crc32(run.encode()) % _BUCKETS for run in runs)
