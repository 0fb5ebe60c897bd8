"""Changing a collection, in batches that each commit a text together with its n-grams and vector."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Connection

import numpy as np

from paraphrase.errors import ParaphraseError, file_error, warn
from paraphrase.progress import progress_bar
from paraphrase.search.retrieval.encoding import Embedding, Encoding
from paraphrase.search.retrieval.ngrams import Hashes
from paraphrase.search.store import inverted_index
from paraphrase.search.store.database import among, set_setting, setting
from paraphrase.search.store.entries import Changes, Kind, NewEntry
from paraphrase.search.store.store import Store, digest_of

# A kill loses at most one batch: this many texts, or fewer long ones.
_TEXTS_A_BATCH, _CHARACTERS_A_BATCH = 2_000, 400_000
# The share of vectors that the index file may lack: during a long addition, and after any.
_SLACK_MEANWHILE, _SLACK = 0.2, 0.01
_ENTRIES_SPLIT_AT_ONCE = 100
_IDS_SHOWN = 5

_Encoded = dict[str, tuple[Hashes, Embedding | None]]


@dataclass(frozen=True)
class Splitting:
    """How an entry is cut into the normalised texts that are searched. Other rules need another version."""

    kind: Kind
    version: int
    split: Callable[[NewEntry], Sequence[str]]


class StoreWriter:
    """Encoding, the slow part, is done outside the writer's lock, so two additions take turns by batch."""

    def __init__(self, store: Store, splitting: Splitting, encoding: Encoding) -> None:
        store.require(splitting.kind)
        self._store, self._database = store, store.database
        self._splitting, self._encoding, self._encoder = splitting, encoding, encoding.encoder_name

    def put(self, entries: Iterable[NewEntry], changes: Changes) -> None:
        """Add or replace by id, and note each id in `changes` once it is on the disk."""
        self.catch_up()
        for batch in self._batches(self._differing(entries, changes)):
            encoded = self._encode_unknown(batch)
            with self._database.writer_lock():
                replaced = self._commit(batch, encoded, is_new_content=True)
            for entry, _ in batch:
                (changes.replaced if entry.id in replaced else changes.added).append(entry.id)
        with self._database.writer_lock():
            _tidy(self._store)

    def catch_up(self) -> None:
        """Split and encode again, from the kept text, whatever other rules or another encoder left."""
        with self._database.reading() as connection:
            if not self._badly_split(connection, 1) and not self._unencoded(connection, 1):
                return
        warn(
            f"{self._store.folder}: some of the collection was indexed with another model or release, "
            "and is indexed again; this happens once"
        )
        with progress_bar("indexing", unit="texts") as bar:
            while True:
                with self._database.writer_lock():
                    done = self._encode_next_batch() or self._split_next_batch()
                    _tidy(self._store, _SLACK_MEANWHILE if done else _SLACK)
                if not done:
                    return
                bar.update(done)

    def _differing(self, entries: Iterable[NewEntry], changes: Changes) -> Iterator[NewEntry]:
        query = "SELECT text, details FROM entries WHERE id = ?"
        with self._database.reading() as connection:
            for entry in entries:
                kept = connection.execute(query, [entry.id]).fetchall()
                if kept and kept[0][0] == entry.text and json.loads(kept[0][1]) == json.loads(entry.details):
                    changes.unchanged.append(entry.id)
                else:
                    yield entry

    def _batches(self, entries: Iterable[NewEntry]) -> Iterator[list[tuple[NewEntry, Sequence[str]]]]:
        batch, count, characters = [], 0, 0
        for entry in entries:
            texts = self._splitting.split(entry)
            batch.append((entry, texts))
            count, characters = count + max(len(texts), 1), characters + len(entry.text)
            if count >= _TEXTS_A_BATCH or characters >= _CHARACTERS_A_BATCH:
                yield batch
                batch, count, characters = [], 0, 0
        if batch:
            yield batch

    def _encode_unknown(
        self, batch: Sequence[tuple[NewEntry, Sequence[str]]], done: Iterable[str] = ()
    ) -> _Encoded:
        texts = dict.fromkeys(text for _, texts in batch for text in texts)
        for text in done:
            texts.pop(text, None)
        known = self._store.keys_of(texts)
        new = [text for text in texts if text not in known]
        embeddings = list(self._encoding.embeddings(new)) if self._encoder else [None] * len(new)
        return dict(zip(new, zip(self._encoding.ngrams(new), embeddings, strict=True), strict=True))

    def _commit(
        self, batch: Sequence[tuple[NewEntry, Sequence[str]]], encoded: _Encoded, is_new_content: bool
    ) -> set[str]:
        """Returns the ids that were there before. The caller holds the writer's lock."""
        # Before the lock was taken, another writer may have added or removed some of the texts.
        self._store.require(self._splitting.kind)
        while self._encode_next_batch():
            pass
        encoded = encoded | self._encode_unknown(batch, encoded)
        keys = self._store.keys_of({text for _, texts in batch for text in texts})
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if is_new_content else None
        replaced, unlinked = set(), set()
        with self._database.writing() as connection:
            keys |= self._insert_texts(
                connection, {text: encoded[text] for text in encoded if text not in keys}
            )
            for entry, texts in batch:
                number, was_there = self._write_entry(connection, entry, now)
                if was_there:
                    replaced.add(entry.id)
                    unlinked |= _unlink(connection, number)
                connection.executemany(
                    "INSERT OR IGNORE INTO occurrences VALUES (?, ?)",
                    [(keys[text], number) for text in texts],
                )
            _delete_unused_texts(connection, unlinked)
            set_setting(connection, "kind", self._splitting.kind)
            if self._splitting.kind == "texts":
                names = (name for entry, _ in batch for name in json.loads(entry.details))
                set_setting(
                    connection, "columns", list(dict.fromkeys([*setting(connection, "columns", []), *names]))
                )
        _tidy(self._store, _SLACK_MEANWHILE)
        return replaced

    def _write_entry(self, connection: Connection, entry: NewEntry, now: str | None) -> tuple[int, bool]:
        """Its number, and whether it replaced one."""
        values = [now, self._splitting.version, entry.details, entry.text, entry.id]
        if row := connection.execute("SELECT number FROM entries WHERE id = ?", [entry.id]).fetchone():
            change = "added = coalesce(?, added), splitting = ?, details = ?, text = ?"
            connection.execute(f"UPDATE entries SET {change} WHERE id = ?", values)
            return row[0], True
        insert = "INSERT INTO entries (added, splitting, details, text, id) VALUES (?, ?, ?, ?, ?)"
        return connection.execute(insert, values).lastrowid or 0, False

    def _insert_texts(self, connection: Connection, encoded: _Encoded) -> dict[str, int]:
        keys = {}
        for text, (ngrams, _) in encoded.items():
            values = [digest_of(text), ngrams.astype("<u4").tobytes(), text]
            keys[text] = connection.execute("INSERT INTO texts VALUES (NULL, ?, ?, ?)", values).lastrowid or 0
        inverted_index.add(connection, [(keys[text], text, ngrams) for text, (ngrams, _) in encoded.items()])
        self._insert_vectors(connection, {keys[text]: one for text, (_, one) in encoded.items() if one})
        return keys

    def _insert_vectors(self, connection: Connection, embeddings: dict[int, Embedding]) -> None:
        if embeddings:
            connection.execute("INSERT OR IGNORE INTO indexes (encoder) VALUES (?)", [self._encoder])
        has_signs = self._splitting.kind == "texts"  # Only the ranking of best matches reads them.
        connection.executemany(
            "INSERT INTO vectors VALUES (?, ?, ?, ?)",
            [
                (
                    self._encoder,
                    key,
                    one.vector.astype("<f4").tobytes(),
                    one.signs.tobytes() if has_signs else b"",
                )
                for key, one in embeddings.items()
            ],
        )

    def _unencoded(self, connection: Connection, count: int) -> list[tuple[int, str]]:
        last = "SELECT coalesce(max(key), 0) FROM vectors WHERE encoder = ?"
        query = f"SELECT key, text FROM texts WHERE key > ({last}) ORDER BY key LIMIT ?"
        return connection.execute(query, [self._encoder, count]).fetchall() if self._encoder else []

    def _badly_split(self, connection: Connection, count: int) -> list[NewEntry]:
        query = (
            "SELECT id, text, details FROM entries WHERE splitting < :now OR splitting > :now LIMIT :count"
        )
        rows = connection.execute(query, {"now": self._splitting.version, "count": count}).fetchall()
        return [NewEntry(*row) for row in rows]

    def _encode_next_batch(self) -> int:
        """Returns how many texts it encoded."""
        with self._database.reading() as connection:
            texts = dict(self._unencoded(connection, _TEXTS_A_BATCH))
        if texts:
            embeddings = dict(zip(texts, self._encoding.embeddings(list(texts.values())), strict=True))
            with self._database.writing() as connection:
                self._insert_vectors(connection, embeddings)
        return len(texts)

    def _split_next_batch(self) -> int:
        """Returns how many texts the entries were split into, and at least 1 if there were any entries."""
        with self._database.reading() as connection:
            batch = next(self._batches(self._badly_split(connection, _ENTRIES_SPLIT_AT_ONCE)), [])
        if batch:
            self._commit(batch, {}, is_new_content=False)
        return sum(max(len(texts), 1) for _, texts in batch)


