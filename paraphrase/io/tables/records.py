"""Formats whose rows name their own cells: JSON Lines, and ParaPhraser's XML."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from xml.parsers import expat

from paraphrase.errors import about_file, file_error, warn
from paraphrase.io.limits import MAX_COLUMNS, MAX_NESTING, MAX_ROW_CHARACTERS
from paraphrase.io.tables.cells import InputFloat, Row, filled, take_head
from paraphrase.messages import Message

Record = tuple[int, dict[str, Any] | list[Any]]

_decode = json.JSONDecoder(parse_float=InputFloat).decode
_TOO_DEEP = Message("nesting may be at most {limit} levels deep", limit=MAX_NESTING)
TOO_WIDE = Message("a table may have at most {limit:,} columns", limit=MAX_COLUMNS)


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
        if line.isspace():
            continue
        try:
            value = _decode(line)
            if "\\ud" in line or "\\uD" in line:
                json.dumps(value, ensure_ascii=False).encode()
        except RecursionError:
            raise file_error(name, _TOO_DEEP, number) from None
        except UnicodeEncodeError:
            raise file_error(name, Message("a \\u escape is half of a surrogate pair"), number) from None
        except ValueError as error:
            cause = Message("is not valid JSON at character {place}", place=getattr(error, "colno", 1))
            raise file_error(name, cause, number) from None
        if line.count("[") + line.count("{") > MAX_NESTING and _too_deep(value):
            raise file_error(name, _TOO_DEEP, number)
        yield number, value if isinstance(value, dict | list) else [value]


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
            ready.append((first_line, record))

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


def tabulate(records: Iterator[Record], name: str) -> tuple[list[str] | None, Iterator[Row]]:
    """The keys of the first records as a header (None if they are arrays), and the records as rows."""
    head = take_head(records)
    keyed = any(isinstance(record, dict) for _, record in head[:1])
    keys = dict.fromkeys(key for _, record in head if isinstance(record, dict) for key in record)
    if len(keys) > MAX_COLUMNS:
        raise file_error(name, TOO_WIDE)

    def rows() -> Iterator[Row]:
        warned = False
        for line, record in chain(head, records):
            if isinstance(record, dict) != keyed:
                raise file_error(
                    name, Message("some rows are JSON objects and some are not; make them all alike"), line
                )
            if isinstance(record, dict):
                if not warned and not record.keys() <= keys.keys():
                    warned, late = True, next(key for key in record if key not in keys)
                    warn(
                        about_file(
                            name,
                            Message("keys that the first rows lack are left out: {key}", key=repr(late)),
                            line,
                        )
                    )
                record = list(map(record.get, keys))
            if record and (filled(record[:1]) or filled(record)):
                yield line, record

    return list(keys) if keyed else None, rows()
