"""Tables out: to a file that appears whole or not at all, or to standard output."""

import codecs
import csv
import io
import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, count, islice, repeat
from pathlib import Path
from typing import IO, Any, Protocol, cast

from paraphrase.errors import ParaphraseError, file_error, warn
from paraphrase.io.tables.cells import InputFloat, cell_text
from paraphrase.io.tables.options import SUFFIX_FORMATS
from paraphrase.io.tables.parquet import parquet_writer
from paraphrase.io.tables.workbook.writing import sheet_writer
from paraphrase.messages import Message
from paraphrase.storage import naming_when_full, replacing

Rows = Iterable[Sequence[Any]]

as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode

_BATCH_ROWS = 1000
_DIGITS = 6
_FORMULA = re.compile(r"[=@].|[+-](?![\d.,]*(?:[eE][+-]?\d+)?%?$)", re.DOTALL)
# A spreadsheet may split a line at another separator than ours.
_FORMULA_START = re.compile(r"(^\s*|[,;\t\r\n])(?=[=@+-])")
_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(dev|proc/\w+)/fd/\d+")


class TableWriter(Protocol):
    def write(self, rows: Rows) -> None: ...


def format_of(output: Path | None) -> str | None:
    """The format that a file's name asks for."""
    return None if output is None else SUFFIX_FORMATS.get(Path(output).suffix.lower())


@contextmanager
def table_writer(
    header: Sequence[str],
    output: Path | None,
    format: str | None = None,
    *,
    with_header: bool = True,
    disarm: bool = False,
) -> Iterator[TableWriter]:
    """Write a table to `output`; None or "-" is standard output.

    `disarm` is for texts that are not the user's own: in TSV and CSV, an apostrophe goes before a formula.
    """
    format = format or format_of(output) or "tsv"
    with ExitStack() as stack:
        stream = stack.enter_context(open_table_output(output, format))
        writer: TableWriter
        if format == "jsonl":
            writer = _JsonWriter(stream, header)
        elif format == "json":
            writer = stack.enter_context(_json_array_writer(stream, header))
        elif format == "parquet":
            writer = _TypedWriter(stack.enter_context(parquet_writer(stream, distinct_keys(header))))
        elif format == "xlsx":
            writer = _TypedWriter(stack.enter_context(sheet_writer(stream, str(output or "standard output"))))
        else:
            if not is_stream(output):
                stream.write(codecs.BOM_UTF8)  # Without it Excel reads Russian text in a legacy encoding.
            writer = _DelimitedWriter(stream, "\t" if format == "tsv" else ",", disarm)
        if with_header and format in ("tsv", "csv", "xlsx"):
            writer.write([header])
        yield writer


@contextmanager
def open_table_output(output: Path | None, format: str) -> Iterator[IO[bytes]]:
    with open_output(output) as stream:
        if format in ("xlsx", "parquet") and stream.isatty():
            cause = Message(
                "{format} cannot be shown on a terminal; write it to a file", "output", format=format
            )
            raise ParaphraseError(cause)
        yield stream


@contextmanager
def open_output(output: Path | None) -> Iterator[IO[bytes]]:
    """A stream that takes UTF-8. A file is replaced only if the block succeeds."""
    if output is None or str(output) == "-":
        sys.stdout.flush()
        piped = hasattr(sys.stdout, "buffer") and not sys.stdout.isatty()
        stream = sys.stdout.buffer if piped else cast(IO[bytes], _Console())
        with naming_when_full("standard output"):
            yield stream
            stream.flush()
        return
    output = Path(output)
    with naming_when_full(output), ExitStack() as stack:
        try:
            if output.is_dir():
                raise file_error(output, Message("expected a file to write, found a folder"))
            if not output.parent.is_dir():
                raise file_error(output, Message("the folder {folder} does not exist", folder=output.parent))
            if is_stream(output):
                stream = stack.enter_context(output.open("ab"))
            else:
                stream = stack.enter_context(stack.enter_context(replacing(output)).open("wb"))
        except OSError as error:
            raise file_error(output, Message("cannot be written: {reason}", reason=error.strerror)) from None
        yield stream


def is_stream(output: Path | None) -> bool:
    """Whether the output is a pipe or a device, which cannot be replaced."""
    if output is None or str(output) == "-" or _DESCRIPTOR.fullmatch(str(output)):
        return True
    return Path(output).exists() and not Path(output).is_file()


