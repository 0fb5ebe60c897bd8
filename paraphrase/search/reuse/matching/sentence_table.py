"""The sentences of all files in one sequence, and the links between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from paraphrase.pairs import Floats
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.text.ragged import Ids

# Empty positions between files, so that a look at a sentence's neighbours never reaches another file.
MARGIN = 5
EMPTY = -1


class SentenceTable:
    """Arrays by position: the `file`, the `text` as an index into the distinct `texts`, and its `length`."""

    def __init__(self, files: Sequence[PreparedFile]) -> None:
        self.files = files
        self.starts = MARGIN + np.cumsum([0, *(len(file.sentences) + MARGIN for file in files)])
        self.file = np.full(self.starts[-1], EMPTY, np.int64)
        self.text, self.length = self.file.copy(), np.zeros_like(self.file)
        numbers: dict[str, int] = {}
        for number, file in enumerate(files):
            span = self.span(number)
            self.file[span] = number
            self.text[span] = [numbers.setdefault(one.text, len(numbers)) for one in file.sentences]
            self.length[span] = [len(one.text) for one in file.sentences]
        self.texts = list(numbers)
        self.file_lengths = np.bincount(self.file.clip(0), self.length)

    def span(self, file: int) -> slice:
        return slice(self.starts[file], self.starts[file + 1] - MARGIN)

    def membership(self, is_taken: NDArray[np.bool_]) -> csr_array:
        """A row for each file, with ones at those of its positions that are taken."""
        positions = np.flatnonzero(is_taken)
        shape = len(self.files), len(self.file)
        return csr_array((np.ones(len(positions)), (self.file[positions], positions)), shape)

    def by_source(self, links: "Links") -> Ids:
        """A number for each link, the same for those from one sentence to one file."""
        return codes(links.ours, self.file[links.theirs])

    def file_pairs(self, links: "Links") -> Ids:
        return codes(self.file[links.ours], self.file[links.theirs])

    @cached_property
    def bounds(self) -> tuple[Ids, Ids]:
        """By position, where the sentence starts and ends in its file's text."""
        starts, ends = np.zeros_like(self.file), np.zeros_like(self.file)
        for number, file in enumerate(self.files):
            starts[self.span(number)] = [sentence.start for sentence in file.sentences]
            ends[self.span(number)] = [sentence.end for sentence in file.sentences]
        return starts, ends


def codes(firsts: Ids, seconds: Ids) -> Ids:
    """One sortable number for each pair of numbers."""
    return firsts << 32 | seconds


def parted(pairs: Ids) -> tuple[Ids, Ids]:
    """The way back from `codes`."""
    return pairs >> 32, pairs & 0xFFFFFFFF


def highest_within(groups: Ids, values: NDArray[Any]) -> Floats:
    """For each item, the highest value in its group."""
    _, numbers = np.unique(groups, return_inverse=True)
    highest = np.full(len(values), -np.inf)
    np.maximum.at(highest, numbers, values.astype(float))
    return highest[numbers]


def ranks_within(groups: Ids, merit: Floats) -> Ids:
    """Each item's rank in its group, from 0 for the highest merit.

    >>> ranks_within(np.array([7, 7, 3]), np.array([0.1, 0.9, 0.5])).tolist()
    [1, 0, 0]
    """
    order = np.lexsort((-merit, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks


@dataclass(frozen=True)
class Links:
    """Pairs of positions, a document's and a source's, in that order, with a likeness or a probability."""

    ours: Ids
    theirs: Ids
    score: Floats

    @classmethod
    def sorted(cls, ours: Ids, theirs: Ids, score: Floats) -> Self:
        order = np.argsort(codes(ours, theirs))
        return cls(ours[order], theirs[order], score[order])

    def __len__(self) -> int:
        return len(self.ours)

    def __add__(self, other: "Links") -> "Links":
        return Links.sorted(
            np.concatenate([self.ours, other.ours]),
            np.concatenate([self.theirs, other.theirs]),
            np.concatenate([self.score, other.score]),
        )

    def where(self, keep: NDArray[Any]) -> "Links":
        return Links(self.ours[keep], self.theirs[keep], self.score[keep])

    def best(self, groups: Ids, count: int = 1) -> "Links":
        """The links with the highest scores in each group."""
        return self.where(ranks_within(groups, self.score) < count)

    def find(self, ours: Ids, theirs: Ids) -> Ids:
        """The index of each of these links, or `EMPTY`."""
        wanted = codes(ours, theirs)
        found = np.searchsorted(self._codes, wanted)
        return np.where(self._codes[found] == wanted, found, EMPTY)

    def shifted(self, step: int, source_step: int) -> Ids:
        """For each link, the index of the one that many sentences on, or `EMPTY`."""
        return self.find(self.ours + step, self.theirs + source_step)

    @cached_property
    def _codes(self) -> Ids:
        return np.append(codes(self.ours, self.theirs), np.iinfo(np.int64).max)


def values_at(values: NDArray[Any], indices: Ids) -> NDArray[Any]:
    """The values at the indices, with 0 for `EMPTY`."""
    return np.append(values, np.zeros(1, values.dtype))[indices]
