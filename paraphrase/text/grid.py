"""Every word of one text against every word of the other, for many pairs of texts at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from paraphrase.pairs import Floats
from paraphrase.text.ragged import Ids, Ragged, portions, ranges

_CELLS_AT_ONCE = 1 << 17


def _find(wanted: Ids, offered: Ids) -> tuple[Ids, Ids]:
    """Where each wanted key starts among the sorted offered ones, and how often it is there."""
    starts = np.flatnonzero(np.diff(offered, prepend=-1, append=-1))
    if not len(starts):
        return np.zeros_like(wanted), np.zeros_like(wanted)
    distinct = offered[starts[:-1]]
    places = np.searchsorted(distinct[:-1], wanted)
    return starts[places], np.diff(starts)[places] * (distinct[places] == wanted)


class WordGrid:
    """A matrix for each pair of word lists: a row a word of the first, a column a word of the second.

    A measure of words fills one flat array of `size` cells, and `matrices` cuts that up again.

    >>> grid = WordGrid([(["a", "b"], ["b"]), (["a"], ["c", "a"])])
    >>> cells = grid.ones_where_equal(np.zeros(grid.size))
    >>> grid.words, [matrix.tolist() for matrix in grid.matrices(cells)]
    (['a', 'b', 'c'], [[[0.0], [1.0]], [[0.0, 1.0]]])
    """

    def __init__(self, pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> None:
        ids: dict[str, int] = {}
        self.pairs = pairs
        self.rows, self.columns = (
            Ragged.of([[ids.setdefault(word, len(ids)) for word in pair[side]] for pair in pairs])
            for side in (0, 1)
        )
        self.words = list(ids)
        self._row_pair, self._column_pair = self.rows.owners, self.columns.owners
        self._row_width = np.diff(self.columns.starts)[self._row_pair]
        self._row_start = np.cumsum(self._row_width) - self._row_width
        self._column_offset = np.arange(len(self._column_pair)) - self.columns.starts[self._column_pair]
        self.size = int(self._row_width.sum())

    def matrices(self, cells: Floats) -> Iterator[Floats]:
        start = 0
        for first, second in self.pairs:
            stop = start + len(first) * len(second)
            yield cells[start:stop].reshape(len(first), len(second))
            start = stop

    def word_pairs(self) -> Iterator[tuple[Ids, Ids]]:
        """The two words of every cell in turn, as places in `words`, in portions that fit in memory."""
        for rows in portions(self._row_width, _CELLS_AT_ONCE):
            owners, columns = self.columns.entries(self._row_pair[rows])
            yield self.rows.values[rows][owners], self.columns.values[columns]

    def join(self, row_keys: Ragged, column_keys: Ragged) -> Iterator[tuple[Ids, Ids, Ids]]:
        """Every key that a cell's two words share: the cell, and the key's place on either side.

        Both arguments list the keys of each of `words`. Cells with no shared key cost nothing.
        """
        rows, row_entries = row_keys.entries(self.rows.values)
        columns, column_entries = column_keys.entries(self.columns.values)
        wanted = self._row_pair[rows] << 32 | row_keys.values[row_entries]
        offered = self._column_pair[columns] << 32 | column_keys.values[column_entries]
        order = np.argsort(offered)
        offsets, column_entries = self._column_offset[columns[order]], column_entries[order]
        starts, counts = _find(wanted, offered[order])
        for part in portions(counts, _CELLS_AT_ONCE):
            owners, found = ranges(starts[part], counts[part])
            cells = self._row_start[rows[part]][owners] + offsets[found]
            yield cells, row_entries[part][owners], column_entries[found]

    def sharing(self, row_keys: Ragged, column_keys: Ragged) -> Floats:
        """How many keys each cell's two words share."""
        counts = np.zeros(self.size)
        for cells, _, _ in self.join(row_keys, column_keys):
            np.add.at(counts, cells, 1.0)
        return counts

    def ones_where_equal(self, similarity: Floats) -> Floats:
        """Set, in place, the similarity of a word to itself."""
        itself = Ragged(np.arange(len(self.words) + 1), np.arange(len(self.words)))
        for cells, _, _ in self.join(itself, itself):
            similarity[cells] = 1.0
        return similarity
