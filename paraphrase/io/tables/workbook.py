"""Excel workbooks, in and out."""

import datetime
import re
import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import IO, Any

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.io.limits import MAX_COLUMNS, MAX_SHEET_CELL, MAX_SHEET_ROWS, check_unpacked_size
from paraphrase.io.tables.cells import Row, cell_text
from paraphrase.io.tables.names import has_usual_names
from paraphrase.messages import Message

# xlsx spells the characters that XML cannot hold as _x000D_, and so must escape that spelling too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_EXACT_DIGITS = 15
# In a number format, these are shown as they are: a percent sign among them does not multiply by 100.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')


def sheet_rows(stream: IO[bytes], name: str, sheet: str | None, count: int) -> Iterator[Row]:
    """The rows of the given sheet, or else of the only one that holds a table of `count` texts a row."""
    from openpyxl import load_workbook

    check_unpacked_size(stream, name)
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            book = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        yield from _rows(choose_sheet(book.worksheets, name, sheet, count), name)
    except ParaphraseError:
        raise
    except Exception:  # A damaged workbook can raise nearly anything.
        raise file_error(
            name, Message("cannot be read as an xlsx workbook; open it, and save the table as xlsx")
        ) from None


def choose_sheet(sheets: list[Any], name: str, wanted: str | None, count: int) -> Any:
    titles = ", ".join(repr(sheet.title) for sheet in sheets)
    if wanted is not None:
        matches = [sheet for sheet in sheets if sheet.title.casefold() == wanted.casefold()]
        matches += [sheet for number, sheet in enumerate(sheets, 1) if str(number) == wanted]
        if not matches:
            raise file_error(
                name,
                Message(
                    "{wanted} is not among the sheets: {titles}", "sheet", wanted=repr(wanted), titles=titles
                ),
            )
        return matches[0]
    tops = {sheet: list(islice(_rows(sheet, name), 10)) for sheet in sheets if sheet.sheet_state == "visible"}
    used = [sheet for sheet, top in tops.items() if any(len(cells) >= count for _, cells in top)]
    named = [sheet for sheet in used if any(has_usual_names(cells, count) for _, cells in tops[sheet])]
    if len(named or used) > 1:
        raise file_error(
            name, Message("several sheets hold a table; choose one of {titles}", "sheet", titles=titles)
        )
    return (named or used or sheets)[0]


def _rows(sheet: Any, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > MAX_SHEET_ROWS:
            raise file_error(name, Message("a sheet may have at most {limit:,} rows", limit=MAX_SHEET_ROWS))
        cells = ["" if cell.value is None else _shown(cell) for cell in row]
        if any(map(str.strip, cells)):
            while not cells[-1]:
                cells.pop()
            yield number, cells


def _shown(cell: Any) -> str:
    """The text that a user sees in the cell, but with no digits rounded away."""
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value) if "_x" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return str(value)
    if "%" in _LITERAL.sub("", cell.number_format):
        return f"{value * 100:.{_EXACT_DIGITS}g}%"
    text = str(value) if isinstance(value, int) else f"{value:.{_EXACT_DIGITS}g}"
    if cell.number_format.endswith(("\\%", '%"')):
        return f"{text}%"
    return text.zfill(len(cell.number_format)) if set(cell.number_format) == {"0"} else text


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
        if value is None or (
            isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 10**_EXACT_DIGITS
        ):
            return value
        text = _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))
        if len(text.encode("utf-16-le")) > 2 * MAX_SHEET_CELL:
            raise file_error(
                name,
                Message(
                    "xlsx holds at most {limit:,} characters in a cell; use CSV",
                    "format",
                    limit=MAX_SHEET_CELL,
                ),
                number,
            )
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # Otherwise "=..." becomes a formula, and "#N/A" an error.
        return cell

    def append(cells: Sequence[Any]) -> None:
        nonlocal number
        number += 1
        if number > MAX_SHEET_ROWS or len(cells) > MAX_COLUMNS:
            raise file_error(
                name,
                Message(
                    "xlsx holds at most {rows:,} rows of {columns:,} columns; use CSV",
                    "format",
                    rows=MAX_SHEET_ROWS,
                    columns=MAX_COLUMNS,
                ),
                number,
            )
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
