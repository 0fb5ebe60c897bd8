"""Documents as a collection's entries."""

import json
from dataclasses import asdict, fields
from typing import Any

from paraphrase.io.documents.document import Document
from paraphrase.search.store.entries import NewEntry, storable


def kept_name(name: str) -> str:
    """A file name's bytes that are not UTF-8 are spelled out, so that two such names stay apart."""
    try:
        return name.encode(errors="surrogateescape").decode(errors="backslashreplace").strip()
    except UnicodeEncodeError:
        return name.encode(errors="backslashreplace").decode().strip()


def entry_of(document: Document) -> NewEntry:
    layout = {key: value for key, value in asdict(document).items() if key not in ("name", "text")}
    return NewEntry(kept_name(document.name), storable(document.text), json.dumps(layout))


def document_of(name: str, text: str, layout: dict[str, Any]) -> Document:
    """A part of the layout that this release does not know is ignored."""
    known = {field.name: _tuples(layout[field.name]) for field in fields(Document) if field.name in layout}
    return Document(name, text, **known)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
