"""Soft alignment of the words that two texts do not share: by spelling, or through WordNet."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist

from paraphrase.features.words.lexical.reading import DATES
from paraphrase.pairs import Floats
from paraphrase.text.grid import WordGrid
from paraphrase.text.knowledge.wordnet.lookup import COMMON_SENSES, opposite_senses, senses
from paraphrase.text.language import has_cyrillic
from paraphrase.text.ragged import Ragged
from paraphrase.translators.gloss import gloss_word

ALIGNED = 0.7
_SYNONYMS = 0.9
_SHORTEST_STEM = 4


class WordLinks(NamedTuple):
    """One pair's words: the matrix of their likeness, each word's best match, and two that are opposed."""

    similarity: Floats
    first: list[float]
    second: list[float]
    opposites: tuple[str, str] | None


def link_words(grid: WordGrid) -> Iterator[WordLinks]:
    # Figures and dates are equal or different, never alike.
    exact = np.array([word[0].isdigit() or word in DATES for word in grid.words], bool)
    meanings = [
        ((), ()) if is_exact else _meanings(word) for word, is_exact in zip(grid.words, exact, strict=True)
    ]
    own, opposite = (Ragged.of([meaning[part] for meaning in meanings]) for part in (0, 1))
    synonyms = grid.sharing(own, own) > 0
    opposed = (grid.sharing(opposite, own) > 0) & ~synonyms
    similarity = np.maximum(_spelling(grid, exact), _SYNONYMS * synonyms) * ~opposed

    owners = grid.rows.owners
    rows, columns = grid.columns.entries(owners)
    best_of_rows, best_of_columns = np.zeros(len(owners)), np.zeros(len(grid.columns.values))
    np.maximum.at(best_of_rows, rows, similarity)
    np.maximum.at(best_of_columns, columns, similarity)
    opposites = {
        int(owners[row]): (grid.words[grid.rows.values[row]], grid.words[grid.columns.values[column]])
        for row, column in zip(rows[opposed], columns[opposed], strict=True)
    }
    firsts, seconds = _by_pair(best_of_rows, grid.rows), _by_pair(best_of_columns, grid.columns)
    for pair, matrix in enumerate(grid.matrices(similarity)):
        yield WordLinks(matrix, firsts[pair], seconds[pair], opposites.get(pair))


def _by_pair(values: Floats, words: Ragged) -> list[list[float]]:
    flat = values.tolist()
    return [flat[start:stop] for start, stop in pairwise(words.starts.tolist())]


@lru_cache(maxsize=1 << 16)
def _meanings(lemma: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The senses of the word, or of its gloss, and those opposed to them."""
    english = gloss_word(lemma).lower().replace(" ", "_") if has_cyrillic(lemma) else lemma
    return senses(english, COMMON_SENSES), tuple(opposite_senses(english))


def _spelling(grid: WordGrid, exact: NDArray[np.bool_]) -> Floats:
    """The share of letters in common, or more where the words begin alike."""
    words, lengths = np.array(grid.words, dtype=object), np.array([len(word) for word in grid.words])
    parts = [np.zeros(0)]
    for first, second in grid.word_pairs():
        texts = words[first].tolist(), words[second].tolist()
        letters = cpdist(*texts, scorer=Indel.normalized_similarity, dtype=np.float64)
        stem = cpdist(*texts, scorer=Prefix.similarity)
        by_stem = (stem >= _SHORTEST_STEM) * (0.3 + 0.6 * stem / np.minimum(lengths[first], lengths[second]))
        parts.append(np.maximum(letters, by_stem) * ~(exact[first] | exact[second]))
    return np.concatenate(parts)
