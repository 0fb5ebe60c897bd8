"""Formats whose rows name their own cells: JSON Lines, and ParaPhraser's XML."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any
from xml.parsers import expat

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.io.limits import MAX_COLUMNS, MAX_NESTING, MAX_ROW_CHARACTERS
from paraphrase.io.tables.cells import InputFloat, Row, filled, take_head
from paraphrase.messages import Message

# A line, a number, and the cells by name or in order.
Record = tuple[int, int, dict[str, Any] | list[Any]]

JSON_DECODER = json.JSONDecoder(parse_float=InputFloat)
TOO_WIDE = Message("a table may have at most {limit:,} columns", limit=MAX_COLUMNS)
_TOO_DEEP = Message("nesting may be at most {limit} levels deep", limit=MAX_NESTING)
_SPACE = re.compile(r"\s*")


def is_json_record(line: str) -> bool:
    """Whether a file that starts with this line is JSON Lines, whatever its name."""
    if line.lstrip().startswith(('{"', '{ "')) and '":' in line and "\t" not in line:
        return True
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return False
    return isinstance(value, list) and len(value) > 1


def json_records(lines: Iterable[str], name: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.isspace():
            record, end = record_at(line.rstrip(), after_space(line, 0), name, number)
            if line[end:].strip():
                raise bad_json(line, end, end, name, number)
            yield number, number, record


def after_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def record_at(text: str, start: int, name: str, line: int) -> tuple[dict[str, Any] | list[Any], int]:
    """The JSON value that begins at `start`, which is on `line`, and where it ends."""
    try:
        value, end = JSON_DECODER.raw_decode(text, start)
        written = text[start:end]
        if "\\ud" in written or "\\uD" in written:
            json.dumps(value, ensure_ascii=False).encode()
    except RecursionError:
        raise file_error(name, _TOO_DEEP, line) from None
    except UnicodeEncodeError:
        raise file_error(name, Message("a \\u escape is half of a surrogate pair"), line) from None
    except ValueError as error:
        raise bad_json(text, start, getattr(error, "pos", start), name, line) from None
    if written.count("[") + written.count("{") > MAX_NESTING and _too_deep(value):
        raise file_error(name, _TOO_DEEP, line)
    return value if isinstance(value, dict | list) else [value], end


def bad_json(text: str, start: int, fault: int, name: str, line: int) -> ParaphraseError:
    cause = Message(
        "is not valid JSON at character {place}; expected an array of rows, or one object a line",
        place=fault - text.rfind("\n", 0, fault),
    )
    return file_error(name, cause, line + text.count("\n", start, fault))


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_NESTING):
        containers = (item for item in level if isinstance(item, dict | list))
        level = [
            child for item in containers for child in (item.values() if isinstance(item, dict) else item)
        ]
    return any(isinstance(item, dict | list) for item in level)


def xml_records(lines: Iterable[str], name: str) -> Iterator[Record]:
    """Each `<paraphrase>` element, with its `<value name="...">` children as cells."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    ready: list[Record] = []
    keys: list[str | None] = []  # For each open element, the cell that its text belongs to.
    record: dict[str, str] = {}
    first_line = size = 0
    numbers = count(1)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal record, first_line
        if len(keys) == MAX_NESTING:
            raise file_error(name, _TOO_DEEP, parser.CurrentLineNumber)
        if tag == "paraphrase":
            record, first_line = {}, parser.CurrentLineNumber
        keys.append(attributes.get("name") if tag == "value" else keys[-1] if keys else None)
        add("")

    def add(text: str) -> None:
        if (key := keys[-1]) is not None:
            record[key] = record.get(key, "") + text

    def end(tag: str) -> None:
        keys.pop()
        if tag == "paraphrase":
            ready.append((first_line, next(numbers), record))

    def refuse_entity(*_: object) -> None:
        raise file_error(name, Message("XML that declares entities is not read"), parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = add, refuse_entity
    try:
        for text in _joined(lines):
            parser.Parse(text, not text)
            size = 0 if ready else size + len(text)
            if size > MAX_ROW_CHARACTERS:
                raise file_error(
                    name,
                    Message(
                        "no <paraphrase> element ends within {limit:,} characters", limit=MAX_ROW_CHARACTERS
                    ),
                )
            yield from ready
            ready.clear()
    except expat.ExpatError as error:
        raise file_error(
            name, Message("bad XML: {reason}", reason=expat.ErrorString(error.code)), error.lineno
        ) from None
    if not first_line:
        raise file_error(name, Message("expected XML in ParaPhraser's format, found no <paraphrase> element"))


def _joined(lines: Iterable[str]) -> Iterator[str]:
    """The lines in batches, which parse far faster, and then "" to mark the end."""
    source = iter(lines)
    while batch := take_head(source):
        yield "".join(batch)
    yield ""


def tabulate(read: Callable[[], Iterator[Record]], name: str) -> tuple[list[str] | None, Iterator[Row]]:
    """The keys as a header (None if the records are arrays), and the records as rows.

    Any record may bring a new key, so they are all read once for the header, and again for the rows.
    """
    keys: dict[str, Any] = {}
    kinds = set()
    for line, _, record in read():
        kinds.add(type(record))
        if len(kinds) > 1:
            cause = Message("some rows are JSON objects and some are not; make them all alike")
            raise file_error(name, cause, line)
        if isinstance(record, dict):
            keys.update(record)
        if len(keys) > MAX_COLUMNS:
            raise file_error(name, TOO_WIDE, line)

    def rows() -> Iterator[Row]:
        for line, number, record in read():
            values = list(record.values()) if isinstance(record, dict) else record
            if filled(values[:1]) or filled(values):
                yield Row(line, number, list(map(record.get, keys)) if isinstance(record, dict) else record)

    return list(keys) if dict in kinds else None, rows()
