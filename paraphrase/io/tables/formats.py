"""Telling a table's format from its bytes and its name, and opening its rows."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from paraphrase.errors import file_error
from paraphrase.io.tables.cells import Row, take_head
from paraphrase.io.tables.delimited import delimited_rows, find_separator, given_separator
from paraphrase.io.tables.file import TableFile
from paraphrase.io.tables.json_array import array_records, array_text
from paraphrase.io.tables.options import SUFFIX_FORMATS, TableOptions
from paraphrase.io.tables.parquet import read_parquet
from paraphrase.io.tables.records import is_json_record, json_records, tabulate, xml_records
from paraphrase.io.tables.workbook.reading import read_sheet
from paraphrase.io.tables.workbook.references import Area
from paraphrase.messages import Message

ZIP, PARQUET = b"PK\x03\x04", b"PAR1"

_UNREAD = {
    b"\xd0\xcf\x11\xe0": Message(
        "is an xls workbook, or needs a password; save the table as xlsx without one"
    ),
    b"{\\rt": Message("expected a table, found an RTF document; save it as plain text, xlsx or CSV"),
    b"%PDF": Message("expected a table, found a PDF; save the table as xlsx or CSV"),
}
_MARKUP_SUFFIXES = (".xls", ".xlsx", ".html", ".htm")  # A help desk's "export to Excel" is often HTML.
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[;,\t]*\s*', re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """A file's rows, before a header or a title is told from the data."""

    file: TableFile
    format: str  # One of `FORMATS`, or xml, or "lines" for plain text.
    rows: Iterator[Row]
    keys: list[str] | None = None  # The header, in formats that name each cell.
    separator: str = "\t"
    sheets: list[str] = field(default_factory=list)  # The visible ones.
    sheet: str | None = None
    unsaved: list[Area] = field(default_factory=list)  # Formulas with no saved value.


@contextmanager
def open_source(
    path: str | Path, options: TableOptions, count: int, name: str | None = None
) -> Iterator[Source]:
    """Open a table that has `count` texts a row. The path "-" is standard input."""
    file = TableFile(path, options.encoding, name)
    if file.opening in _UNREAD:
        raise file_error(file.name, _UNREAD[file.opening])
    with ExitStack() as stack:
        if file.opening == ZIP:
            sheet = read_sheet(stack.enter_context(file.open()), file.name, options, count)
            source = Source(
                file, "xlsx", sheet.rows, sheets=sheet.titles, sheet=sheet.title, unsaved=sheet.unsaved
            )
        elif file.opening == PARQUET:
            keys, rows = read_parquet(stack.enter_context(file.open()), file.name)
            source = Source(file, "parquet", rows, keys)
        else:
            source = _text_source(file, stack, options, count)
        yield replace(source, rows=_closing_at_the_end(source.rows, stack))


def _closing_at_the_end(rows: Iterator[Row], stack: ExitStack) -> Iterator[Row]:
    """The output may be this file, and Windows cannot replace one that is open."""
    yield from rows
    stack.close()


def _text_source(file: TableFile, stack: ExitStack, options: TableOptions, count: int) -> Source:
    def read() -> Iterator[str]:
        return stack.enter_context(closing(file.lines()))

    name = file.name
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    by_name = SUFFIX_FORMATS.get(suffix)
    if options.separator is None and (text := array_text(file, by_name, count)):
        keys, rows = tabulate(lambda: array_records(text, name), name)
        return Source(file, "json", rows, keys)
    lines = read()
    head = take_head(lines)
    opening = next(filter(str.strip, head), "").lstrip()
    if options.separator is None:
        if suffix in _MARKUP_SUFFIXES and opening.startswith("<"):
            raise file_error(
                name, Message("is a web page or XML; open it in a spreadsheet, and save it as xlsx")
            )
        if suffix == ".xml" or opening.startswith(("<?xml", "<data>")):
            keys, rows = tabulate(lambda: xml_records(read(), name), name)
            return Source(file, "xml", rows, keys)
        if by_name in ("jsonl", "json") or is_json_record(opening):
            keys, rows = tabulate(lambda: json_records(read(), name), name)
            return Source(file, "jsonl", rows, keys)
    return _delimited_source(file, head, lines, by_name, options, count)


def _delimited_source(
    file: TableFile,
    head: list[str],
    lines: Iterator[str],
    by_name: str | None,
    options: TableOptions,
    count: int,
) -> Source:
    separator = None
    if head and (declared := _SEPARATOR_LINE.fullmatch(head[0])):  # Excel's own way to name the separator.
        separator, head[0] = declared[1], "\n"
    if options.separator is not None:
        separator = given_separator(options.separator)
    if separator is None and count == 1 and not (by_name or options.columns or options.header):
        # Nothing says that this is a table, so it takes a header, or a tab on every line, to make it one.
        tabbed = all("\t" in line.strip() for line in head if line.strip())
        separator = "\t" if tabbed else find_separator(head, count, named_only=True)
        if separator is None:
            numbered = enumerate(chain(head, lines), 1)
            rows = (Row(at, at, [line.rstrip("\r\n")]) for at, line in numbered if not line.isspace())
            return Source(file, "lines", rows)
    separator = separator or find_separator(head, count)
    if separator is None:
        # Every separator looks like punctuation. Only where two columns are needed is the name believed.
        separator = "," if by_name == "csv" and count == 2 else "\t"
    split = delimited_rows(chain(head, lines), file.name, separator, head)
    if separator == "\t" and by_name == "csv" and not any("\t" in line for line in head):
        return Source(file, "csv", split, separator=",")  # It has one column.
    return Source(file, "tsv" if separator == "\t" else "csv", split, separator=separator)
