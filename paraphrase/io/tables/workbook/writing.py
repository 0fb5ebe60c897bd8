"""A new workbook of one sheet, written as a stream."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

from paraphrase.errors import file_error
from paraphrase.io.limits import MAX_COLUMNS, MAX_SHEET_CELL, MAX_SHEET_ROWS
from paraphrase.io.tables.cells import cell_text
from paraphrase.messages import Message

EXACT_DIGITS = 15
# xlsx spells the characters that XML cannot hold as _x000D_, and so must escape that spelling too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def as_stored(value: Any, name: str, row: int) -> str | float | None:
    """A number that Excel holds exactly, or else the value as text."""
    if value is None or (
        isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 10**EXACT_DIGITS
    ):
        return value
    text = _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))
    if len(text.encode("utf-16-le")) > 2 * MAX_SHEET_CELL:
        cause = Message(
            "xlsx holds at most {limit:,} characters in a cell; use CSV", "format", limit=MAX_SHEET_CELL
        )
        raise file_error(name, cause, row)
    return text


def check_room(rows: int, columns: int, name: str) -> None:
    if rows > MAX_SHEET_ROWS or columns > MAX_COLUMNS:
        cause = Message(
            "xlsx holds at most {rows:,} rows of {columns:,} columns; use CSV",
            "format",
            rows=MAX_SHEET_ROWS,
            columns=MAX_COLUMNS,
        )
        raise file_error(name, cause, rows)


@contextmanager
def sheet_writer(stream: IO[bytes], name: str) -> Iterator[Callable[[Sequence[Any]], None]]:
    """Give a function that appends a row. What Excel cannot hold is refused, never cut."""
    from lxml.etree import SerialisationError
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    number = 0

    def stored(value: Any) -> Any:
        value = as_stored(value, name, number)
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # Otherwise "=..." becomes a formula, and "#N/A" an error.
        return cell

    def append(cells: Sequence[Any]) -> None:
        nonlocal number
        number += 1
        check_room(number, len(cells), name)
        sheet.append([stored(cell) for cell in cells])

    try:
        yield append
        with tempfile.TemporaryFile() as archive:  # A zip is written with seeks, which `stream` may ignore.
            # `book.save` leaves its zip open on a full disk, which prints a traceback later.
            with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
                ExcelWriter(book, zipped).write_data()
            archive.seek(0)
            shutil.copyfileobj(archive, stream)
    except SerialisationError:  # openpyxl keeps the rows in a temporary file.
        cause = Message("cannot be written: no room for its rows in {folder}", folder=tempfile.gettempdir())
        raise file_error(name, cause) from None
    finally:
        if not sheet.closed:  # Left open, it prints a traceback when it is collected.
            with suppress(Exception):
                sheet.close()
