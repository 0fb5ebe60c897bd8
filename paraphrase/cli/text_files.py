"""A file of single texts with its other columns, as `find` and `collection` read it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from paraphrase.errors import file_error
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.text_table import open_texts
from paraphrase.search.store.database import FILE_NAME


class TextFile:
    """`other_columns` gives the position of each column but the text's, by a name that is distinct."""

    def __init__(self, path: str, options: TableOptions) -> None:
        with open_texts(path, options) as self.table:
            self.rows = list(self.table)
        header, text_column = self.table.header or [], self.table.text_column
        others = {
            at: name.strip() or f"column_{at + 1}" for at, name in enumerate(header) if at != text_column
        }
        self.other_columns = dict(zip(distinct_names(others.values()), others, strict=True))

    @property
    def texts(self) -> list[str]:
        return [row.text for row in self.rows]

    def number(self, row: int) -> int:
        """A plain file's rows go by their line numbers, and a table's are counted below its header."""
        return row + 1 if self.table.header else self.rows[row].line

    def other_cells(self, row: int) -> list[Any]:
        return [self.rows[row].cells[at] for at in self.other_columns.values()]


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


def protect_collection(folder: str | Path, output: Path | None) -> None:
    if output is not None and output.resolve() == (Path(folder) / FILE_NAME).resolve():
        raise file_error(output, "is the collection itself, and would be overwritten")
