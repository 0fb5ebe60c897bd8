"""Collections of single texts: one a line, or a column of a table."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from paraphrase.errors import about_file, warn
from paraphrase.io.tables.cells import Row
from paraphrase.io.tables.editing.rewriting import Extended, write_extended, write_kept
from paraphrase.io.tables.formats import Source, open_source
from paraphrase.io.tables.options import DEFAULT_OPTIONS, TableOptions
from paraphrase.io.tables.table import Table
from paraphrase.messages import Message


@dataclass(slots=True)
class TextRow(Row):
    texts: tuple[str, ...]

    @property
    def text(self) -> str:
        return self.texts[0]


class TextTable(Table):
    """Iterate once for the rows. `header` is None for plain lines."""

    def __init__(self, source: Source, options: TableOptions) -> None:
        super().__init__(source, options, 1)
        self.header = None if self.format == "lines" else self.column_names
        self.text_column = self.text_columns[0]
        self._read: list[TextRow] = []

    def __iter__(self) -> Iterator[TextRow]:
        for row in self.rows():
            self._read.append(TextRow(row.line, row.number, row.cells, self.texts(row)))
            yield self._read[-1]
        for place, column in enumerate(self.text_columns):
            if self._read and not any(row.texts[place].strip() for row in self._read):
                cause = Message(
                    "column {number} has no text in any row; choose another", "column", number=column + 1
                )
                warn(about_file(self.name, cause))

    def write_back(self, rows: Iterable[TextRow], output: Path | None, format: str | None = None) -> None:
        """Write some rows in the input's own form, unless `format` or the output's suffix names one."""
        write_kept(self, self._read, list(rows), output, format)

    def write_extended(
        self, names: Sequence[str], rows: Extended, output: Path | None, format: str | None = None
    ) -> None:
        """Write every row, in order, with its cells of the new columns."""
        write_extended(self, names, [rows], output, format)


@contextmanager
def open_texts(
    path: str | Path, options: TableOptions = DEFAULT_OPTIONS, name: str | None = None
) -> Iterator[TextTable]:
    """Open a file of texts, or standard input for "-". Messages call it `name`, if one is given."""
    with open_source(path, options, 1, name) as source:
        yield TextTable(source, options)
