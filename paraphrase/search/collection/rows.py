"""A user's texts, ids and columns as entries. All are checked before any is stored."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from numbers import Integral
from pathlib import PurePath
from typing import Any, NamedTuple

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.features.inputs import as_text
from paraphrase.io.limits import MAX_ROW_CHARACTERS
from paraphrase.io.tables.names import name_key
from paraphrase.messages import Message
from paraphrase.search.duplicates.records import as_list
from paraphrase.search.store.documents import kept_name
from paraphrase.search.store.entries import NewEntry, Origin, storable

MAX_ID_CHARACTERS = 1_000


class GivenRow(NamedTuple):
    """`place` names the row in an error. With None for an `id`, one is made from the text.

    `file` is the path of the row's file, or "" for a stream that has no name.
    """

    place: str
    text: str
    id: object
    columns: object
    file: str | None = None


def rows_from(
    texts: Iterable[str], ids: Iterable[str | int] | None, columns: Iterable[Mapping[str, Any]] | None
) -> Iterator[GivenRow]:
    texts = as_list(texts, "texts")
    names = None if ids is None else one_each(as_list(ids, "ids"), texts, "ids")
    records = [{}] * len(texts) if columns is None else one_each(_records(columns), texts, "columns")
    for at, (value, record) in enumerate(zip(texts, records, strict=True)):
        plain = as_text(value, at)
        name = None if names is None else "" if names[at] is None else names[at]
        if plain or name is not None:
            yield GivenRow(
                Message("item {number}", number=at), value if isinstance(value, str) else plain, name, record
            )


def rows_of_table(
    name: str,
    lines: Sequence[int],
    texts: Sequence[str],
    records: Sequence[Mapping[str, Any]],
    id_column: str | None = None,
    has_ids: bool = True,
) -> Iterator[GivenRow]:
    """`records` are the other columns. The ids are in `id_column`, or else in one that is named id."""
    names = list(records[0]) if records else []
    id_name = column_named(names, id_column or "id") if has_ids else None
    if id_column and records and id_name is None:
        raise no_such_column(name, id_column, names, "id_column")
    for line, text, record in zip(lines, texts, records, strict=True):
        columns = dict(record)
        given = None if id_name is None else "" if (cell := columns.pop(id_name)) is None else cell
        if text.strip() or given not in (None, ""):
            yield GivenRow(line_of(name, line), text, given, columns, name)


def line_of(name: str, line: int) -> Message:
    return Message("{name}, line {line}", name=name, line=line)


def column_named(names: Sequence[str], wanted: str) -> str | None:
    """As it is spelled, or else whatever its case and punctuation."""
    return next((name for key in (str.strip, name_key) for name in names if key(name) == key(wanted)), None)


def column_of(entries: Sequence[NewEntry], kept: Sequence[str], wanted: str, name: str) -> str:
    """The column of answers, among the new entries' and those that are `kept`."""
    names = list(dict.fromkeys([*kept, *(column for one in entries for column in json.loads(one.details))]))
    if (found := column_named(names, wanted)) is None:
        raise no_such_column(name, wanted, names, "answer_column")
    return found


def no_such_column(file: str, wanted: str, names: Sequence[str], setting: str) -> ParaphraseError:
    cause = Message(
        "no column {name!r}; beside the texts there are {others}",
        name=wanted,
        others=", ".join(repr(name[:40]) for name in names[:20]) or Message("no columns"),
        setting=setting,
    )
    return file_error(file, cause)


def entries_from(rows: Iterable[GivenRow]) -> list[NewEntry]:
    """A row that is repeated whole counts once."""
    entries: dict[str, tuple[str, NewEntry]] = {}
    versions: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for row in rows:
        text = storable(row.text)
        try:
            details = _details(row.columns)
            if row.id is None:
                name = _id_from(text, versions[text].setdefault(details, len(versions[text]) + 1))
            else:
                name = as_id(row.id)
        except ParaphraseError as error:
            raise file_error(row.place, error.message) from None
        entry = NewEntry(name, text, details, Origin(row.file and kept_name(PurePath(row.file).name)))
        first_place, first = entries.setdefault(name, (row.place, entry))
        if (first.text, first.details) != (text, details):
            cause = Message(
                "the id {id!r} was given to another row at {place}; "
                "take the ids from another column, or from none",
                id=name,
                place=first_place,
                setting="id_column",
            )
            raise file_error(row.place, cause)
    return [entry for _, entry in entries.values()]


def as_id(value: object) -> str:
    """A whole number is its figures, also where a data frame has made it a float.

    >>> as_id(7), as_id(7.0), as_id(" 007 ")
    ('7', '7', '007')
    """
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, str | Integral) or not (name := kept_name(str(value).strip())):
        raise ParaphraseError(
            Message("expected a text or a whole number as the id, found {value:.60}", value=repr(value))
        )
    if len(name) > MAX_ID_CHARACTERS:
        raise ParaphraseError(
            Message(
                "an id may have at most {most:,} characters, found {found:,}",
                most=MAX_ID_CHARACTERS,
                found=len(name),
            )
        )
    return name


def _id_from(text: str, version: int) -> str:
    """Rows with one text and different columns are numbered. The letter keeps it text in a spreadsheet."""
    name = f"t{blake2b(text.encode(), digest_size=8).hexdigest()}"
    return name if version == 1 else f"{name}-{version}"


def _records(columns: Any) -> list[Any]:
    if getattr(columns, "ndim", 1) == 2 and hasattr(columns, "to_dict"):
        return list(columns.to_dict("records"))
    if isinstance(columns, str | bytes | Mapping) or not isinstance(columns, Iterable):
        raise ParaphraseError(
            Message(
                "columns: expected a mapping for each text, or a data frame, got {type}",
                type=type(columns).__name__,
            )
        )
    return list(columns)


def one_each(values: list[Any], texts: Sequence[Any], name: str) -> list[Any]:
    if len(values) != len(texts):
        raise ParaphraseError(
            Message(
                "{name}: expected one for each of the {count:,} texts, got {found:,}",
                name=name,
                count=len(texts),
                found=len(values),
            )
        )
    return values


def _details(record: object) -> str:
    if not isinstance(record, Mapping):
        raise ParaphraseError(
            Message("expected a mapping of column names to values, got {type}", type=type(record).__name__)
        )
    details = storable(json.dumps(plain(record), ensure_ascii=False))
    if len(details) > MAX_ROW_CHARACTERS:
        raise ParaphraseError(
            Message("a text's columns may have at most {most:,} characters", most=MAX_ROW_CHARACTERS)
        )
    return details


def plain(value: Any) -> Any:
    """As one of JSON's types. A missing value is None, and a date or any other object is its text."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {str(name): plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    return None if str(value) in ("<NA>", "NaT") else str(value)
