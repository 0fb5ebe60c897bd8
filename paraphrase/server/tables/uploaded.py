"""An uploaded table, read as `find` reads it."""

import gzip
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from openpyxl import load_workbook

from paraphrase.errors import ParaphraseError, collected_warnings, file_error
from paraphrase.io.limits import check_unpacked_size
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.text_table import TextRow, TextTable, open_texts
from paraphrase.io.tables.workbook import choose_sheet
from paraphrase.messages import Message
from paraphrase.server.http.faults import Refusal
from paraphrase.server.limits import Limits
from paraphrase.server.uploads.names import Upload


@dataclass(frozen=True)
class UploadedTable:
    upload: Upload
    options: TableOptions
    limits: Limits

    @property
    def is_workbook(self) -> bool:
        return zipfile.is_zipfile(self.upload.path)

    def read(self, most_rows: int | None = None) -> tuple[TextTable, list[TextRow]]:
        name, limit = self.upload.name, self.limits.table_rows
        try:
            self._check_size()
            with open_texts(self.upload.path, self.options, name) as table:
                rows = list(islice(table, most_rows or limit + 1))
            if len(rows) > limit:
                raise file_error(
                    name, Message("a table may have at most {limit:,} rows; divide it", limit=limit)
                )
        except ParaphraseError as error:
            # The form has a field for each of the reader's settings.
            raise Refusal(422, error.message, getattr(error.message, "setting", None) or "file") from None
        return table, rows

    def sheets(self) -> tuple[list[str], str | None]:
        """The titles of the visible ones, and of the one that is read. Call it only after `read`."""
        if not self.is_workbook:
            return [], None
        with self.upload.path.open("rb") as file:
            book = load_workbook(file, read_only=True, data_only=True)
            visible = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return visible, choose_sheet(book.worksheets, "", self.options.sheet, 1).title

    def with_first_choices(self) -> Self:
        """Where the reader would ask which sheet or column, take the first, so that there is one to show."""
        try:
            with collected_warnings():
                self.read(1)
        except Refusal as refusal:
            if refusal.field == "sheet" and self.options.sheet is None:
                return replace(self, options=replace(self.options, sheet="1")).with_first_choices()
            if refusal.field == "column" and self.options.columns is None:
                return replace(self, options=replace(self.options, columns=("1",)))
        return self

    def _check_size(self) -> None:
        path, limit = self.upload.path, self.limits.unpacked_table_bytes
        if self.is_workbook:
            check_unpacked_size(path, self.upload.name, limit)
        with (
            suppress(OSError, EOFError, zlib.error),
            gzip.open(path) as packed,
        ):  # The reader names any damage.
            if packed.seek(limit + 1) > limit:
                raise file_error(
                    self.upload.name,
                    Message("a table may unpack to at most {limit:,} bytes; divide it", limit=limit),
                )
