"""The distinct rows of a search, so that copies are encoded and judged once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from paraphrase.features.inputs import as_text
from paraphrase.search.duplicates.particulars import Cells, folded
from paraphrase.search.duplicates.records import ColumnNames, Records, listed
from paraphrase.text.markup import shown_text
from paraphrase.text.normalise import normalise
from paraphrase.text.ragged import Ids

# For each distinct row, by its number, the rows that are copies of it.
Copies = dict[int, list[int]]


class Distinct:
    """Each has its `cells`, normalised and as HTML shows them. Only those of one block may be compared."""

    def __init__(self) -> None:
        self.cells: list[Cells] = []
        self.blocks: list[int] = []
        self._numbers: dict[tuple[int, Cells], int] = {}
        self._blocks: dict[Cells, int] = {}

    def add(self, texts: Sequence[tuple[Any, ...]], keys: Sequence[Cells] | None = None) -> Copies:
        """A row with no text, or with an empty cell in its key, matches nothing and is left out."""
        copies = defaultdict(list)
        for row, values in enumerate(texts):
            cells, key = tuple(_shown(value, row) for value in values), keys[row] if keys else ()
            if any(cells) and all(key):
                block = self._blocks.setdefault(key, len(self._blocks))
                number = self._numbers.setdefault((block, tuple(map(folded, cells))), len(self.cells))
                if number == len(self.cells):
                    self.cells.append(cells)
                    self.blocks.append(block)
                copies[number].append(row)
        return dict(copies)


class Side:
    """The rows that are looked for, or those that they are looked for in. `texts` is as it was given."""

    def __init__(
        self, records: Records, distinct: Distinct, column: ColumnNames, within: ColumnNames
    ) -> None:
        values = records.texts(column)
        keys = zip(*(map(key_of, records.column(name)) for name in listed(within)), strict=True)
        self.texts = [row[0] for row in values]
        self.copies = distinct.add(values, list(keys))

    @property
    def numbers(self) -> Ids:
        return np.fromiter(self.copies, np.int64)


def whole_texts(rows: Sequence[Cells]) -> list[str]:
    return [" ".join(filter(None, cells)) for cells in rows]


def key_of(cell: object) -> str:
    """Letter case counts, as it may in an id. A frame turns whole numbers into floats if one is missing."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else normalise(str(cell))


def _shown(value: Any, row: int) -> str:
    text = as_text(value, row)
    return text if (shown := shown_text(text)) is text else normalise(shown)
