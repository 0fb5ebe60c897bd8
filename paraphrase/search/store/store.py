"""Reading a collection: its entries, and the kept texts nearest to a query."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar, cast, runtime_checkable

import numpy as np

from paraphrase.encoders.transformer import Array
from paraphrase.errors import file_error
from paraphrase.messages import Message
from paraphrase.search.retrieval.candidates import Candidates, EncodedTexts, padding
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.ngrams import Hashes, weighted
from paraphrase.search.retrieval.token_similarity import Signs
from paraphrase.search.store import inverted_index
from paraphrase.search.store.database import Database, among, set_setting, setting
from paraphrase.search.store.entries import SELECT_ENTRIES, Entry, Kind, entry_from, folded
from paraphrase.search.store.vector_index import VectorIndex

T = TypeVar("T")

_ENTRIES_AT_ONCE = 200
_OTHER_KIND = {
    "texts": Message("this collection holds texts, such as an FAQ; documents need one of their own"),
    "documents": Message("this collection holds documents, such as essays; texts need one of their own"),
}


@dataclass(frozen=True)
class Neighbours:
    """`encoded` has the queries, and after them the kept texts that `found` pairs them with.

    `paired` gives the same queries with other texts, from pairs of a query's position and a key.
    """

    encoded: EncodedTexts
    found: Candidates
    keys: dict[int, int]  # By position in `encoded`.
    query_tokens: dict[int, Array]
    paired: Callable[[list[tuple[int, int]]], "Neighbours"] | None = None


class KeptText(NamedTuple):
    key: int
    text: str
    ngrams: Hashes
    vector: Array
    signs: Signs


class Store:
    """Safe to share between threads. `StoreWriter` changes it. `name` is what messages call it."""

    def __init__(self, folder: str | Path, create: bool = False, name: str | None = None) -> None:
        self.folder = Path(folder)
        self.name = name or str(self.folder)
        self.database = Database(self.folder, create, self.name)
        self._derived: dict[str, tuple[object, Any]] = {}
        self._indexes: dict[str, VectorIndex] = {}

    @property
    def kind(self) -> Kind | None:
        """None while it is empty."""
        with self.database.reading() as connection:
            kind: Kind | None = setting(connection, "kind")
            return kind if connection.execute("SELECT 1 FROM entries LIMIT 1").fetchone() else None

    def require(self, kind: Kind) -> None:
        if (held := self.kind) and held != kind:
            raise file_error(self.name, _OTHER_KIND[held])

    @property
    def column_names(self) -> list[str]:
        return list(self.setting("columns", []))

    def setting(self, name: str, default: Any = None) -> Any:
        with self.database.reading() as connection:
            return setting(connection, name, default)

    def change_settings(self, **values: object) -> None:
        with self.database.writer_lock(), self.database.writing() as connection:
            for name, value in values.items():
                set_setting(connection, name, value)

    def derived(self, name: str, build: Callable[[], T]) -> T:
        """What `build` works out from the collection. It is remembered until any process changes that."""
        revision, (built_at, value) = self.database.revision, self._derived.get(name, (None, None))
        if built_at != revision:
            value = build()
            self._derived[name] = revision, value
        return cast(T, value)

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
        digests = {digest_of(text): text for text in texts}
        return {digests[digest]: key for digest, key in self.keys_by_digest(digests).items()}

    def keys_by_digest(self, digests: Iterable[bytes]) -> dict[bytes, int]:
        query = "SELECT key FROM texts WHERE digest = ?"
        with self.database.reading() as connection:
            return {digest: key for digest in digests for (key,) in connection.execute(query, [digest])}

    def texts_at(self, keys: Iterable[int], encoder: str | None) -> list[KeptText]:
        """In the order of their keys, without any that was added just now with another model."""
        with self.database.reading() as connection:
            rows = connection.execute(
                "SELECT texts.key, text, ngrams, coalesce(vector, x''), coalesce(signs, x'') FROM texts "
                "LEFT JOIN vectors ON encoder = ? AND vectors.key = texts.key "
                "WHERE texts.key IN (SELECT value FROM json_each(?)) ORDER BY texts.key",
                [encoder, among(keys)],
            ).fetchall()
        return [
            KeptText(
                key,
                text,
                np.frombuffer(ngrams, "<u4"),
                np.frombuffer(vector, "<f4"),
                np.frombuffer(signs, np.uint8),
            )
            for key, text, ngrams, vector, signs in rows
            if vector or not encoder
        ]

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

    def neighbours(
        self, queries: Sequence[str], encoding: Encoding, count: int, with_tokens: bool = False
    ) -> Neighbours:
        """For each normalised query, any copy of it, and its `count` nearest by n-grams and by vectors."""
        vectors, tokens = None, {}
        if encoding.encoder and with_tokens:
            embeddings = list(encoding.embeddings(queries, are_queries=True))
            vectors = np.array([one.vector for one in embeddings])
            tokens = {query: one.tokens for query, one in enumerate(embeddings) if one.tokens is not None}
        elif encoding.encoder:
            vectors = encoding.sentence_vectors(queries)
        pairs = self._fetch(queries, encoding.encoder_name, vectors, count)
        return self._paired(queries, encoding, vectors, tokens, pairs)

    def _paired(
        self,
        queries: Sequence[str],
        encoding: Encoding,
        vectors: Array | None,
        tokens: dict[int, Array],
        pairs: list[tuple[int, int]],
    ) -> Neighbours:
        kept = self.texts_at({key for _, key in pairs}, encoding.encoder_name)
        places = {one.key: place for place, one in enumerate(kept, len(queries))}
        with self.database.reading() as connection:
            ngrams = [*encoding.ngrams(queries), *(one.ngrams for one in kept)]
            weights = weighted(ngrams, partial(inverted_index.idf, connection))
        encoded = EncodedTexts(
            [*queries, *(one.text for one in kept)],
            weights,
            None if vectors is None else np.vstack([vectors, *(one.vector for one in kept)]),
            [*[np.zeros(0, np.uint8)] * len(queries), *(one.signs for one in kept)],
        )
        placed = np.array([(query, places[key]) for query, key in pairs if key in places], np.int64)
        return Neighbours(
            encoded,
            encoded.ranked(*placed.reshape(-1, 2).T),
            {place: key for key, place in places.items()},
            tokens,
            partial(self._paired, queries, encoding, vectors, tokens),
        )

    def _fetch(
        self, queries: Sequence[str], encoder: str | None, vectors: Array | None, count: int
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
        if encoder and vectors is not None:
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