def remove(store: Store, ids: Iterable[str]) -> None:
    """All of them, or none if one is not there."""
    database = store.database
    with database.writer_lock():
        with database.writing() as connection:
            query = "SELECT number FROM entries WHERE id = ?"
            rows = {name: connection.execute(query, [name]).fetchone() for name in ids}
            if missing := [repr(name) for name, row in rows.items() if row is None]:
                more = f" and {len(missing) - _IDS_SHOWN:,} more" * (len(missing) > _IDS_SHOWN)
                raise file_error(
                    store.folder,
                    f"does not hold {', '.join(missing[:_IDS_SHOWN])}{more}; nothing was removed",
                )
            unlinked = {key for (number,) in rows.values() for key in _unlink(connection, number)}
            connection.executemany("DELETE FROM entries WHERE number = ?", rows.values())
            _delete_unused_texts(connection, unlinked)
            if rows:
                set_setting(connection, "needs_vacuum", True)
        _tidy(store)


def _unlink(connection: Connection, number: int) -> set[int]:
    keys = {key for (key,) in connection.execute("SELECT key FROM occurrences WHERE entry = ?", [number])}
    connection.execute("DELETE FROM occurrences WHERE entry = ?", [number])
    return keys


def _delete_unused_texts(connection: Connection, keys: set[int]) -> None:
    unused = connection.execute(
        "SELECT key, ngrams FROM texts WHERE key IN (SELECT value FROM json_each(?)) "
        "AND NOT EXISTS (SELECT 1 FROM occurrences WHERE occurrences.key = texts.key)",
        [among(keys)],
    ).fetchall()
    if not unused:
        return
    inverted_index.remove(connection, [(key, np.frombuffer(ngrams, "<u4")) for key, ngrams in unused])
    gone = [[key] for key, _ in unused]
    connection.executemany("DELETE FROM texts WHERE key = ?", gone)
    connection.executemany(
        "DELETE FROM vectors WHERE encoder IN (SELECT encoder FROM indexes) AND key = ?", gone
    )
    connection.execute("UPDATE indexes SET is_stale = 1")


def _tidy(store: Store, slack: float = _SLACK) -> None:
    """Bring the index files up to date, and finish any removal. The caller holds the writer's lock."""
    with store.database.reading() as connection:
        encoders = [name for (name,) in connection.execute("SELECT encoder FROM indexes")]
        needs_vacuum = setting(connection, "needs_vacuum")
    for encoder in encoders:
        store.vector_index(encoder).update(slack)
    if not needs_vacuum:
        return
    # `secure_delete` zeroes a deleted row, but not the old copies that rebalancing left in other pages.
    try:
        with store.database.reading() as connection:
            connection.execute("VACUUM")
            set_setting(connection, "needs_vacuum", False)
    except ParaphraseError as error:
        warn(f"{error}. Traces of removed text may stay in the file until the next change that has room")
