"""Changing a collection, in batches that each commit a text together with its n-grams and vector."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np

from paraphrase.errors import about_file, warn
from paraphrase.messages import Message
from paraphrase.progress import progress_bar
from paraphrase.search.retrieval.encoding import Embedding, Encoding
from paraphrase.search.retrieval.ngrams import Hashes
from paraphrase.search.store import inverted_index
from paraphrase.search.store.database import NotWritable, set_setting, setting
from paraphrase.search.store.entries import Changes, Kind, NewEntry, Origin, now
from paraphrase.search.store.erasing import SLACK, delete_unused_texts, tidy, unlink
from paraphrase.search.store.store import Store, digest_of

# A kill loses at most one batch: this many texts, or fewer long ones.
_TEXTS_A_BATCH, _CHARACTERS_A_BATCH = 2_000, 400_000
# The share of vectors that the index file may lack during a long addition.
_SLACK_MEANWHILE = 0.2
_ENTRIES_SPLIT_AT_ONCE = 100

_Encoded = dict[str, tuple[Hashes, Embedding | None]]
_Batch = Sequence[tuple[NewEntry, Sequence[str]]]
# The id to write an entry under. It is asked within the transaction, where no other writer can take the id.
Placing = Callable[[Connection, NewEntry], str]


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

    def put(self, entries: Iterable[NewEntry], changes: Changes, place: Placing | None = None) -> None:
        """Add or replace by id, and note each id in `changes` once it is on the disk."""
        self.catch_up()
        for batch in self._batches(entries):
            encoded = self._encode_unknown(_texts_of(batch))
            with self._database.writer_lock():
                for name, was_there in self._commit(batch, encoded, now(), place):
                    (changes.replaced if was_there else changes.added).append(name)
        with self._database.writer_lock():
            tidy(self._store)

    def catch_up(self) -> None:
        """Split and encode again, from the kept text, whatever other rules or another encoder left."""
        with self._database.reading() as connection:
            lacks_vectors = bool(self._unencoded(connection, 1))
            if not lacks_vectors and not self._badly_split(connection, 1):
                return
        try:
            with self._database.writer_lock(), self._database.writing():
                pass
        except NotWritable:
            if lacks_vectors:
                raise
            return  # The old sentences lead to the same documents, which a scan splits for itself.
        cause = Message(
            "some of the collection was indexed with another model or release, "
            "and is indexed again; this happens once"
        )
        warn(about_file(self._store.name, cause))
        with progress_bar("indexing", unit="texts") as bar:
            while True:
                with self._database.writer_lock():
                    done = self._encode_next_batch() or self._split_next_batch()
                    tidy(self._store, _SLACK_MEANWHILE if done else SLACK)
                if not done:
                    return
                bar.update(done)

    @contextmanager
    def indexing(
        self, texts: Sequence[str], encoded: _Encoded | None = None
    ) -> Iterator[tuple[Connection, dict[str, int]]]:
        """A transaction in which each of the texts has its key. The caller holds the writer's lock."""
        # Before the lock was taken, another writer may have added or removed some of the texts.
        self._store.require(self._splitting.kind)
        while self._encode_next_batch():
            pass
        encoded = encoded or {}
        encoded = encoded | self._encode_unknown([text for text in texts if text not in encoded])
        keys = self._store.keys_of(set(texts))
        with self._database.writing() as connection:
            keys |= self._insert_texts(
                connection, {text: encoded[text] for text in encoded if text not in keys}
            )
            yield connection, keys
        tidy(self._store, _SLACK_MEANWHILE)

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

    def _encode_unknown(self, texts: Sequence[str]) -> _Encoded:
        known = self._store.keys_of(set(texts))
        new = [text for text in dict.fromkeys(texts) if text not in known]
        embeddings = self._embeddings(new) if self._encoder else [None] * len(new)
        return dict(zip(new, zip(self._encoding.ngrams(new), embeddings, strict=True), strict=True))

    def _embeddings(self, texts: Sequence[str]) -> list[Embedding]:
        """A document's sentence has no token signs: only the ranking of best matches reads them."""
        if self._splitting.kind == "texts":
            return list(self._encoding.embeddings(texts))
        return [Embedding(vector, np.zeros(0, np.uint8)) for vector in self._encoding.sentence_vectors(texts)]

    def _commit(
        self, batch: _Batch, encoded: _Encoded, time: str | None, place: Placing | None = None
    ) -> list[tuple[str, bool]]:
        """Each id, and whether it was there before. With no `time`, the entries keep theirs."""
        written, unlinked = [], set()
        with self.indexing(_texts_of(batch), encoded) as (connection, keys):
            for entry, texts in batch:
                name = place(connection, entry) if place else entry.id
                number, was_there = self._write_entry(connection, entry._replace(id=name), time)
                set_origin(connection, name, entry.origin)
                written.append((name, was_there))
                unlinked |= unlink(connection, number) if was_there else set()
                connection.executemany(
                    "INSERT OR IGNORE INTO occurrences VALUES (?, ?)",
                    [(keys[text], number) for text in texts],
                )
            delete_unused_texts(connection, unlinked)
            set_setting(connection, "kind", self._splitting.kind)
            if self._splitting.kind == "texts":
                names = (name for entry, _ in batch for name in json.loads(entry.details))
                set_setting(
                    connection, "columns", list(dict.fromkeys([*setting(connection, "columns", []), *names]))
                )
        return written

    def _write_entry(self, connection: Connection, entry: NewEntry, time: str | None) -> tuple[int, bool]:
        """Its number, and whether it replaced one."""
        values = [time, self._splitting.version, entry.details, entry.text, entry.id]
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
        connection.executemany(
            "INSERT INTO vectors VALUES (?, ?, ?, ?)",
            [
                (self._encoder, key, one.vector.astype("<f4").tobytes(), one.signs.tobytes())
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
            embeddings = dict(zip(texts, self._embeddings(list(texts.values())), strict=True))
            with self._database.writing() as connection:
                self._insert_vectors(connection, embeddings)
        return len(texts)

    def _split_next_batch(self) -> int:
        """Returns how many texts the entries were split into, and at least 1 if there were any entries."""
        with self._database.reading() as connection:
            batch = next(self._batches(self._badly_split(connection, _ENTRIES_SPLIT_AT_ONCE)), [])
        if batch:
            self._commit(batch, {}, None)
        return sum(max(len(texts), 1) for _, texts in batch)


def set_origin(connection: Connection, name: str, origin: Origin) -> None:
    """An entry that comes from no file keeps the origin that it has."""
    if origin.file or origin.name:
        query = "REPLACE INTO origins SELECT number, ?, ?, ?, ? FROM entries WHERE id = ?"
        connection.execute(query, [*origin, name])


def _texts_of(batch: _Batch) -> list[str]:
    return [text for _, texts in batch for text in texts]
