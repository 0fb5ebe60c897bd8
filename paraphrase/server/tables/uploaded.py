"""An uploaded table, read as `find` or `classify` reads it, within the server's limits."""

import gzip
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.io.exports.files import NamedFile
from paraphrase.io.limits import check_unpacked_size
from paraphrase.io.tables.cells import Row
from paraphrase.io.tables.formats import PARQUET, ZIP
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.pair_table import PairTable, open_pairs
from paraphrase.io.tables.parquet import unpacked_size
from paraphrase.io.tables.text_table import TextTable, open_texts
from paraphrase.messages import Message
from paraphrase.server.http.faults import Refusal
from paraphrase.server.limits import Limits


@dataclass(frozen=True)
class UploadedTable:
    """`text_count` is 1 for single texts, and 2 for pairs."""

    upload: NamedFile
    options: TableOptions
    limits: Limits
    text_count: int = 1

    def read(self, most_rows: int | None = None) -> tuple[TextTable | PairTable, list[Any]]:
        """The table, and its `TextRow`s or `PairRow`s."""
        open_table = open_pairs if self.text_count == 2 else open_texts
        try:
            self._check_unpacked_size()
            with open_table(self.upload.path, self.options, self.upload.name) as table:
                return table, self._within_limits(islice(table, most_rows))
        except ParaphraseError as error:
            # The form has a field for each of the reader's settings.
            raise Refusal(422, error.message, getattr(error.message, "setting", None) or "file") from None

    def with_first_choices(self) -> Self:
        """Where the reader would ask which sheet or column, take the likeliest, to have one to show."""
        return replace(self, options=replace(self.options, guesses=True))

    def sheets(self) -> tuple[list[str], str | None]:
        table, _ = self.read(1)
        return table.sheets, table.sheet

    def _check_unpacked_size(self) -> None:
        name, limit = self.upload.name, self.limits.unpacked_table_bytes
        with self.upload.path.open("rb") as file:
            opening, size = file.read(len(ZIP)), 0
            file.seek(0)
            if opening == ZIP:
                check_unpacked_size(file, name, limit)
            elif opening == PARQUET:
                size = unpacked_size(file, name)
            else:
                with suppress(OSError, EOFError, zlib.error):  # The reader names any damage.
                    size = gzip.GzipFile(fileobj=file).seek(limit + 1)
        if size > limit:
            raise self._too_large()

    def _within_limits(self, source: Iterable[Row]) -> list[Row]:
        rows, room, limit = [], self.limits.unpacked_table_bytes, self.limits.table_rows
        for row in source:
            rows.append(row)
            if len(rows) > limit:
                cause = Message("a table may have at most {limit:,} rows; divide it", limit=limit)
                raise file_error(self.upload.name, cause)
            # A workbook or Parquet holds a text once, however many cells repeat it.
            room -= sum(len(cell) if isinstance(cell, str) else 1 for cell in row.cells)
            if room < 0:
                raise self._too_large()
        return rows

    def _too_large(self) -> ParaphraseError:
        limit = self.limits.unpacked_table_bytes
        return file_error(
            self.upload.name, Message("a table may unpack to at most {limit:,} bytes; divide it", limit=limit)
        )
