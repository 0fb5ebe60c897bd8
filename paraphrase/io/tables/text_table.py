"""Collections of single texts: one a line, or a column of a table."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from paraphrase.errors import about_file, warn
from paraphrase.io.tables.formats import open_source
from paraphrase.io.tables.options import DEFAULT_OPTIONS, FORMATS, TableOptions
from paraphrase.io.tables.output import format_of, open_output, table_writer
from paraphrase.io.tables.table import Table
from paraphrase.messages import Message


class TextRow(NamedTuple):
    line: int
    cells: list[Any]
    text: str


class TextTable:
    """Iterate once for the rows. `header` is None for plain lines."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.name = table.name
        self.header = None if table.format == "lines" else table.header
        (self.text_column,) = table.texts

    def __iter__(self) -> Iterator[TextRow]:
        column, text = self.text_column, self._table.text
        has_rows = has_texts = False
        for line, cells in self._table:
            row = TextRow(line, cells, text(cells[column], line))
            has_rows, has_texts = True, has_texts or bool(row.text.strip())
            yield row
        if has_rows and not has_texts:
            cause = Message(
                "column {number} has no text in any row; choose another", "column", number=column + 1
            )
            warn(about_file(self.name, cause))

    def write_back(self, rows: Iterable[TextRow], output: Path | None, format: str | None = None) -> None:
        """Write some of the rows in the input's own form, unless `format` or the output's suffix names one.

        The input may be closed by then, and may be the output.
        """
        table = self._table
        format = format or format_of(output)
        if format is None and table.format == "lines":
            with open_output(output) as stream:
                stream.writelines(f"{row.text}\n".encode() for row in rows)
            return
        format = format or (table.format if table.format in FORMATS and table.format != "xlsx" else "tsv")
        with table_writer(table.header, output, format, with_header=table.titles is not None) as writer:
            writer.write(row.cells for row in rows)


@contextmanager
def open_texts(
    path: str | Path, options: TableOptions = DEFAULT_OPTIONS, name: str | None = None
) -> Iterator[TextTable]:
    """Open a file of texts, or standard input for "-"."""
    with open_source(path, options, count=1, name=name) as source:
        yield TextTable(Table(source, options, count=1))
