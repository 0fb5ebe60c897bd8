"""What the words of sentences say about reuse: how rare they are, and how many are shared."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from paraphrase.features.words.lexical.reading import read
from paraphrase.pairs import Floats
from paraphrase.search.reuse.matching.sentence_table import EMPTY, SentenceTable
from paraphrase.text.knowledge.word_vectors import word_vectors
from paraphrase.text.language import is_russian
from paraphrase.text.ragged import Ids
from paraphrase.text.tokens import words
from paraphrase.translators.gloss import GlossTranslator

# On the lexical toolkit's scale of rarity, everyday words start here and the rarest reach 1.
_EVERYDAY, _LEAST_WEIGHT = 0.4, 0.03
_PAIRS_AT_ONCE = 50_000


class Terms(NamedTuple):
    """`weights` are of content lemmas, with Russian glossed into English. `phrases` are word trigrams."""

    weights: dict[str, float]
    phrases: dict[str, float]
    words: int
    is_russian: bool
    fingerprint: int


@lru_cache(maxsize=1 << 13)
def terms_of(text: str) -> Terms:
    (english,) = GlossTranslator().translate([text])
    lowered = words(text.lower().replace("ё", "е"))
    return Terms(
        {lemma: max(rarity - _EVERYDAY, _LEAST_WEIGHT) for lemma, rarity in read(english).content.items()},
        dict.fromkeys(map(" ".join, zip(lowered, lowered[1:], lowered[2:], strict=False)), 1.0),
        len(lowered),
        is_russian(text),
        crc32("".join(lowered).encode()) << 16 | len("".join(lowered)),
    )


def mean_vector(terms: Terms) -> Floats:
    """The mean of the content words' vectors, each of length 1, or 0 where a word is too rare to have one."""
    vectors = word_vectors(terms.weights)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)
    return np.asarray(vectors.sum(axis=0) / max(len(vectors), 1))


class Wording:
    """Arrays and sparse matrices with a row for each position of the table.

    `stock_weights` are a logistic regression from `mean_vector` to stock sentences, with the bias last.
    """

    def __init__(self, table: SentenceTable, stock_weights: Floats) -> None:
        terms = [*map(terms_of, table.texts), terms_of("")]  # The last is for the empty positions.
        log_odds = np.array([mean_vector(one) @ stock_weights[:-1] for one in terms]) + stock_weights[-1]
        self.stock = expit(log_odds)[table.text]
        self.words = np.array([one.words for one in terms])[table.text]
        self.is_russian = np.array([one.is_russian for one in terms])[table.text]
        self.fingerprint = np.array([one.fingerprint for one in terms])[table.text]
        self.phrases = _matrix([one.phrases for one in terms])[table.text]
        self.lemmas = _matrix([one.weights for one in terms])[table.text]
        self.information = self.lemmas.sum(axis=1)
        self.presence = self.lemmas.sign()
        positions = np.flatnonzero(table.file != EMPTY)
        in_files = csr_array(
            (np.ones(len(positions)), (table.file[positions], positions)), (len(table.files), len(table.file))
        )
        self.vocabularies = (in_files @ self.presence).sign()  # A row for each file.
        # A word that runs through a file names its topic, and any text on that topic would share it.
        files = np.repeat(table.file - EMPTY, np.diff(self.lemmas.indptr))
        _, cells, counts = np.unique(
            files << 32 | self.lemmas.indices, return_inverse=True, return_counts=True
        )
        self.facts = self.lemmas.copy()
        self.facts.data /= np.sqrt(counts[cells])


def shared(first: csr_array, ours: Ids, second: csr_array, theirs: Ids, reach: int = 0) -> Floats:
    """Dot products of rows. With a `reach`, the second is the maximum over that many rows each way."""
    products = np.zeros(len(ours))
    for start in range(0, len(ours), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        rows = second[theirs[part]]
        for step in range(1, reach + 1):
            rows = rows.maximum(second[theirs[part] - step]).maximum(second[theirs[part] + step])
        products[part] = first[ours[part]].multiply(rows).sum(axis=1)
    return products


def share_in_file(wording: Wording, ours: Ids, files: Ids) -> Floats:
    """The share of each sentence's words, by their weight as facts, that the file has anywhere."""
    found = np.zeros(len(ours))
    order = np.argsort(files, kind="stable")
    for rows in np.split(order, 1 + np.flatnonzero(np.diff(files[order]))) if len(order) else []:
        found[rows] = wording.facts[ours[rows]] @ wording.vocabularies[files[rows[:1]]].toarray()[0]
    return np.asarray(found / np.maximum(wording.facts.sum(axis=1)[ours], 1e-9))


def _matrix(rows: Sequence[Mapping[str, float]]) -> csr_array:
    numbers = {key: number for number, key in enumerate(Counter(key for row in rows for key in row))}
    values = np.fromiter((value for row in rows for value in row.values()), np.float64)
    columns = np.fromiter((numbers[key] for row in rows for key in row), np.int64)
    matrix = csr_array((values, columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(numbers) + 1))
    matrix.sort_indices()
    return matrix
