"""Putting documents and rows into a collection so that nothing kept is erased unasked."""

import json
from collections.abc import Container, Iterable, Sequence
from itertools import chain, count
from sqlite3 import Connection

from paraphrase.errors import about_file, warn
from paraphrase.io.documents.document import Document
from paraphrase.messages import Message, Plural
from paraphrase.progress import progress_bar
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.store.documents import Filed, already_kept, entry_of
from paraphrase.search.store.entries import (
    SELECT_ENTRIES,
    Changes,
    ClashingIds,
    Entry,
    NewEntry,
    Origin,
    entry_from,
    some_of,
)
from paraphrase.search.store.store import Store
from paraphrase.search.store.writer import Splitting, StoreWriter, set_origin


def keep(
    store: Store,
    splitting: Splitting,
    encoding: Encoding,
    filed: Iterable[Filed],
    assignment: Sequence[Document] = (),
    replace: bool = False,
) -> Changes:
    """Add the documents that are not kept already. A taken id gets a number, unless `replace` is set."""
    writer, filed, changes = StoreWriter(store, splitting, encoding), list(filed), Changes()
    new, learned = [], {}
    for one, kept in zip(filed, already_kept(store, filed), strict=True):
        entry = entry_of(*one)
        if kept is None:
            new.append(entry)
            continue
        changes.unchanged.append(kept.id)
        if (one.writer and not kept.writer) or entry.origin.label != kept.label:
            learned[kept.id] = entry.origin._replace(writer=kept.writer or entry.origin.writer)
    spared = set(changes.unchanged)

    def place(connection: Connection, entry: NewEntry) -> str:
        name = entry.id if replace and entry.id not in spared else _free_id(connection, entry, spared)
        spared.add(name)
        if name != entry.id:
            cause = Message("has another {name}, so this one is kept as {id}", name=entry.id, id=name)
            warn(about_file(store.name, cause))
        return name

    _set_origins(store, learned)
    writer.put(progress_bar("adding", new, unit="files"), changes, place)
    _remember(store, {one.label for one in filed}, assignment)
    return changes


def keep_rows(
    store: Store, splitting: Splitting, encoding: Encoding, entries: Sequence[NewEntry], replace: bool
) -> Changes:
    """Add rows, or update them by id. Rows from a file of another name are updated only with `replace`."""
    writer, changes = StoreWriter(store, splitting, encoding), Changes()
    new, learned, clashes = [], {}, []
    with store.database.reading() as connection:
        for entry in entries:
            kept = _kept(connection, entry.id)
            if kept is None or not _is_same_row(entry, kept):
                new.append(entry)
                clashes += [kept] if kept and not replace and _would_erase(entry, kept) else []
                continue
            changes.unchanged.append(entry.id)
            if entry.origin.file and entry.origin.file != kept.file and (replace or not kept.file):
                learned[entry.id] = entry.origin
    if clashes:
        raise _clash(store, clashes)

    def place(connection: Connection, entry: NewEntry) -> str:
        if (kept := _kept(connection, entry.id)) and _would_erase(entry, kept):  # Added a moment ago.
            raise _clash(store, [kept])
        return entry.id

    _set_origins(store, learned)
    writer.put(progress_bar("adding", new, unit="texts"), changes, None if replace else place)
    return changes


def _kept(connection: Connection, name: str) -> Entry | None:
    rows = connection.execute(f"{SELECT_ENTRIES} WHERE id = ?", [name]).fetchall()
    return entry_from(rows[0]) if rows else None


def _free_id(connection: Connection, entry: NewEntry, spared: Container[str]) -> str:
    """An id is free too if another process has just kept this very document under it."""

    def is_free(name: str) -> bool:
        kept = _kept(connection, name)
        return kept is None or (
            name not in spared
            and (kept.text, Origin(None, kept.name, kept.label, kept.writer)) == (entry.text, entry.origin)
        )

    return next(filter(is_free, chain([entry.id], (f"{entry.id} ({number})" for number in count(2)))))


def _is_same_row(entry: NewEntry, kept: Entry) -> bool:
    return entry.text == kept.text and json.loads(entry.details) == kept.columns


def _would_erase(entry: NewEntry, kept: Entry) -> bool:
    """A stream has no name to show that it is the same file, so its row must have the same text."""
    file = entry.origin.file
    if file is None or kept.file is None:
        return False
    return file.casefold() != kept.file.casefold() if file else entry.text != kept.text


def _clash(store: Store, kept: Sequence[Entry]) -> ClashingIds:
    cause = Plural(
        "the id {ids} belongs to a row from {files}, which this would erase; "
        "give the new row another id, or ask to replace the old one",
        "the ids {ids} belong to rows from {files}, which this would erase; "
        "give the new rows other ids, or ask to replace the old ones",
        count=len(kept),
        ids=some_of([entry.id for entry in kept]),
        files=some_of(list(dict.fromkeys(entry.file for entry in kept))),
        setting="replace",
    )
    return ClashingIds(about_file(store.name, cause))


def _set_origins(store: Store, origins: dict[str, Origin]) -> None:
    if origins:
        with store.database.writer_lock(), store.database.writing() as connection:
            for name, origin in origins.items():
                set_origin(connection, name, origin)


def _remember(store: Store, labels: Iterable[str], assignment: Sequence[Document]) -> None:
    if entries := [entry_of(document, label) for label in labels for document in assignment]:
        with store.database.writer_lock(), store.database.writing() as connection:
            connection.executemany(
                "INSERT INTO assignments SELECT :label, :name, :details, :text "
                "WHERE NOT EXISTS (SELECT 1 FROM assignments WHERE label = :label AND text = :text)",
                [entry._asdict() | entry.origin._asdict() for entry in entries],
            )
