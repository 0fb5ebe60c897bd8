"""What a collection holds, and what a change did to it."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from paraphrase.io.tables.cells import InputFloat

Kind = Literal["texts", "documents"]

ENTRY_COLUMNS = "id, text, details, number, added"
_SURROGATE = re.compile("[\ud800-\udfff]")


class NewEntry(NamedTuple):
    """`details` is a JSON object: a text's other columns, or a document's layout."""

    id: str
    text: str
    details: str


def storable(text: str) -> str:
    """SQLite refuses half of a surrogate pair. Replacing it keeps every offset."""
    return _SURROGATE.sub("\ufffd", text)


@dataclass(frozen=True)
class Entry:
    """A kept text or document. A document's name is its `id`, and its `columns` describe its layout.

    `row` counts from 0 in the order of adding, and outlasts replacements and the removal of other entries.
    `added` is the UTC time of the last change, in ISO 8601.
    """

    id: str
    text: str
    columns: dict[str, Any]
    row: int
    added: str


def entry_from(row: tuple[str, str, str, int, str]) -> Entry:
    name, text, details, number, added = row
    return Entry(name, text, json.loads(details, parse_float=InputFloat), number - 1, added)


@dataclass(frozen=True)
class Changes:
    """The ids that were new, those that replaced other content, and those that were there already.

    `unread` gives the cause for each document that could not be read.
    """

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
