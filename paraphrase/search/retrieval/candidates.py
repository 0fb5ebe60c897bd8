"""Distinct texts, each encoded once, and the candidate matches of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from paraphrase.encoders.text_encoder import SentenceEncoder
from paraphrase.encoders.transformer import Array
from paraphrase.pairs import Floats
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.ngrams import overlaps, sharing_most, weighted
from paraphrase.search.retrieval.token_similarity import Signs
from paraphrase.search.retrieval.vectors import nearest
from paraphrase.text.ragged import Ids

_WEIGHT_OF_VECTORS = 0.6
_PAIRS_AT_ONCE = 10_000


class Candidates(NamedTuple):
    """Pairs of positions among the encoded texts, sorted by query and then by falling likeness."""

    queries: Ids
    partners: Ids
    likeness: Floats

    def where(self, keep: NDArray[np.bool_]) -> "Candidates":
        return Candidates(self.queries[keep], self.partners[keep], self.likeness[keep])

    def best(self, count: int) -> "Candidates":
        return self.where(self.ranks < count)

    def sorted_by(self, likeness: Floats) -> "Candidates":
        """The same pairs, ranked by another measure. Ties keep their order."""
        order = np.lexsort((-likeness, self.queries))
        return Candidates(self.queries[order], self.partners[order], likeness[order])

    @property
    def ranks(self) -> Ids:
        return np.arange(len(self.queries)) - np.searchsorted(self.queries, self.queries)


class EncodedTexts:
    """Texts with their weighted n-grams and, given an encoder, their sentence vectors and token signs."""

    def __init__(
        self, texts: Sequence[str], ngrams: csr_array, vectors: Array | None, signs: Sequence[Signs] = ()
    ) -> None:
        self.texts, self.signs = texts, signs
        self._ngrams, self.vectors = ngrams, vectors

    def likeness(self, firsts: Ids, seconds: Ids) -> Floats:
        """From 0 to 1: the overlap of n-grams, mixed with the vectors' squared cosine if there are any."""
        found = overlaps(self._ngrams, firsts, seconds)
        if self.vectors is not None:
            for start in range(0, len(found), _PAIRS_AT_ONCE):
                part = slice(start, start + _PAIRS_AT_ONCE)
                cosines = np.einsum("ij,ij->i", self.vectors[firsts[part]], self.vectors[seconds[part]])
                found[part] += _WEIGHT_OF_VECTORS * (cosines.clip(0) ** 2 - found[part])
        return found.round(5)  # So that rounding errors never decide an order.

    def ranked(self, firsts: Ids, seconds: Ids) -> Candidates:
        """Each distinct pair once."""
        codes = np.sort(firsts << 32 | seconds)
        codes = codes[np.diff(codes, prepend=-1) > 0]
        firsts, seconds = codes >> 32, codes & 0xFFFFFFFF
        likeness = self.likeness(firsts, seconds)
        return Candidates(firsts, seconds, likeness).sorted_by(likeness)


class CandidateIndex(EncodedTexts):
    """Nearest-neighbour search among texts in memory."""

    def __init__(
        self,
        texts: Sequence[str],
        encoder: SentenceEncoder | Encoding | None,
        *,
        with_signs: bool = False,
    ) -> None:
        encoding = encoder if isinstance(encoder, Encoding) else Encoding(encoder)
        signs = [one.signs for one in encoding.embeddings(texts)] if encoding.encoder and with_signs else []
        vectors = encoding.sentence_vectors(texts) if encoding.encoder else None
        super().__init__(texts, weighted(encoding.ngrams(texts)), vectors, signs)

    def candidates(self, queries: Ids, collection: Ids, count: int) -> Candidates:
        """For each query, its `count` nearest by n-grams and by vectors. No text is its own candidate."""
        found = [sharing_most(self._ngrams[queries], self._ngrams[collection], count + 1)]
        if self.vectors is not None:
            found.append(nearest(self.vectors[queries], self.vectors[collection], count + 1))
        else:
            found.append(padding(found[0][0], len(queries), min(count + 1, len(collection))))
        rows, columns = map(np.concatenate, zip(*found, strict=True))
        ranked = self.ranked(queries[rows], collection[columns])
        return ranked.where(ranked.queries != ranked.partners)


def padding(rows: Ids, query_count: int, count: int) -> tuple[Ids, Ids]:
    """Pairs each query that is in `rows` fewer than `count` times with the first `count` texts.

    Without vectors, a text that shares no n-gram is never fetched, though the model might accept it.
    """
    short = np.flatnonzero(np.bincount(rows, minlength=query_count) < count)
    return np.repeat(short, count), np.tile(np.arange(count), len(short))
