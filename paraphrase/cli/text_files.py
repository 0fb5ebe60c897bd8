"""A file of single texts with its other columns, as `find` and `collection` read it."""

from collections.abc import Iterable
from typing import Any

from paraphrase.io.tables.columns import given_column
from paraphrase.io.tables.names import CLASS_NAMES, name_key
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.text_table import open_texts


class TextFile:
    """`other_columns` gives the position of each column but the texts', by a name that is distinct.

    With `several`, the options may name more than one column of texts.
    """

    def __init__(self, path: str, options: TableOptions, several: bool = False) -> None:
        with open_texts(path, options) as self.table:
            text_columns, header = self.table.text_columns, self.table.column_names
            if len(text_columns) > 1 and not several:
                raise self.table.wrong_columns(1, options.columns or (), "column")
            self.rows = list(self.table)
        names = [name.strip() or f"column_{at + 1}" for at, name in enumerate(header)]
        others = [at for at in range(len(names)) if at not in text_columns]
        self.text_names = distinct_names(names[at] for at in text_columns)
        self.other_columns = dict(zip(distinct_names(names[at] for at in others), others, strict=True))

    @property
    def texts(self) -> list[str]:
        return [row.text for row in self.rows]

    def number(self, row: int) -> int:
        """A plain file's rows go by their line numbers, and a table's are counted below its header."""
        return row + 1 if self.table.header else self.rows[row].line

    def other_cells(self, row: int) -> list[Any]:
        return [self.rows[row].cells[at] for at in self.other_columns.values()]

    def column(self, wanted: str, setting: str) -> list[Any]:
        """The cells of a column that the user named or numbered in that setting."""
        columns = [[row.cells[at] for row in self.rows] for at in range(len(self.table.column_names))]
        return columns[given_column(wanted, self.table.titles, columns, self.table.name, setting)]

    def labels(self) -> list[Any] | None:
        """The cells of the column that gives each text's class, if one has a usual name."""
        places = {name_key(name): at for name, at in self.other_columns.items()}
        place = next((places[name] for name in CLASS_NAMES if name in places), None)
        return None if place is None else [row.cells[place] for row in self.rows]


def distinct_names(names: Iterable[str]) -> list[str]:
    """
    >>> distinct_names(["id", "note", "note", "id"])
    ['id', 'note', 'note (2)', 'id (2)']
    """
    taken: dict[str, None] = {}
    copies: dict[str, int] = {}
    for name in names:
        free = name
        while free in taken:
            copies[name] = copies.get(name, 1) + 1
            free = f"{name} ({copies[name]})"
        taken[free] = None
    return list(taken)
