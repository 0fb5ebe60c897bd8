"""A file that is one JSON array, with a row an element. It is read whole, since it may be one line."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from paraphrase.errors import file_error
from paraphrase.io.tables.file import TableFile
from paraphrase.io.tables.names import has_usual_names
from paraphrase.io.tables.records import JSON_DECODER, Record, after_space, bad_json, record_at
from paraphrase.messages import Message

MAX_ARRAY_CHARACTERS = 300_000_000

# Matched against bytes with no spaces, NULs or byte-order mark, so that it holds in any encoding.
_OPENING = re.compile(rb'\[(?:\{["}]|\[["\d\]]|"|\]$|null,)')
_FIRST_TEXT = re.compile(r'\[\s*(?:"(?:[^"\\]|\\.)*+"\s*(?:,|$)|$)')
_NOT_CONTENT = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"


class Element(NamedTuple):
    line: int
    start: int
    end: int
    record: dict[str, Any] | list[Any]


def array_text(file: TableFile, named_format: str | None, count: int) -> str | None:
    """The file's text, if it is such an array. JSON Lines and plain text may open with a bracket too."""
    with file.open() as stream:
        opening = stream.read(4096).translate(None, _NOT_CONTENT)
    is_json = named_format == "json"
    if not (opening.startswith((b"[", b"{")) if is_json else _OPENING.match(opening)):
        return None
    with closing(file.lines(MAX_ARRAY_CHARACTERS)) as lines:
        filled = filter(str.strip, lines)
        first, second = next(filled, "").strip(), next(filled, "")
    is_flat = not opening.startswith((b"[{", b"[[", b"{"))
    if second or is_flat:
        try:
            end = JSON_DECODER.raw_decode(first)[1]
        except (ValueError, RecursionError):
            if is_flat and not is_json and not _FIRST_TEXT.match(first):
                return None
        else:  # The first line holds a whole value.
            if second or end < len(first) or count == 2 or named_format == "jsonl":
                return None
    text = whole_text(file)
    return text if array_start(text) is not None else None


def array_start(text: str) -> int | None:
    """Where the rows' array opens. An export may wrap it: {"tickets": [...], "count": 2}."""
    at = after_space(text, 0)
    if text[at] == "[":
        return at
    keys: list[str] = []
    arrays = {}
    try:
        while not keys or text[at] == ",":
            key, at = JSON_DECODER.raw_decode(text, after_space(text, at + 1))
            start = after_space(text, text.index(":", at) + 1)
            value, at = JSON_DECODER.raw_decode(text, start)
            at = after_space(text, at)
            keys.append(key if isinstance(value, str) else "")
            if isinstance(value, list) and value:
                arrays[start] = value
    except (ValueError, IndexError, RecursionError):
        return None
    if text[at:].rstrip() != "}" or len(arrays) != 1:
        return None
    start, rows = arrays.popitem()
    is_one_row = has_usual_names(keys, 1) and not (len(rows) > 1 and isinstance(rows[0], dict))
    return None if is_one_row else start


def whole_text(file: TableFile) -> str:
    lines, size = [], 0
    for line in file.lines(MAX_ARRAY_CHARACTERS):
        lines.append(line)
        if (size := size + len(line)) > MAX_ARRAY_CHARACTERS:
            cause = Message(
                "a JSON array may have at most {limit:,} characters; save it as JSON Lines",
                limit=MAX_ARRAY_CHARACTERS,
            )
            raise file_error(file.name, cause)
    return "".join(lines)


def elements(text: str, name: str) -> Iterator[Element]:
    line, start, opening = 1, 0, array_start(text) or 0
    at = after_space(text, opening + 1)
    has_more = not text.startswith("]", at)
    while has_more:
        line, start = line + text.count("\n", start, at), at
        record, end = record_at(text, start, name, line)
        yield Element(line, start, end, record)
        at = after_space(text, end)
        if has_more := text.startswith(",", at):
            at = after_space(text, at + 1)
    if not text.startswith("]", at) or (text[at + 1 :].strip() and not text[:opening].strip()):
        raise bad_json(text, start, at, name, line)


def array_records(text: str, name: str) -> Iterator[Record]:
    return ((one.line, number, one.record) for number, one in enumerate(elements(text, name), 1))
