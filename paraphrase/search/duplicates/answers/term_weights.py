"""TF-IDF within one FAQ, so that a question's answer owes nothing to the questions asked along with it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from paraphrase.pairs import Floats
from paraphrase.search.retrieval.ngrams import Hashes
from paraphrase.search.store.entries import folded
from paraphrase.text.ragged import Ids

_LENGTHS = (2, 3, 4)
_BUCKETS = 1 << 18
_MOST_CHARACTERS = 2_000


class TermWeights:
    """Weighs each of a text's `terms` by how rare it is in `texts`."""

    def __init__(self, texts: Sequence[str], terms: Callable[[str], Hashes]) -> None:
        self._terms = terms
        counts = np.bincount(self._columns(texts)[0], minlength=_BUCKETS)
        self._weights = np.log1p((len(texts) + 1) / (counts + 1)).astype(np.float32)

    def rows(self, texts: Sequence[str]) -> csr_array:
        """A row of unit length for each text."""
        columns, sizes = self._columns(texts)
        weights, owners = self._weights[columns], np.repeat(np.arange(len(texts)), sizes)
        weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
        return csr_array((weights, columns, np.append(0, sizes.cumsum())), (len(texts), _BUCKETS))

    def _columns(self, texts: Sequence[str]) -> tuple[Ids, Ids]:
        """All the texts' columns in turn, and how many each has."""
        each = [np.unique(self._terms(text[:_MOST_CHARACTERS]) % _BUCKETS) for text in texts]
        return np.concatenate([np.zeros(0, np.int64), *each]), np.array(list(map(len, each)), np.int64)


def cosines_with_sums(query: csr_array, wordings: csr_array, groups: Ids) -> Floats:
    """Of one row with the sum of each group's rows. `groups` numbers each wording's, from 0.

    >>> rows = TermWeights([], letter_runs).rows(["платить", "платить", "оплатите", "сроки"])
    >>> cosines_with_sums(rows[:1], rows[1:], np.array([0, 0, 1])).round(1).tolist()
    [0.9, 0.0]
    """
    cells = np.repeat(groups, np.diff(wordings.indptr)) * _BUCKETS + wordings.indices
    cells, places = np.unique(cells, return_inverse=True)
    sums, count = np.bincount(places, wordings.data), groups[-1] + 1
    owners, columns = divmod(cells, _BUCKETS)
    weights = dict(zip(query.indices.tolist(), query.data.tolist(), strict=True))
    is_shared = np.isin(columns, query.indices)
    products = sums[is_shared] * [weights[column] for column in columns[is_shared].tolist()]
    shared = np.bincount(owners[is_shared], products, count)
    return np.asarray(shared / np.sqrt(np.bincount(owners, sums**2, count)).clip(1e-9))


def letter_runs(text: str) -> Hashes:
    """Runs of two to four letters as written, which see the endings and slips that lemmas and tokens miss."""
    return np.fromiter(chain.from_iterable(map(_of_word, folded(text).split())), np.uint32)


@lru_cache(maxsize=1 << 15)
def _of_word(word: str) -> tuple[int, ...]:
    padded = f" {word} "
    runs = (padded[start : start + size] for size in _LENGTHS for start in range(len(padded) - size + 1))
    return tuple(crc32(run.encode()) for run in runs)
