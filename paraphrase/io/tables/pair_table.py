"""Pairs of texts, read as a stream."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from paraphrase.io.tables.cells import Row
from paraphrase.io.tables.formats import open_source
from paraphrase.io.tables.options import DEFAULT_OPTIONS, TableOptions
from paraphrase.io.tables.table import Table
from paraphrase.pairs import Pair


@dataclass(slots=True)
class PairRow(Row):
    pair: Pair


class PairTable(Table):
    """Iterate once for the rows."""

    @property
    def header(self) -> list[str]:
        return self.column_names

    def __iter__(self) -> Iterator[PairRow]:
        for row in self.rows():
            first, second = self.texts(row)
            yield PairRow(row.line, row.number, row.cells, (first, second))


@contextmanager
def open_pairs(
    path: str | Path, options: TableOptions = DEFAULT_OPTIONS, name: str | None = None
) -> Iterator[PairTable]:
    """Open a file of pairs, or standard input for "-". Messages call it `name`, if one is given."""
    with open_source(path, options, 2, name) as source:
        yield PairTable(source, options, 2)
