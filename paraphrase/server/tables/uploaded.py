"""An uploaded table, read as `find` reads it."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from openpyxl import load_workbook

from paraphrase.errors import ParaphraseError, collected_warnings, file_error, warn
from paraphrase.io.limits import check_unpacked_size
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.text_table import TextRow, TextTable, open_texts
from paraphrase.io.tables.workbook import choose_sheet
from paraphrase.server.http.faults import Refusal
from paraphrase.server.limits import Limits
from paraphrase.server.uploads.names import Upload

# The library names the flag that would settle a doubt, and the form has a field of that name.
_FLAG = re.compile(r"--(column|sheet|separator|encoding|header)|no (column) '")


@dataclass(frozen=True)
class UploadedTable:
    upload: Upload
    options: TableOptions
    limits: Limits

    @property
    def is_workbook(self) -> bool:
        return zipfile.is_zipfile(self.upload.path)

    def read(self, most_rows: int | None = None) -> tuple[TextTable, list[TextRow]]:
        with self._in_the_users_terms():
            self._check_size()
            with open_texts(self.upload.path, self.options) as table:
                rows = list(islice(table, most_rows or self.limits.table_rows + 1))
            if len(rows) > self.limits.table_rows:
                cause = f"a table may have at most {self.limits.table_rows:,} rows; divide it"
                raise file_error(self.upload.path, cause)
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
            check_unpacked_size(path, limit=limit)
        with (
            suppress(OSError, EOFError, zlib.error),
            gzip.open(path) as packed,
        ):  # The reader names any damage.
            if packed.seek(limit + 1) > limit:
                raise file_error(path, f"may unpack to at most {limit:,} bytes")

    @contextmanager
    def _in_the_users_terms(self) -> Iterator[None]:
        try:
            with collected_warnings() as messages:
                yield
        except ParaphraseError as error:
            flag = _FLAG.search(str(error))
            raise Refusal(
                422, self.upload.renamed_in(str(error)), flag[1] or flag[2] if flag else "file"
            ) from None
        for message in messages:
            warn(self.upload.renamed_in(message))
