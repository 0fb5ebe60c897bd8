"""Lists of unequal length, kept in flat arrays."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]


def ranges(starts: Ids, counts: Ids) -> tuple[Ids, Ids]:
    """Many ranges laid end to end: which range each number comes from, and the numbers.

    >>> [part.tolist() for part in ranges(np.array([10, 20]), np.array([2, 3]))]
    [[0, 0, 1, 1, 1], [10, 11, 20, 21, 22]]
    """
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners]


def portions(costs: Ids, budget: int) -> Iterator[slice]:
    """Consecutive slices that cost about `budget` each. An item that costs more ends its slice.

    >>> list(portions(np.array([2, 2, 9, 1]), 4))
    [slice(0, 2, None), slice(2, 3, None), slice(3, 4, None)]
    """
    bounds = np.flatnonzero(np.diff((np.cumsum(costs) - costs) // budget, prepend=-1))
    return (slice(start, stop) for start, stop in pairwise([*bounds.tolist(), len(costs)]))


@dataclass(frozen=True)
class Ragged:
    """Row `i` is `values[starts[i]:starts[i + 1]]`."""

    starts: Ids
    values: Ids

    @classmethod
    def of(cls, rows: Sequence[Collection[int]]) -> "Ragged":
        return cls(np.cumsum([0, *map(len, rows)]), np.fromiter(chain.from_iterable(rows), np.int64))

    def __getitem__(self, row: int) -> Ids:
        return self.values[self.starts[row] : self.starts[row + 1]]

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def owners(self) -> Ids:
        """The row of each value."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def entries(self, rows: Ids) -> tuple[Ids, Ids]:
        """For every value of the given rows: its row's place in `rows`, and its own place in `values`."""
        return ranges(self.starts[rows], self.starts[rows + 1] - self.starts[rows])
