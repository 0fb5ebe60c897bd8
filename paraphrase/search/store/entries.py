"""What a collection holds, and what a change did to it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from paraphrase.errors import ParaphraseError
from paraphrase.io.tables.cells import InputFloat
from paraphrase.messages import Message
from paraphrase.text.normalise import normalise

Kind = Literal["texts", "documents"]

SELECT_ENTRIES = (
    "SELECT id, text, details, number, added, file, coalesce(name, id), coalesce(label, ''), "
    "coalesce(writer, '') FROM entries LEFT JOIN origins ON entry = number"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_IDS_SHOWN = 5


class Origin(NamedTuple):
    """A text's `file`, which is "" for a nameless stream; or a document's `name`, `label` and `writer`."""

    file: str | None = None
    name: str | None = None
    label: str = ""
    writer: str = ""


class NewEntry(NamedTuple):
    """`details` is a JSON object: a text's other columns, or a document's layout."""

    id: str
    text: str
    details: str
    origin: Origin = Origin()


class ClashingIds(ParaphraseError):
    """Adding would erase rows that came from another file."""


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def some_of(ids: Sequence[object]) -> str:
    """
    >>> some_of(range(7))
    '0, 1, 2, 3, 4 and 2 more'
    """
    shown, more = ", ".join(map(repr, ids[:_IDS_SHOWN])), len(ids) - _IDS_SHOWN
    return Message("{ids} and {count:,} more", ids=shown, count=more) if more > 0 else shown


def folded(text: str) -> str:
    """As a search sees it: in one letter case, and with «ё» as «е»."""
    return normalise(text).casefold().replace("ё", "е")


def storable(text: str) -> str:
    """SQLite refuses half of a surrogate pair. Replacing it keeps every offset."""
    return _SURROGATE.sub("\ufffd", text)


@dataclass(frozen=True)
class Entry:
    """A kept text or document. A document's `columns` describe its layout.

    `row` counts from 0 in the order of adding, and outlasts replacements and the removal of other entries.
    `added` is the UTC time of the last change, in ISO 8601. A text may have the name of its `file`. A
    document has its `name` as it was given, and may have the `label` of its class and a `writer`.
    """

    id: str
    text: str
    columns: dict[str, Any]
    row: int
    added: str
    file: str | None = None
    name: str = ""
    label: str = ""
    writer: str = ""


def entry_from(row: Sequence[Any]) -> Entry:
    """From a row of `SELECT_ENTRIES`."""
    name, text, details, number, *rest = row
    return Entry(name, text, json.loads(details, parse_float=InputFloat), number - 1, *rest)


@dataclass(frozen=True)
class Changes:
    """The ids that were new, those that replaced other content, and those that were there already.

    `unread` gives the cause for each document that could not be read.
    """

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
