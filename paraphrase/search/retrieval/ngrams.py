"""Word and character n-grams, and the texts that share the most of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from paraphrase.pairs import Floats
from paraphrase.text.knowledge.acronyms import expand_acronyms
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.ragged import Ids, portions, ranges
from paraphrase.text.terms import term
from paraphrase.text.tokens import words
from paraphrase.translators.gloss import gloss_word

Hashes = NDArray[np.uint32]

_LETTERS = 4
# A text is looked up by its rarest n-grams, until this many postings have been read. That keeps time linear.
_POSTINGS_A_TEXT = 4_000
_QUERIES_AT_ONCE = 500
_CELLS_AT_ONCE = 1 << 21


def ngrams(text: str) -> Hashes:
    """Hashes of lemmas, lemma bigrams and character 4-grams. Russian is glossed into English."""
    found = [_of_word(word) for word in words(expand_acronyms(text))]
    return np.array(sorted({*chain.from_iterable(found), *_bigrams(found)}), np.uint32)


def word_ngrams(text: str) -> list[int]:
    """Those of `ngrams` that stand for a whole word or two. There are about a third as many."""
    found = [_of_word(word) for word in words(expand_acronyms(text))]
    return sorted({*(hashes[0] for hashes in found), *_bigrams(found)})


def _bigrams(found: list[tuple[int, ...]]) -> Iterator[int]:
    content = [hashes[0] for hashes in found if len(hashes) > 1]
    return ((first * 1_000_003 + second) & 0xFFFFFFFF for first, second in pairwise(content))


@lru_cache(maxsize=1 << 17)
def _of_word(word: str) -> tuple[int, ...]:
    base = term(gloss_word(word) or word).lower()
    padded = f" {base} "
    runs = [padded[start : start + _LETTERS] for start in range(max(1, len(padded) - _LETTERS + 1))]
    return tuple(crc32(part.encode()) for part in [f"={base}", *([] if base in STOP_WORDS else runs)])


def weighted(rows: Sequence[Hashes], idf: Callable[[Hashes], Floats] | None = None) -> csr_array:
    """A unit-length row of IDF weights for each text. Columns go from rare to common.

    `idf` gives the weights in another collection than these rows.
    """
    hashes, columns, counts = np.unique(np.concatenate(rows), return_inverse=True, return_counts=True)
    ranks = np.argsort(np.argsort(counts, kind="stable")).astype(np.int32)
    weights = (idf(hashes) if idf else np.log1p(len(rows) / counts)).astype(np.float32)[columns]
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    matrix = csr_array((weights, ranks[columns], starts), (len(rows), len(counts) + 1))
    matrix.sort_indices()
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(starts))
    return matrix


def overlaps(matrix: csr_array, firsts: Ids, seconds: Ids) -> Floats:
    """The cosine of each pair of rows."""
    sizes, found = np.diff(matrix.indptr).astype(np.int64), np.zeros(len(firsts))
    for part in portions(sizes[firsts] + sizes[seconds], _CELLS_AT_ONCE):
        found[part] = matrix[firsts[part]].multiply(matrix[seconds[part]]).sum(axis=1)
    return found


def sharing_most(queries: csr_array, collection: csr_array, count: int) -> tuple[Ids, Ids]:
    """Pairs of rows: for each query, up to `count` of the collection that share its rarest n-grams."""
    postings = collection.T.tocsr()
    postings = _row_beginnings(postings, np.minimum(np.diff(postings.indptr), _POSTINGS_A_TEXT // 2))
    sizes = np.diff(postings.indptr)
    found = []
    for first in range(0, queries.shape[0], _QUERIES_AT_ONCE):
        block = queries[first : first + _QUERIES_AT_ONCE]
        spent = np.concatenate([[0], np.cumsum(sizes[block.indices], dtype=np.int64)])
        ends = np.searchsorted(spent, spent[block.indptr[:-1]] + _POSTINGS_A_TEXT, "right") - 1
        shared = _row_beginnings(block, np.minimum(ends, block.indptr[1:]) - block.indptr[:-1]) @ postings
        for start, end in pairwise(shared.indptr.tolist()):
            best = np.argpartition(-shared.data[start:end], count)[:count] if end - start > count else ...
            found.append(shared.indices[start:end][best].astype(np.int64))
    return np.repeat(np.arange(len(found)), list(map(len, found))), np.concatenate(found)


def _row_beginnings(matrix: csr_array, lengths: Ids) -> csr_array:
    kept = ranges(matrix.indptr[:-1], lengths)[1]
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    return csr_array((matrix.data[kept], matrix.indices[kept], starts), matrix.shape)
