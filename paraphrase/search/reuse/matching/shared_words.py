"""What the words of sentences say about reuse: how rare they are, and how many are shared."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit
from wordfreq import zipf_frequency

from paraphrase.features.words.lexical.reading import read
from paraphrase.pairs import Floats
from paraphrase.search.reuse.matching.sentence_table import EMPTY, Links, SentenceTable, ranks_within
from paraphrase.text.knowledge.word_vectors import word_vectors
from paraphrase.text.knowledge.wordnet import part_of_speech
from paraphrase.text.language import has_cyrillic, is_russian
from paraphrase.text.morphology import analyser
from paraphrase.text.ragged import Ids
from paraphrase.text.tokens import words
from paraphrase.translators.gloss import GlossTranslator

# On the lexical toolkit's scale of rarity, everyday words start here and the rarest reach 1.
_EVERYDAY, _LEAST_WEIGHT = 0.4, 0.03
_PAIRS_AT_ONCE = 50_000
_LETTERS_OF_A_MISSPELLING = range(4, 25)
_RAREST_LEMMAS = 20
WORDS_OF_A_SENTENCE = 6  # Fewer are a title or a term, however rare.


class Terms(NamedTuple):
    """`weights` are of content lemmas, with Russian glossed into English.

    `collocations` are two such lemmas in a row, and `phrases` three words as written. These are hashed.
    """

    weights: dict[str, float]
    collocations: Ids
    phrases: Ids
    misspellings: Ids
    words: int
    is_russian: bool
    fingerprint: int


@lru_cache(maxsize=1 << 12)
def terms_of(text: str) -> Terms:
    (english,) = GlossTranslator().translate([text])
    content, written = read(english).content, words(text)
    lowered = [word.lower().replace("ё", "е") for word in written]
    return Terms(
        {lemma: max(rarity - _EVERYDAY, _LEAST_WEIGHT) for lemma, rarity in content.items()},
        _hashes(" ".join(sorted(pair)) for pair in pairwise(content)),
        _hashes(map(" ".join, zip(lowered, lowered[1:], lowered[2:], strict=False))),
        _hashes(filter(_is_misspelt, written)),
        len(lowered),
        is_russian(text),
        _hashes(["".join(lowered)]).item(),
    )


def _hashes(terms: Iterable[str]) -> Ids:
    digests = {blake2b(term.encode(), digest_size=8).digest() for term in terms}
    return np.frombuffer(b"".join(digests), np.int64)


@lru_cache(maxsize=1 << 16)
def _is_misspelt(word: str) -> bool:
    """Whether no dictionary has it. Names are passed over."""
    if not (word.isalpha() and word.islower() and len(word) in _LETTERS_OF_A_MISSPELLING):
        return False
    if has_cyrillic(word):
        return not analyser().word_is_known(word)
    return part_of_speech(word) is None and not zipf_frequency(word, "en", "small")


class Wording:
    """Arrays and sparse matrices with a row for each position of the table.

    `stock_weights` are a logistic regression from a sentence's mean word vector to stock sentences, with the
    bias last. `weight` is from 0 to 1: a stock sentence or a title says little about where a text comes from.

    `meanings`, `rarest_lemmas` and `rarest_weights` have a row a text. The lemmas, padded with `EMPTY`, are
    rows of `lemma_vectors`.
    """

    def __init__(self, table: SentenceTable, stock_weights: Floats) -> None:
        terms = [*map(terms_of, table.texts), terms_of("")]  # The last is for the empty positions.
        in_order, self.lemma_vectors = _lemmas(terms)
        lemmas, self.lemmas_in_order = in_order.sorted_indices(), in_order[table.text]
        means = _mean_vectors(lemmas, self.lemma_vectors)
        self.meanings, (self.rarest_lemmas, self.rarest_weights) = _unit(means), _heaviest(lemmas)
        self.stock = expit(means @ stock_weights[:-1] + stock_weights[-1])[table.text]
        self.words = np.array([one.words for one in terms])[table.text]
        self.weight = (1 - self.stock) * np.minimum(self.words / WORDS_OF_A_SENTENCE, 1)
        self.is_russian = np.array([one.is_russian for one in terms])[table.text]
        self.fingerprint = np.array([one.fingerprint for one in terms])[table.text]
        self.phrases = _matrix([one.phrases for one in terms])[table.text]
        self.collocations = _matrix([one.collocations for one in terms])[table.text]
        self.misspellings = _matrix([one.misspellings for one in terms])[table.text]
        self.lemmas = lemmas[table.text]
        self.information = self.lemmas.sum(axis=1)
        self.presence = self.lemmas.sign()
        self.vocabularies = (table.membership(table.file != EMPTY) @ self.presence).sign()  # A row a file.
        # A word that runs through a file names its topic, and any text on that topic would share it.
        files = np.repeat(table.file - EMPTY, np.diff(self.lemmas.indptr))
        _, cells, counts = np.unique(
            files << 32 | self.lemmas.indices, return_inverse=True, return_counts=True
        )
        self.facts = self.lemmas.copy()
        self.facts.data /= np.sqrt(counts[cells])

    def is_verbatim(self, links: Links) -> NDArray[np.bool_]:
        return np.asarray(self.fingerprint[links.ours] == self.fingerprint[links.theirs])


def shared(first: csr_array, ours: Ids, second: csr_array, theirs: Ids, reach: int = 0) -> Floats:
    """Dot products of rows. With a `reach`, the second is the maximum over that many rows each way."""
    products = np.zeros(len(ours))
    for start in range(0, len(ours), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        products[part] = first[ours[part]].multiply(_widened(second, theirs[part], reach)).sum(axis=1)
    return products


def shared_around(terms: csr_array, links: Links) -> Floats:
    """Two rows: the terms that both sentences have, each with its two neighbours; and all that ours have."""
    totals = np.zeros((2, len(links)))
    for start in range(0, len(links), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        ours, theirs = (_widened(terms, side[part], 1) for side in (links.ours, links.theirs))
        totals[:, part] = ours.minimum(theirs).sum(axis=1), ours.sum(axis=1)
    return totals


def _widened(terms: csr_array, positions: Ids, reach: int) -> csr_array:
    rows = terms[positions]
    for step in range(1, reach + 1):
        rows = rows.maximum(terms[positions - step]).maximum(terms[positions + step])
    return rows


def share_in_file(wording: Wording, ours: Ids, files: Ids) -> Floats:
    """The share of each sentence's words, by their weight as facts, that the file has anywhere."""
    found = np.zeros(len(ours))
    order = np.argsort(files, kind="stable")
    for rows in np.split(order, 1 + np.flatnonzero(np.diff(files[order]))) if len(order) else []:
        found[rows] = wording.facts[ours[rows]] @ wording.vocabularies[files[rows[:1]]].toarray()[0]
    return np.asarray(found / np.maximum(wording.facts.sum(axis=1)[ours], 1e-9))


