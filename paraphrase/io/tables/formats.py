"""Opening a file or standard input, and telling its format from its bytes and its name."""

import gzip
import io
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

from paraphrase.errors import file_error
from paraphrase.io.decoding import decode_lines
from paraphrase.io.limits import MAX_GZIP_RATIO
from paraphrase.io.tables.cells import Row, take_head
from paraphrase.io.tables.delimited import delimited_rows, find_separator, given_separator
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.records import is_json_record, json_records, tabulate, xml_records
from paraphrase.io.tables.workbook import sheet_rows
from paraphrase.messages import Message

SUFFIX_FORMATS = {
    ".tsv": "tsv",
    ".tab": "tsv",
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
}

_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_UNREAD = {
    b"\xd0\xcf\x11\xe0": Message(
        "is an xls workbook, or needs a password; save the table as xlsx without one"
    ),
    b"%PDF": Message("expected a table, found a PDF; save the table as xlsx or CSV"),
}
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[;,\t]*\s*', re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """A file's rows, before a header or a title is told from the data."""

    name: str
    format: str  # tsv, csv, jsonl, xlsx, xml, or "lines" for plain text.
    rows: Iterator[Row]
    keys: list[str] | None = None  # The header, in formats that name each cell.


@contextmanager
def open_source(
    path: str | Path, options: TableOptions, count: int, name: str | None = None
) -> Iterator[Source]:
    """Open a table that has `count` texts a row. The path "-" is standard input."""
    name = name or ("standard input" if str(path) == "-" else str(path))
    with ExitStack() as stack:
        try:
            stream: IO[bytes] = (
                sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            )
            if not stream.seekable() or stream.tell():  # Text is read twice, first for its encoding.
                pipe, stream = stream, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(pipe, stream)
                stream.seek(0)
            first = stream.read(len(_ZIP))
            stream.seek(0)
        except OSError as error:
            raise file_error(name, error.strerror or str(error)) from None
        if first in _UNREAD:
            raise file_error(name, _UNREAD[first])
        if first == _ZIP:
            yield Source(name, "xlsx", sheet_rows(stream, name, options.sheet, count))
            return
        if first.startswith(_GZIP):
            stream = stack.enter_context(io.BufferedReader(_Unpacked(stream, name)))
        suffix = Path(name.lower().removesuffix(".gz")).suffix
        yield _text_source(decode_lines(stream, name, options.encoding), name, suffix, options, count)


class _Unpacked(io.RawIOBase):
    """A gzip archive's contents, with a limit on their size and errors that name the file."""

    def __init__(self, packed: IO[bytes], name: str) -> None:
        self._packed, self._name = packed, name
        self._archive = gzip.GzipFile(fileobj=packed, mode="rb")

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._archive.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._archive.readinto(buffer)
        except (OSError, EOFError, zlib.error):
            raise file_error(self._name, Message("is a damaged gzip archive; get another copy")) from None
        if self.tell() > MAX_GZIP_RATIO * max(self._packed.tell(), 20_000):
            raise file_error(
                self._name,
                Message("unpacks to over {ratio} times its size; unpack it first", ratio=MAX_GZIP_RATIO),
            )
        return count


def _text_source(lines: Iterator[str], name: str, suffix: str, options: TableOptions, count: int) -> Source:
    head = take_head(lines)
    opening = next(filter(str.strip, head), "").lstrip()
    by_name = SUFFIX_FORMATS.get(suffix)
    if options.separator is None:
        if suffix == ".xml" or opening.startswith(("<?xml", "<data>")):
            keys, rows = tabulate(xml_records(chain(head, lines), name), name)
            return Source(name, "xml", rows, keys)
        if by_name == "jsonl" or suffix == ".json" or is_json_record(opening):
            keys, rows = tabulate(json_records(chain(head, lines), name), name)
            return Source(name, "jsonl", rows, keys)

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
            rows = ((number, [line.rstrip("\r\n")]) for number, line in numbered if not line.isspace())
            return Source(name, "lines", rows)
    separator = separator or find_separator(head, count)
    if separator is None:
        # Every separator looks like punctuation. Only where two columns are needed is the name believed.
        separator = "," if by_name == "csv" and count == 2 else "\t"
    one_column_csv = by_name == "csv" and not any("\t" in line for line in head)
    format = "csv" if separator != "\t" or one_column_csv else "tsv"
    return Source(name, format, delimited_rows(chain(head, lines), name, separator, head))
