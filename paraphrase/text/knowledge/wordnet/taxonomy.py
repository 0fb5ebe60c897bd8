"""Similarity by the hierarchy of nouns and of verbs.

Each measure takes a grid and the synsets of each of its words, and gives every cell the value of its best
pair of synsets. Pairs of synsets are never listed: a word keeps the best of its senses for each ancestor, and
two words meet only at the ancestors that they share. A noun and a verb share none, and score zero.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paraphrase.pairs import Floats
from paraphrase.text.grid import WordGrid
from paraphrase.text.knowledge.wordnet.index import index
from paraphrase.text.ragged import Ids, Ragged


def _ancestors(synsets: Ragged) -> tuple[Ragged, Ids, Ids, Ids]:
    """Each word's distinct ancestors; then, in their order, every upward path to them.

    A path is its starting synset and its place in the index. The last array says where each
    ancestor's paths begin.
    """
    owners, ways = index().ancestors.entries(synsets.values)
    keys = synsets.owners[owners] << 32 | index().ancestors.values[ways]
    order = np.argsort(keys)
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    distinct = keys[order[firsts]]
    ancestors = Ragged(np.searchsorted(distinct >> 32, np.arange(len(synsets) + 1)), distinct & 0xFFFFFFFF)
    return ancestors, synsets.values[owners[order]], ways[order], firsts


def _least(values: NDArray[Any], firsts: Ids) -> Floats:
    return np.minimum.reduceat(values, firsts).astype(np.float64)


def _greatest(grid: WordGrid, candidates: Iterator[tuple[Ids, Floats]]) -> Floats:
    best = np.zeros(grid.size)
    for cells, values in candidates:
        np.maximum.at(best, cells, values)
    return best


def _paths(grid: WordGrid, synsets: Ragged) -> Iterator[tuple[Ids, Floats, Ids]]:
    """Cell, length and turning point of the shortest path through each shared ancestor."""
    ancestors, _, ways, firsts = _ancestors(synsets)
    steps = _least(index().steps[ways], firsts)
    for cells, first, second in grid.join(ancestors, ancestors):
        yield cells, steps[first] + steps[second], ancestors.values[first]


def path(grid: WordGrid, synsets: Ragged) -> Floats:
    """One over the number of synsets on the shortest path."""
    return _greatest(grid, ((cells, 1 / (length + 1)) for cells, length, _ in _paths(grid, synsets)))


def path_and_depth(grid: WordGrid, synsets: Ragged) -> Floats:
    """Li and others (2006), with their constants: short paths through a deep ancestor are best."""
    depth = np.tanh(0.45 * np.arange(256))[index().most_depth]
    # In one synset, words are alike however shallow it lies. Adjectives have no depth at all.
    return _greatest(
        grid,
        (
            (cells, np.where(length == 0, 1.0, np.exp(-0.2 * length) * depth[turn]))
            for cells, length, turn in _paths(grid, synsets)
        ),
    )


def lin(grid: WordGrid, synsets: Ragged) -> Floats:
    """Lin (1998): the share of information content, by the Brown corpus, that the synsets have in common."""
    ancestors, senses, _, firsts = _ancestors(synsets)
    # The two roots have no information content, and every pair of nouns or of verbs shares one.
    telling = np.flatnonzero(index().information[ancestors.values])
    ancestors = Ragged(np.searchsorted(telling, ancestors.starts), ancestors.values[telling])
    own, shared = _least(index().information[senses], firsts)[telling], index().information[ancestors.values]
    meetings = grid.join(ancestors, ancestors)
    return _greatest(
        grid, ((cells, 2 * shared[one] / (own[one] + own[other])) for cells, one, other in meetings)
    )


def wu_palmer(grid: WordGrid, synsets: Ragged) -> Floats:
    """Wu and Palmer (1994), for at most one synset a word: nltk's choice of ancestor is not the best one."""
    wordnet = index()
    ancestors, senses, ways, _ = _ancestors(synsets)
    steps, depth = wordnet.shortest_steps[ways] * 1.0, wordnet.most_depth[ancestors.values] + 1.0
    # nltk prefers the deepest ancestor, then the first synset itself, then the first by name.
    preference = 2.0 * wordnet.least_depth[ancestors.values] + (ancestors.values == senses) + 1
    preference -= wordnet.name_order[ancestors.values] / len(wordnet.name_order)
    chosen = _greatest(grid, ((cells, preference[one]) for cells, one, _ in grid.join(ancestors, ancestors)))
    return _greatest(
        grid,
        (
            (
                cells,
                (preference[one] == chosen[cells])
                * 2
                * depth[one]
                / (steps[one] + steps[other] + 2 * depth[one]),
            )
            for cells, one, other in grid.join(ancestors, ancestors)
        ),
    )