def mean_word_vectors(texts: Sequence[str]) -> Floats:
    return _mean_vectors(*_lemmas([terms_of(text) for text in texts]))


def _lemmas(terms: Sequence[Terms]) -> tuple[csr_array, Floats]:
    """The weights, stored in the words' order, and a vector for each column. The last column is unused."""
    numbers: dict[str, int] = {}
    rows = [one.weights for one in terms]
    values = np.fromiter((value for row in rows for value in row.values()), np.float64)
    columns = np.fromiter((numbers.setdefault(key, len(numbers)) for row in rows for key in row), np.int64)
    matrix = csr_array((values, columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(numbers) + 1))
    return matrix, _unit(word_vectors([*numbers, ""]))


def _mean_vectors(lemmas: csr_array, vectors: Floats) -> Floats:
    return np.asarray(lemmas.sign() @ vectors / np.maximum(np.diff(lemmas.indptr), 1)[:, None])


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9), np.float32)


def _heaviest(matrix: csr_array) -> tuple[Ids, Floats]:
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    ranks = ranks_within(rows, matrix.data)
    kept = ranks < _RAREST_LEMMAS
    columns = np.full((matrix.shape[0], _RAREST_LEMMAS), EMPTY)
    values = np.zeros(columns.shape)
    columns[rows[kept], ranks[kept]], values[rows[kept], ranks[kept]] = (
        matrix.indices[kept],
        matrix.data[kept],
    )
    return columns, values


def _matrix(rows: Sequence[Ids]) -> csr_array:
    distinct, columns = np.unique(np.concatenate(rows), return_inverse=True)
    starts = np.cumsum([0, *map(len, rows)])
    matrix = csr_array((np.ones(len(columns)), columns, starts), (len(rows), len(distinct) + 1))
    matrix.sort_indices()
    return matrix
