"""How alike English words are, for whole grids of them."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from paraphrase.pairs import Floats
from paraphrase.text.grid import WordGrid
from paraphrase.text.knowledge.wordnet import taxonomy
from paraphrase.text.knowledge.wordnet.index import index
from paraphrase.text.knowledge.wordnet.lookup import COMMON_SENSES, opposite_senses, senses
from paraphrase.text.ragged import Ragged


def _senses(grid: WordGrid, most: int | None) -> Ragged:
    return Ragged.of([senses(word, most) for word in grid.words])


def path(grid: WordGrid, most_senses: int | None = None) -> Floats:
    """Path similarity of the closest senses."""
    return grid.ones_where_equal(taxonomy.path(grid, _senses(grid, most_senses)))


def lin(grid: WordGrid, most_senses: int | None = None) -> Floats:
    """Lin similarity of the closest senses."""
    return grid.ones_where_equal(taxonomy.lin(grid, _senses(grid, most_senses)))


def path_and_depth(grid: WordGrid, most_senses: int | None = None) -> Floats:
    """Li's similarity of the closest senses."""
    return grid.ones_where_equal(taxonomy.path_and_depth(grid, _senses(grid, most_senses)))


def wu_palmer(grid: WordGrid) -> Floats:
    """Wu-Palmer similarity of each word's commonest sense."""
    commonest = Ragged.of([senses(word, 1)[:1] for word in grid.words])
    return grid.ones_where_equal(taxonomy.wu_palmer(grid, commonest))


def word_similarity(pairs: Sequence[tuple[str, str]], measure: Callable[[WordGrid], Floats] = lin) -> Floats:
    """One of this module's measures for a plain list of word pairs.

    >>> word_similarity([("dog", "cat"), ("gazprom", "gazprom"), ("dog", "gazprom")], path).tolist()
    [0.2, 1.0, 0.0]
    """
    return measure(WordGrid([([first], [second]) for first, second in pairs]))


def antonymy(grid: WordGrid) -> Floats:
    """1 where `are_antonyms` holds."""
    opposites = Ragged.of([opposite_senses(word) for word in grid.words])
    shared = grid.sharing(opposites, _senses(grid, COMMON_SENSES))
    return np.minimum(shared, 1.0, out=shared)


@lru_cache(maxsize=1 << 14)
def _definition(word: str) -> tuple[int, ...]:
    return tuple(
        {token for sense in senses(word, COMMON_SENSES) for token in index().gloss_words[sense].tolist()}
    )


def lesk_tanimoto(grid: WordGrid) -> Floats:
    """Tanimoto (Jaccard) overlap of the words in the definitions of the common senses."""
    definitions = Ragged.of([_definition(word) for word in grid.words])
    sizes, cells, start = np.diff(definitions.starts), grid.sharing(definitions, definitions), 0
    for first, second in grid.word_pairs():
        shared = cells[start : start + len(first)]
        shared /= np.maximum(sizes[first] + sizes[second] - shared, 1)
        start += len(first)
    return grid.ones_where_equal(cells)


@lru_cache(maxsize=1 << 15)
def _neighbours(word: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Synsets at most two links from a common sense, and how many links."""
    wordnet = index()
    links: list[tuple[int, int]] = []
    for sense in senses(word, COMMON_SENSES):
        start, stop = wordnet.ancestors.starts[sense : sense + 2]
        links += zip(wordnet.steps[start:stop].tolist(), wordnet.ancestors[sense].tolist(), strict=True)
        links += [(1, relative) for relative in wordnet.relatives[sense].tolist()]
    nearest = {synset: steps for steps, synset in sorted(links, reverse=True) if steps <= 2}
    return tuple(nearest), tuple(nearest.values())


def kinship(grid: WordGrid) -> Floats:
    """Han and others (2013): exp(-0.25 links) for synonyms, hypernyms up to two links, and related forms."""
    found = [_neighbours(word) for word in grid.words]
    neighbours, own = Ragged.of([synsets for synsets, _ in found]), _senses(grid, COMMON_SENSES)
    closeness = np.exp(-0.25 * np.arange(3))[Ragged.of([links for _, links in found]).values]
    best = np.zeros(grid.size)
    for cells, neighbour, _ in grid.join(neighbours, own):
        np.maximum.at(best, cells, closeness[neighbour])
    for cells, _, neighbour in grid.join(own, neighbours):
        np.maximum.at(best, cells, closeness[neighbour])
    return best
