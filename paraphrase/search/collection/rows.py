"""A user's texts, ids and columns as entries. All are checked before any is stored."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from numbers import Integral
from typing import Any, NamedTuple

from paraphrase.errors import ParaphraseError
from paraphrase.features.inputs import as_text
from paraphrase.io.limits import MAX_ROW_CHARACTERS
from paraphrase.search.duplicates.finding import as_list
from paraphrase.search.store.documents import kept_name
from paraphrase.search.store.entries import NewEntry, storable

MAX_ID_CHARACTERS = 1_000


class Row(NamedTuple):
    """`place` names the row in an error. With None for an `id`, one is made from the text."""

    place: str
    text: str
    id: object
    columns: object


def rows_from(
    texts: Iterable[str], ids: Iterable[str | int] | None, columns: Iterable[Mapping[str, Any]] | None
) -> Iterator[Row]:
    texts = as_list(texts, "texts")
    names = None if ids is None else _one_each(as_list(ids, "ids"), texts, "an id")
    records = [{}] * len(texts) if columns is None else _one_each(_records(columns), texts, "columns")
    for at, (value, record) in enumerate(zip(texts, records, strict=True)):
        plain = as_text(value, at)
        name = None if names is None else "" if names[at] is None else names[at]
        if plain or name is not None:
            yield Row(f"item {at}", value if isinstance(value, str) else plain, name, record)


def entries_from(rows: Iterable[Row], hint: str = "") -> list[NewEntry]:
    """A row that is repeated whole counts once. `hint` ends the error for an id that two rows share."""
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
            raise ParaphraseError(f"{row.place}: {error}") from None
        entry = NewEntry(name, text, details)
        first_place, first = entries.setdefault(name, (row.place, entry))
        if first != entry:
            raise ParaphraseError(
                f"{row.place}: the id {name!r} was given to another row at {first_place}{hint}"
            )
    return [entry for _, entry in entries.values()]


def as_id(value: object) -> str:
    """A whole number is its figures, also where a data frame has made it a float.

    >>> as_id(7), as_id(7.0), as_id(" 007 ")
    ('7', '7', '007')
    """
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, str | Integral) or not (name := kept_name(str(value).strip())):
        raise ParaphraseError(f"expected a text or a whole number as the id, found {value!r:.60}")
    if len(name) > MAX_ID_CHARACTERS:
        raise ParaphraseError(f"an id may have at most {MAX_ID_CHARACTERS:,} characters, found {len(name):,}")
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
            f"columns: expected a mapping for each text, or a data frame, got {type(columns).__name__}"
        )
    return list(columns)


def _one_each(values: list[Any], texts: Sequence[Any], what: str) -> list[Any]:
    if len(values) != len(texts):
        raise ParaphraseError(f"expected {what} for each of the {len(texts):,} texts, got {len(values):,}")
    return values


def _details(record: object) -> str:
    if not isinstance(record, Mapping):
        raise ParaphraseError(f"expected a mapping of column names to values, got {type(record).__name__}")
    details = storable(json.dumps(_plain(record), ensure_ascii=False))
    if len(details) > MAX_ROW_CHARACTERS:
        raise ParaphraseError(f"a text's columns may have at most {MAX_ROW_CHARACTERS:,} characters")
    return details


def _plain(value: Any) -> Any:
    """As one of JSON's types. A missing value is None, and a date or any other object is its text."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    return None if str(value) in ("<NA>", "NaT") else str(value)
