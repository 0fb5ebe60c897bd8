"""Editing TSV, CSV, JSON and plain lines. What is not changed is copied as it was written."""

import codecs
import gzip
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from paraphrase.io.tables.cells import Row
from paraphrase.io.tables.file import TableFile
from paraphrase.io.tables.json_array import elements, whole_text
from paraphrase.io.tables.output import as_json, cell_texts, delimited_line
from paraphrase.io.tables.table import Table

# A row, and what makes its new text from its old one.
Change = tuple[Row, Callable[[str], str]]

# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_MARK = "\ufeff"
_LINE_END = re.compile(r"\r\n|\r|\n")
_CHUNK = 1 << 20


def without(table: Table, removed: Iterable[Row]) -> Iterator[str]:
    return _changed(table, ((row, lambda _: "") for row in removed))


def extended(table: Table, names: Sequence[str], rows: Iterable[tuple[Row, Sequence[Any]]]) -> Iterator[str]:
    header = [(row, [""] * len(names) if at else names) for at, row in enumerate(table.header_rows)]
    width, separator = len(table.column_names), table.source.separator

    def as_delimited(row: Row, added: Sequence[Any], is_first: bool, text: str) -> str:
        end = text[len(text.rstrip("\r\n")) :]
        line = delimited_line((row.cells + [""] * width)[:width] + cell_texts(added), separator, end)
        if is_first and not header:  # The new columns need their names.
            return delimited_line([*table.column_names, *names], separator, end or "\n") + line
        return line

    def as_record(row: Row, added: Sequence[Any], _: bool, text: str) -> str:
        record = text.rstrip()
        if not record.endswith("}"):
            return as_json([*row.cells, *added]) + text[len(record) :]
        inside = record[:-1].rstrip()
        return f"{inside}, {as_json(dict(zip(names, added, strict=True)))[1:-1]}{text[len(inside) :]}"

    extend = as_delimited if table.format in ("tsv", "csv") else as_record
    numbered = enumerate(chain(header, rows))
    return _changed(table, ((row, partial(extend, row, added, at == 0)) for at, (row, added) in numbered))


def _changed(table: Table, changes: Iterable[Change]) -> Iterator[str]:
    """The file's text in pieces. The changes come in the order of their rows."""
    if table.format == "json":
        yield from _changed_array(table.source.file, {row.number: change for row, change in changes})
        return
    lines, next_line = table.source.file.lines(), 1
    for row, change in changes:
        yield from islice(lines, row.line - next_line)
        breaks = 0 if table.format == "jsonl" else len(_LINE_END.findall("\t".join(row.cells)))
        yield change("".join(islice(lines, breaks + 1)))
        next_line = row.line + breaks + 1
    yield from lines


def _changed_array(file: TableFile, changes: dict[int, Callable[[str], str]]) -> Iterator[str]:
    text = whole_text(file)
    end, is_first = 0, True
    for number, element in enumerate(elements(text, file.name), 1):
        if number == 1:
            yield text[: element.start]
        if written := changes.get(number, str)(text[element.start : element.end]):
            yield written if is_first else text[end : element.start] + written  # With the comma before it.
            is_first = False
        end = element.end
    yield text[end:]


def write(file: TableFile, pieces: Iterable[str], stream: IO[bytes], is_utf8: bool = False) -> None:
    """In the file's own encoding and packing, or else as plain UTF-8."""
    if is_utf8:
        stream.writelines(piece.encode() for piece in pieces)
        return
    encoding, mark = _encoding_and_mark(file)
    with ExitStack() as stack:
        # The text waits in a draft, because its last cell may hold a letter that the encoding lacks.
        draft = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", newline=""))
        for piece in pieces:
            draft.write(piece)
            try:
                piece.encode(encoding)
            except UnicodeEncodeError:
                encoding, mark = "utf-8", _MARK
        draft.seek(0)
        target = stack.enter_context(gzip.GzipFile("", "wb", fileobj=stream)) if file.is_packed else stream
        target.writelines(codecs.iterencode(chain([mark], iter(partial(draft.read, _CHUNK), "")), encoding))


def _encoding_and_mark(file: TableFile) -> tuple[str, str]:
    """A byte-order mark stays, whatever name the encoding was given."""
    with file.open() as source:
        opening = source.read(4)
    marked = [encoding for encoding in _MARKED if opening.startswith(_MARK.encode(encoding))]
    return (marked[0], _MARK) if marked else (file.encoding, "")