class _Console(io.RawIOBase):
    """Shows UTF-8 in the terminal's own encoding, with escapes for the letters that it lacks."""

    def write(self, data: Any) -> int:
        encoding = sys.stdout.encoding or "utf-8"
        sys.stdout.write(data.decode().encode(encoding, "backslashreplace").decode(encoding))
        return len(data)

    def isatty(self) -> bool:
        return True


def plain(cell: Any) -> Any:
    """The cell as one of JSON's types, with a computed number rounded.

    >>> [plain(cell) for cell in (2 / 3, 1234567.125, 1.23456789e-9, math.nan)]
    [0.666667, 1234567.125, 1.23457e-09, None]
    """
    if hasattr(cell, "item"):  # A NumPy scalar.
        cell = cell.item()
    if isinstance(cell, float):
        if not math.isfinite(cell):
            return None
        if not isinstance(cell, InputFloat):
            return float(f"{cell:.{_DIGITS}g}") if abs(cell) < 1 else round(cell, _DIGITS)
    return cell


def distinct_keys(header: Sequence[str]) -> list[str]:
    """An object holds a key once, so a repeated name gets a number."""
    keys: dict[str, None] = {}
    for name in header:
        numbered = (f"{name}_{number}" for number in count(2))
        free = (key for key in numbered if key not in keys and key not in header)
        keys[next(free) if name in keys else name] = None
    return list(keys)


def cell_texts(row: Sequence[Any]) -> list[str]:
    return [cell if type(cell) is str else cell_text(plain(cell)) for cell in row]


def delimited_line(cells: list[str], separator: str, end: str = "\n") -> str:
    line = separator.join(cells)
    # With every cell quoted, no reader can take the lines of one row for several rows.
    broken = "\n" in line or "\r" in line
    if not broken and '"' not in line and line.count(separator) < len(cells):
        return line + end
    quoted = io.StringIO()
    quoting: Any = csv.QUOTE_ALL if broken else csv.QUOTE_MINIMAL
    csv.writer(quoted, delimiter=separator, lineterminator=end, quoting=quoting).writerow(cells)
    return quoted.getvalue()


def _batches(rows: Rows) -> Iterator[list[Sequence[Any]]]:
    source = iter(rows)
    while batch := list(islice(source, _BATCH_ROWS)):
        yield batch


class _DelimitedWriter:
    def __init__(self, stream: IO[bytes], separator: str, disarm: bool) -> None:
        self._stream, self._separator, self._disarm = stream, separator, disarm
        self._warned = False

    def write(self, rows: Rows) -> None:
        for batch in _batches(rows):
            self._stream.write("".join(map(self._line, batch)).encode())
        self._stream.flush()

    def _line(self, row: Sequence[Any]) -> str:
        if self._disarm:
            row = [_FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        cells = cell_texts(row)
        if not self._warned and (formula := next(filter(_FORMULA.match, cells), None)):
            self._warned, cell = True, repr(formula[:40])
            warn(
                Message(
                    "a spreadsheet would run the cell {cell} as a formula; xlsx keeps it text",
                    "format",
                    cell=cell,
                )
            )
        return delimited_line(cells, self._separator)


class _JsonWriter:
    """One object a line. `leads` gives what stands before each."""

    def __init__(self, stream: IO[bytes], header: Sequence[str], leads: Iterator[str] | None = None) -> None:
        self._stream, self._keys = stream, distinct_keys(header)
        self._leads, self._end = (repeat(""), "\n") if leads is None else (leads, "")

    def write(self, rows: Rows) -> None:
        for batch in _batches(rows):
            records = (as_json(dict(zip(self._keys, map(plain, row), strict=True))) for row in batch)
            self._stream.write("".join(next(self._leads) + record + self._end for record in records).encode())
        self._stream.flush()


@contextmanager
def _json_array_writer(stream: IO[bytes], header: Sequence[str]) -> Iterator[_JsonWriter]:
    stream.write(b"[")
    yield _JsonWriter(stream, header, chain(["\n"], repeat(",\n")))
    stream.write(b"\n]\n")


class _TypedWriter:
    def __init__(self, append: Callable[[Sequence[Any]], None]) -> None:
        self._append = append

    def write(self, rows: Rows) -> None:
        for row in rows:
            self._append([plain(cell) for cell in row])
