"""Documents as a collection's entries, and what makes a document one that is kept already."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from pathlib import PurePath
from typing import Any, NamedTuple

from paraphrase.io.documents.document import Document
from paraphrase.io.exports.names import title_of
from paraphrase.search.store.database import among
from paraphrase.search.store.entries import Entry, NewEntry, Origin, folded, storable
from paraphrase.search.store.store import Store
from paraphrase.text.normalise import normalise

_NUMBER = re.compile(r"( \(\d+\))+\Z")
_Path = tuple[str, ...]


class Filed(NamedTuple):
    """A document, with the label of its class and its writer where those are known."""

    document: Document
    label: str = ""
    writer: str = ""


def kept_name(name: str) -> str:
    """A file name's bytes that are not UTF-8 are spelled out, so that two such names stay apart."""
    try:
        return name.encode(errors="surrogateescape").decode(errors="backslashreplace").strip()
    except UnicodeEncodeError:
        return name.encode(errors="backslashreplace").decode().strip()


def writer_key(name: str) -> str:
    """The same for the ways in which course systems spell one name.

    >>> writer_key("Семёнов_Пётр") == writer_key("Петр  СЕМЕНОВ")
    True
    """
    return " ".join(sorted(re.findall(r"[^\W_]+", folded(name))))


def entry_of(document: Document, label: str = "", writer: str = "") -> NewEntry:
    layout = {key: value for key, value in asdict(document).items() if key not in ("name", "text")}
    name, label = kept_name(document.name), kept_name(label)
    return NewEntry(
        f"{label}/{name}" if label else name,
        storable(document.text),
        json.dumps(layout),
        Origin(None, name, label, kept_name(writer)),
    )


def document_of(name: str, text: str, layout: dict[str, Any]) -> Document:
    """A part of the layout that this release does not know is ignored."""
    known = {field.name: _tuples(layout[field.name]) for field in fields(Document) if field.name in layout}
    return Document(name, text, **known)


def already_kept(store: Store, filed: Sequence[Filed]) -> list[Entry | None]:
    """For each document, the entry that is that very document. No entry stands for two of them.

    The text, the label and the file's name must be the same, and the writers must not differ. Folders may
    differ if one path ends with the other, if the writer is known, or if most of a folder has moved together.
    """
    paths = [_path(kept_name(one.document.name)) for one in filed]
    twins = _twins(store, filed, paths)
    sizes = Counter(path[:-1] for path in paths)
    moves = Counter(
        (path[:-1], folder)
        for path, entries in zip(paths, twins, strict=True)
        for folder in {_path(entry.name)[:-1] for entry in entries}
    )
    claims = []
    for at, (one, ours) in enumerate(zip(filed, paths, strict=True)):
        for entry in twins[at]:
            theirs = _path(entry.name)
            shorter = min(len(ours), len(theirs))
            # A bare name such as "essay.docx" does not show that a file is a known writer's.
            is_telling = shorter > 1 or ours == theirs or not entry.writer
            is_within = is_telling and ours[-shorter:] == theirs[-shorter:]
            has_moved = moves[ours[:-1], theirs[:-1]] > max(1, sizes[ours[:-1]] / 2)
            if is_within or has_moved or (one.writer and entry.writer):
                claims.append(((ours != theirs, not is_within, -shorter, entry.row, at), entry))
    found: list[Entry | None] = [None] * len(filed)
    taken = set()
    for (*_, at), entry in sorted(claims, key=lambda claim: claim[0]):
        if found[at] is None and entry.row not in taken:
            found[at] = entry
            taken.add(entry.row)
    return found


def file_name(name: str) -> str:
    return _path(kept_name(name))[-1]


def may_be_earlier_copy(entry: Entry, name: str) -> bool:
    """Whether it has this file's name and no writer. A name such as "essay.docx" needs its folders too."""
    ours, theirs = _path(kept_name(name)), _path(entry.name)
    parts = 1 if title_of(PurePath(ours[-1]).stem) else min(len(ours), len(theirs))
    return not entry.writer and ours[-parts:] == theirs[-parts:]


def entries_by(store: Store, writers: Iterable[str]) -> list[Entry]:
    wanted = set(map(writer_key, writers)) - {""}
    with store.database.reading() as connection:
        rows = connection.execute("SELECT entry - 1, writer FROM origins WHERE writer != ''").fetchall()
    return list(store.entries_at(row for row, writer in rows if writer_key(writer) in wanted).values())


def assignments(store: Store, labels: Iterable[str] | None = None) -> list[Document]:
    """What the classes with these labels were given to work from; with None, every class."""
    wanted = None if labels is None else set(map(kept_name, labels))
    with store.database.reading() as connection:
        rows = connection.execute("SELECT label, name, text, details FROM assignments").fetchall()
    found = {
        text: (name, details) for label, name, text, details in rows if wanted is None or label in wanted
    }
    return [document_of(name, text, json.loads(details)) for text, (name, details) in found.items()]


def _twins(store: Store, filed: Sequence[Filed], paths: Sequence[_Path]) -> list[list[Entry]]:
    """For each document, the entries that differ from it in nothing but their folders."""
    file_names, texts = {path[-1] for path in paths}, {storable(one.document.text) for one in filed}
    with store.database.reading() as connection:
        ids = connection.execute("SELECT number, id FROM entries").fetchall()
        namesakes = among(number for number, name in ids if _path(name)[-1] in file_names)
        query = "SELECT number - 1, text FROM entries WHERE number IN (SELECT value FROM json_each(?))"
        rows = [row for row, text in connection.execute(query, [namesakes]) if text in texts]
    kept = defaultdict(list)
    for entry in store.entries_at(rows).values():
        kept[_path(entry.id)[-1], entry.text].append(entry)
    return [
        [entry for entry in kept[path[-1], storable(one.document.text)] if _is_filed_alike(entry, one)]
        for one, path in zip(filed, paths, strict=True)
    ]


def _is_filed_alike(entry: Entry, one: Filed) -> bool:
    label = kept_name(one.label)
    # Format 1 kept a label only as the start of the name.
    has_label = entry.label == label or (not entry.label and entry.name.startswith(f"{label}/"))
    return has_label and not (
        one.writer and entry.writer and writer_key(one.writer) != writer_key(entry.writer)
    )


def _path(name: str) -> _Path:
    r"""Without the number that parts it from a namesake.

    >>> _path("../9A\\essay.docx (2)")
    ('9A', 'essay.docx')
    """
    parts = re.split(r"[/\\]", _NUMBER.sub("", normalise(name)))
    return tuple(part for part in parts if part.strip(".")) or (name,)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
