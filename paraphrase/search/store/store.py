"""Reading a collection: its entries, and the kept texts nearest to a query."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Protocol, runtime_checkable

import numpy as np

from paraphrase.encoders.transformer import Array
from paraphrase.errors import file_error
from paraphrase.messages import Message
from paraphrase.search.retrieval.candidates import Candidates, EncodedTexts, padding
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.ngrams import weighted
from paraphrase.search.store import inverted_index
from paraphrase.search.store.database import Database, among, setting
from paraphrase.search.store.entries import SELECT_ENTRIES, Entry, Kind, entry_from, folded
from paraphrase.search.store.vector_index import VectorIndex

_ENTRIES_AT_ONCE = 200
_OTHER_KIND = {
    "texts": Message("this collection holds texts, such as an FAQ; documents need one of their own"),
    "documents": Message("this collection holds documents, such as essays; texts need one of their own"),
}


@dataclass(frozen=True)
class Neighbours:
    """`encoded` has the queries, and after them the kept texts that `found` pairs them with."""

    encoded: EncodedTexts
    found: Candidates
    keys: dict[int, int]  # By position in `encoded`.
    query_tokens: dict[int, Array]


class Store:
    """Safe to share between threads. `StoreWriter` changes it."""

    def __init__(self, folder: str | Path, create: bool = False) -> None:
        self.folder = Path(folder)
        self.database = Database(self.folder, create)
        self._indexes: dict[str, VectorIndex] = {}

    @property
    def kind(self) -> Kind | None:
        """None while it is empty."""
        with self.database.reading() as connection:
            kind: Kind | None = setting(connection, "kind")
            return kind if connection.execute("SELECT 1 FROM entries LIMIT 1").fetchone() else None

    def require(self, kind: Kind) -> None:
        if (held := self.kind) and held != kind:
            raise file_error(self.folder, _OTHER_KIND[held])

    @property
    def column_names(self) -> list[str]:
        with self.database.reading() as connection:
            return list(setting(connection, "columns", []))

    def __len__(self) -> int:
        with self.database.reading() as connection:
            return int(connection.execute("SELECT count(*) FROM entries").fetchone()[0])

    def __iter__(self) -> Iterator[Entry]:
        last = 0
        while page := self._entries("number > ? ORDER BY number LIMIT ?", last, _ENTRIES_AT_ONCE):
            yield from page
            last = page[-1].row + 1

    def entry(self, name: str) -> Entry | None:
        return next(iter(self._entries("id = ?", name)), None)

    def entries_from(self, name: str) -> list[Entry]:
        """Those whose id is `name`, or starts with it and a space."""
        return self._entries("id >= ? AND id < ? ORDER BY id", name, f"{name}!")

    def search(self, words: str, offset: int, limit: int) -> list[Entry]:
        """Those that have each of the words in their id, writer or text, or in a text's columns."""
        wanted, has_columns = folded(words).split(), self.kind == "texts"

        def has_words(entry: Entry) -> bool:
            cells = [cell for cell in entry.columns.values() if has_columns and cell is not None]
            whole = folded(" ".join([entry.id, entry.writer, entry.text, *map(str, cells)]))
            return all(word in whole for word in wanted)

        if not wanted:
            return self._entries("TRUE ORDER BY number LIMIT ? OFFSET ?", limit, offset)
        return list(islice(filter(has_words, self), offset, offset + limit))

    def entries_at(self, rows: Iterable[int]) -> dict[int, Entry]:
        found = self._entries("number IN (SELECT value FROM json_each(?))", among(row + 1 for row in rows))
        return {entry.row: entry for entry in found}

    def rows_holding(self, keys: Iterable[int], count: int) -> dict[int, list[int]]:
        """For each key, the first `count` entries that hold its text."""
        query = "SELECT entry - 1 FROM occurrences WHERE key = ? ORDER BY entry LIMIT ?"
        with self.database.reading() as connection:
            return {key: [row for (row,) in connection.execute(query, [key, count])] for key in keys}

    def keys_of(self, texts: Iterable[str]) -> dict[str, int]:
        query = "SELECT key FROM texts WHERE digest = ?"
        with self.database.reading() as connection:
            return {text: key for text in texts for (key,) in connection.execute(query, [digest_of(text)])}

    def vectors_of(self, texts: Iterable[str], encoder: str) -> dict[str, Array]:
        query = "SELECT vector FROM texts JOIN vectors USING (key) WHERE digest = ? AND encoder = ?"
        with self.database.reading() as connection:
            return {
                text: np.frombuffer(vector, "<f4")
                for text in texts
                for (vector,) in connection.execute(query, [digest_of(text), encoder])
            }

    def vector_index(self, encoder: str) -> VectorIndex:
        return self._indexes.setdefault(encoder, VectorIndex(self.database, encoder))

    def neighbours(self, queries: Sequence[str], encoding: Encoding, count: int) -> Neighbours:
        """For each normalised query, any copy of it, and its `count` nearest by n-grams and by vectors."""
        encoder = encoding.encoder_name
        embeddings = list(encoding.embeddings(queries, are_queries=True)) if encoder else []
        pairs = self._fetch(queries, encoder, np.array([one.vector for one in embeddings]), count)
        texts, ngrams = list(queries), list(encoding.ngrams(queries))
        vectors, signs = [one.vector for one in embeddings], [one.signs for one in embeddings]
        places: dict[int, int] = {}
        with self.database.reading() as connection:
            for key, text, hashes, vector, token_signs in connection.execute(
                "SELECT texts.key, text, ngrams, vector, signs FROM texts "
                "LEFT JOIN vectors ON encoder = ? AND vectors.key = texts.key "
                "WHERE texts.key IN (SELECT value FROM json_each(?)) ORDER BY texts.key",
                [encoder, among({key for _, key in pairs})],
            ).fetchall():
                if encoder and vector is None:  # Added just now, with another model.
                    continue
                places[key] = len(texts)
                texts.append(text)
                ngrams.append(np.frombuffer(hashes, "<u4"))
                if encoder:
                    vectors.append(np.frombuffer(vector, "<f4"))
                    signs.append(np.frombuffer(token_signs, np.uint8))
            weights = weighted(ngrams, partial(inverted_index.idf, connection))
        encoded = EncodedTexts(texts, weights, np.array(vectors) if encoder else None, signs)
        placed = np.array([(query, places[key]) for query, key in pairs if key in places], np.int64)
        return Neighbours(
            encoded,
            encoded.ranked(*placed.reshape(-1, 2).T),
            {place: key for key, place in places.items()},
            {query: one.tokens for query, one in enumerate(embeddings) if one.tokens is not None},
        )

    def _fetch(
        self, queries: Sequence[str], encoder: str | None, vectors: Array, count: int
    ) -> list[tuple[int, int]]:
        """Pairs of a query's position and a key."""
        with self.database.reading() as connection:
            pairs = [
                (place, key)
                for place, query in enumerate(queries)
                for key in inverted_index.sharing_most(connection, query, count)
            ]
            if not encoder:
                first = [
                    key
                    for (key,) in connection.execute("SELECT key FROM texts ORDER BY key LIMIT ?", [count])
                ]
                short, places = padding(
                    np.array([place for place, _ in pairs], np.int64), len(queries), len(first)
                )
                pairs += [
                    (query, first[place])
                    for query, place in zip(short.tolist(), places.tolist(), strict=True)
                ]
        if encoder:
            nearest = self.vector_index(encoder).nearest(vectors, count)
            pairs += [(place, key) for place, keys in enumerate(nearest) for key in keys]
        copies = self.keys_of(queries)
        return pairs + [(place, copies[query]) for place, query in enumerate(queries) if query in copies]

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        with self.database.reading() as connection:
            rows = connection.execute(f"{SELECT_ENTRIES} WHERE {condition}", values)
            return [entry_from(row) for row in rows.fetchall()]


@runtime_checkable
class HasStore(Protocol):
    """How `find` and `scan` know a `Collection`, which is built on both."""

    store: Store


def digest_of(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=16).digest()
