"""The pairs of sentences that are worth a closer look, and the heaviest chain of pairs in one order."""

from collections.abc import Mapping, Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from paraphrase.models.scoring.long_text.terms import Terms

# The place of a sentence in the first text, and of one in the second.
Link = tuple[int, int]

_NEAREST = 3
_BUCKETS = 160
_CELLS_AT_ONCE = 1 << 20
# A short run, such as "Yes." or a table's cell, may be the same by chance.
_SHORTEST_RUN = 30


def unchanged(first: Sequence[str], second: Sequence[str]) -> list[Link]:
    """The sentences that stay in order, word for word.

    >>> tram = "The tram runs every ten minutes."
    >>> unchanged(["Why?", "Yes.", "Well.", tram, "No."], ["Yes.", tram, "Never."])
    [(3, 1)]
    """
    numbers: dict[str, int] = {}
    ours, theirs = (
        [numbers.setdefault(text.lower(), len(numbers)) for text in side] for side in (first, second)
    )
    links = []
    for row, column, size in Indel.editops(ours, theirs).as_matching_blocks():
        is_at_an_end = row == column == 0 or (row + size, column + size) == (len(first), len(second))
        if is_at_an_end or sum(map(len, first[row : row + size])) >= _SHORTEST_RUN:
            links += [(row + step, column + step) for step in range(size)]
    return links


def nearest(first: Mapping[int, Terms], second: Mapping[int, Terms]) -> list[Link]:
    """Each sentence with the few in the other text whose terms, summed, are closest to its own."""
    if not first or not second:
        return []
    ours, theirs = (np.array([_summed(terms) for terms in side.values()]) for side in (first, second))
    rows, columns = list(first), list(second)
    links = {(rows[row], columns[column]) for row, column in _best(ours, theirs)}
    return sorted(links | {(rows[row], columns[column]) for column, row in _best(theirs, ours)})


def _summed(terms: Terms) -> NDArray[np.float32]:
    """The hashed keys stand for the names and numbers that have no vector."""
    buckets = np.array([crc32(key.encode()) % _BUCKETS for key in terms.keys], np.intp)
    vector = np.r_[terms.weights @ terms.vectors, np.bincount(buckets, terms.weights, _BUCKETS)]
    return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-9), np.float32)


def _best(ours: NDArray[np.float32], theirs: NDArray[np.float32]) -> list[Link]:
    here, there = (np.linspace(0, 1, len(side), dtype=np.float32) for side in (ours, theirs))
    step, count, links = max(1, _CELLS_AT_ONCE // len(theirs)), min(_NEAREST, len(theirs)), []
    for start in range(0, len(ours), step):
        rows = slice(start, start + step)
        # Among equals, the one at the same height in its text wins.
        distances = 0.05 * np.abs(here[rows, None] - there) - ours[rows] @ theirs.T
        best = np.argpartition(distances, count - 1, axis=1)[:, :count].tolist()
        links += [(row, column) for row, columns in enumerate(best, start) for column in columns]
    return links


def heaviest_chain(weights: Mapping[Link, float]) -> set[Link]:
    """The links that go forward in both texts and weigh most together.

    >>> sorted(heaviest_chain({(0, 2): 1.5, (1, 0): 1, (2, 1): 1}))
    [(1, 0), (2, 1)]
    """
    size = max((column for _, column in weights), default=0) + 2
    # A Fenwick tree over the columns, of the best chain's weight and its last link.
    tree: list[tuple[float, Link]] = [(0.0, (-1, -1))] * size
    before: dict[Link, Link] = {}
    for link in sorted(weights, key=lambda link: (link[0], -link[1])):
        best, place = tree[0], link[1]
        while place:
            best, place = max(best, tree[place]), place & (place - 1)
        before[link], place = best[1], link[1] + 1
        while place < size:
            tree[place] = max(tree[place], (best[0] + weights[link], link))
            place += place & -place
    chain, link = set(), max(tree)[1]
    while link in before:
        chain.add(link)
        link = before[link]
    return chain
