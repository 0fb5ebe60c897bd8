"""Runs of characters that two texts share, taken greedily: the longest first, and of those the earliest.

Greedy string tiling takes them wherever they lie; Ratcliff and Obershelp's method, which is difflib's, only
takes runs that keep the order of those already taken. The textbook algorithms are cubic at worst. Here short
texts go through Python's substring search, and long ones through sorted n-grams, with the same result.
"""

from bisect import bisect_left
from collections import defaultdict, deque
from functools import partial

import numpy as np
from numpy.typing import NDArray

from paraphrase.text.ragged import Ids

_SHORT = 1_000
# Normalised text has no lone surrogates, so these match nothing.
_FIRST_GAP, _SECOND_GAP = "\ud800", "\ud801"


def common_runs(first: str, second: str, *, shortest: int, ordered: bool) -> list[int]:
    """The lengths of the runs. No character is in two of them.

    >>> common_runs("night owl", "owl night", shortest=2, ordered=False)
    [5, 3]
    >>> common_runs("night owl", "owl night", shortest=2, ordered=True)
    [5]
    """
    if len(first) + len(second) <= _SHORT:
        return _by_search(first, second, shortest, ordered)
    return _SortedGrams(first, second, ordered).runs(shortest)


def _by_search(first: str, second: str, shortest: int, ordered: bool) -> list[int]:
    runs = []
    pending = [(first, second, len(second))]
    while pending:
        first, second, ceiling = pending.pop()
        start, length, at, end = -1, shortest - 1, 0, len(first)
        while at + length < end and length < ceiling:
            if first[at : at + length + 1] in second:
                start, length = at, length + 1
            else:
                at += 1
        if start < 0:
            continue
        runs.append(length)
        before, after = first[:start], first[start + length :]
        other_before, _, other_after = second.partition(first[start : start + length])
        if ordered:
            pending += [(before, other_before, length - 1), (after, other_after, length)]
        else:
            pending.append((before + _FIRST_GAP + after, other_before + _SECOND_GAP + other_after, length))
    return runs


class _SortedGrams:
    """Takes all runs of one length in one pass. Texts of n characters have under √(2n) such lengths."""

    def __init__(self, first: str, second: str, ordered: bool) -> None:
        self.split, self.size, self.ordered = len(first), len(first) + len(second), ordered
        self.taken: NDArray[np.bool_] = np.zeros(self.size, bool)
        # `names[p][i]` stands for the 2**p characters from `i` on. Two of them name a gram of any length.
        self.names = [np.unique(np.fromiter(map(ord, first + second), np.int64), return_inverse=True)[1]]
        while 2 * (half := 1 << len(self.names) - 1) <= min(len(first), len(second)):
            last = self.names[-1]
            self.names.append(np.unique(last[:-half] * self.size + last[half:], return_inverse=True)[1])

    def runs(self, shortest: int) -> list[int]:
        runs: list[int] = []
        ceiling = min(self.split, self.size - self.split)
        while ceiling >= shortest:
            if taken := self._take(ceiling):
                runs += [ceiling] * taken
                ceiling -= 1
            else:
                ceiling = bisect_left(range(1, ceiling), True, key=self._none_shared)
        return runs

    def _free_grams(self, length: int, start: int, stop: int) -> tuple[Ids, Ids]:
        """Positions and ids of one text's n-grams that overlap no run."""
        used = np.concatenate([[0], np.cumsum(self.taken[start:stop])])
        free = np.flatnonzero(used[length:] == used[:-length])
        power = length.bit_length() - 1
        places, names = free + start, self.names[power]
        grams = names[places] * self.size + names[places + length - (1 << power)]
        # Ordered runs must lie in the same gap on both sides: after equally many taken characters.
        return places, grams * self.size + used[free] if self.ordered else grams

    def _both(self, length: int) -> tuple[Ids, Ids, Ids, Ids]:
        free = partial(self._free_grams, length)
        return *free(0, self.split), *free(self.split, self.size)

    def _none_shared(self, length: int) -> bool:
        _, grams, _, other_grams = self._both(length)
        return not np.isin(grams, other_grams).any()

    def _take(self, length: int) -> int:
        places, grams, other_places, other_grams = self._both(length)
        wanted = np.isin(grams, other_grams)
        offered = np.isin(other_grams, grams[wanted])
        queues: defaultdict[int, deque[int]] = defaultdict(deque)
        for other, gram in zip(other_places[offered].tolist(), other_grams[offered].tolist(), strict=True):
            queues[gram].append(other)
        count = earliest = other_earliest = 0
        for place, gram in zip(places[wanted].tolist(), grams[wanted].tolist(), strict=True):
            while place >= earliest and queues[gram]:
                other = queues[gram].popleft()
                if other >= other_earliest and not (self.taken[other] or self.taken[other + length - 1]):
                    self.taken[place : place + length] = self.taken[other : other + length] = True
                    count, earliest = count + 1, place + length
                    other_earliest = other + length if self.ordered else 0
        return count
