"""The rows of a sheet, as its user sees them."""

import datetime
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.io.limits import MAX_SHEET_ROWS, check_unpacked_size
from paraphrase.io.tables.cells import Row
from paraphrase.io.tables.names import has_usual_names, is_plainly_a_header
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.workbook.package import Package
from paraphrase.io.tables.workbook.references import Area
from paraphrase.io.tables.workbook.writing import EXACT_DIGITS
from paraphrase.messages import Message

_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
# In a number format, these are shown as they are: a percent sign among them does not multiply by 100.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")
_FORMULA = re.compile(rb"<((?:\w+:)?f)[ >]")
_UNSAVED = re.compile(rb'<c r="([A-Z]+\d+)"(?: s="\d+")?(?: t="n")?><f[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_TOP_ROWS = 10


class Sheet(NamedTuple):
    """`titles` are those of all the visible sheets. `unsaved` are the formulas that have no saved value."""

    title: str
    titles: list[str]
    rows: Iterator[Row]
    unsaved: list[Area]


def read_sheet(stream: IO[bytes], name: str, options: TableOptions, count: int) -> Sheet:
    """The one with `count` texts a row."""
    from openpyxl import load_workbook

    check_unpacked_size(stream, name)
    with _naming_damage(name):
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            sheets = load_workbook(stream, read_only=True, data_only=True, keep_links=False).worksheets
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        if options.sheet is None:
            sheet = _likeliest(visible or sheets, name, count, options.guesses)
        else:
            sheet = _named(sheets, name, options.sheet)
        package = Package(stream, name)
        part = package.sheets[sheet.title]
        rows = _with_merged_cells(_rows(sheet, name), [Area.of(ref) for ref in package.search(part, _MERGED)])
        first = next(rows, None)
        if first is None:
            raise file_error(name, _why_empty(sheet.title, len(sheets), bool(package.search(part, _FORMULA))))
        unsaved = sorted(map(Area.of, package.search(part, _UNSAVED)))
    return Sheet(sheet.title, [one.title for one in visible], chain([first], rows), unsaved)


@contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except ParaphraseError:
        raise
    except Exception:  # A damaged workbook can raise nearly anything.
        cause = Message("cannot be read as an xlsx workbook; open it, and save the table as xlsx")
        raise file_error(name, cause) from None


def _titles(sheets: list[Any]) -> str:
    return ", ".join(repr(sheet.title) for sheet in sheets)


def _named(sheets: list[Any], name: str, wanted: str) -> Any:
    matches = [sheet for sheet in sheets if sheet.title.casefold() == wanted.casefold()]
    matches += [sheet for number, sheet in enumerate(sheets, 1) if str(number) == wanted]
    if not matches:
        cause = Message(
            "{wanted} is not among the sheets: {titles}", "sheet", wanted=repr(wanted), titles=_titles(sheets)
        )
        raise file_error(name, cause)
    return matches[0]


def _likeliest(sheets: list[Any], name: str, count: int, guesses: bool) -> Any:
    tops = {sheet: [row.cells for row in islice(_rows(sheet, name), _TOP_ROWS)] for sheet in sheets}
    used = [sheet for sheet, top in tops.items() if any(len(cells) >= count for cells in top)]
    named = [sheet for sheet in used if any(has_usual_names(cells, count) for cells in tops[sheet])]
    named = named or [sheet for sheet in used if any(map(is_plainly_a_header, tops[sheet]))]
    if len(named or used) > 1 and not guesses:
        cause = Message(
            "several sheets hold a table; choose one of {titles}", "sheet", titles=_titles(sheets)
        )
        raise file_error(name, cause)
    return max(named or used or sheets, key=lambda sheet: len(tops[sheet]))


def _why_empty(title: str, sheets: int, has_formulas: bool) -> Message:
    if has_formulas:
        return Message(
            "the sheet '{title}' has only formulas with no saved values; open the workbook and save it again",
            title=title,
        )
    if sheets > 1:
        return Message(
            "the sheet '{title}' is empty; choose the sheet that holds the table", "sheet", title=title
        )
    return Message(
        "the sheet '{title}' is empty; put the texts in a column, and save the workbook", title=title
    )


def _rows(sheet: Any, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    with _naming_damage(name):
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > MAX_SHEET_ROWS:
                raise file_error(
                    name, Message("a sheet may have at most {limit:,} rows", limit=MAX_SHEET_ROWS)
                )
            cells = ["" if cell.value is None else _shown(cell) for cell in row]
            if any(map(str.strip, cells)):
                while not cells[-1]:
                    cells.pop()
                yield Row(number, number, cells)


def _with_merged_cells(rows: Iterator[Row], merged: list[Area]) -> Iterator[Row]:
    """A merged cell's value goes down to each of its rows, but not across: a title would fill its row."""
    starting = defaultdict(list)
    for area in merged:
        starting[area.top].append(area)
    values: dict[Area, str] = {}
    for row in rows:
        values = {area: value for area, value in values.items() if area.bottom >= row.number}
        for area, value in values.items():
            row.cells += [""] * (area.left - len(row.cells))
            row.cells[area.left - 1] = value
        for area in starting.get(row.number, ()):
            if area.left <= len(row.cells):
                values[area] = row.cells[area.left - 1]
        yield row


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
        return f"{value * 100:.{EXACT_DIGITS}g}%"
    text = str(value) if isinstance(value, int) else f"{value:.{EXACT_DIGITS}g}"
    if cell.number_format.endswith(("\\%", '%"')):
        return f"{text}%"
    return text.zfill(len(cell.number_format)) if set(cell.number_format) == {"0"} else text
