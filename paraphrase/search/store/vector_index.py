"""One encoder's nearest-neighbour index over a collection's vectors.

The database has the vectors; the faiss file only makes searching them fast. It is named by its checksum, and
written before the database points to it, so a kill at any moment leaves a whole one. Vectors that are newer
than the file are searched exactly, which spares a small addition from rewriting it.
"""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import suppress
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from paraphrase.encoders.transformer import Array
from paraphrase.errors import ParaphraseError, about_file, warn
from paraphrase.messages import Message
from paraphrase.search.retrieval.vectors import MOST_IN_A_FLAT_INDEX, empty_index, load_faiss, search_index
from paraphrase.search.store.database import Database, among
from paraphrase.storage import replacing
from paraphrase.text.ragged import Ids

_VECTORS_AT_ONCE = 5_000


class _State(NamedTuple):
    file: str | None = None
    last_key: int = 0
    size: int = 0
    trained_on: int = 0
    is_stale: bool = False


class VectorIndex:
    def __init__(self, database: Database, encoder: str) -> None:
        self._database, self._encoder = database, encoder
        self._loading = Lock()
        # Threads search it side by side, so it is replaced and never changed.
        self._loaded: tuple[str | None, Any] = (None, None)

    def nearest(self, queries: Array, count: int) -> list[list[int]]:
        """For each query, the keys of up to `count` vectors. Some may have been removed just now."""
        faiss = load_faiss()
        index, last_key = self._searchable()
        found = [] if index is None else [search_index(index, queries, count)]
        for keys, vectors in self._blocks(last_key):
            cosines, places = faiss.knn(queries, vectors, min(count, len(keys)), faiss.METRIC_INNER_PRODUCT)
            found = [_best([*found, (cosines, keys[places])], count)]
        return [row[row >= 0].tolist() for row in found[0][1]] if found else [[] for _ in queries]

    def update(self, slack: float) -> None:
        """Rewrite the file, unless the vectors that it lacks are within this share of those that it has.

        The caller holds the writer's lock.
        """
        state = self._state()
        with self._database.reading() as connection:
            query = "SELECT count(*) FROM vectors WHERE encoder = ? AND key > ?"
            (lacking,) = connection.execute(query, [self._encoder, state.last_key]).fetchone()
        if state.is_stale or lacking > slack * state.size:
            self._rewrite(state, self._read(state.file))

    def _searchable(self) -> tuple[Any, int]:
        """The index or None, and the last key that it covers."""
        with self._loading:
            state = self._state()
            if state.file != self._loaded[0]:
                index = self._read(state.file)
                if index is None and state.file is not None:
                    state, index = self._repaired(state)
                self._loaded = state.file, index
            index = self._loaded[1]
            return index, 0 if index is None else state.last_key

    def _repaired(self, state: _State) -> tuple[_State, Any]:
        try:
            with self._database.writer_lock():
                state = self._state()  # A writer may have only replaced the file.
                if state.file is not None and self._read(state.file) is None:
                    cause = Message("the search index is damaged, and is built again")
                    warn(about_file(self._database.name, cause))
                    self._rewrite(state, None)
                    state = self._state()
                return state, self._read(state.file)
        except ParaphraseError as error:
            state = self._state()
            if (index := self._read(state.file)) is None:
                warn(
                    Message(
                        "{cause}, so its damaged search index is not built again; searching is slower",
                        cause=error.message,
                    )
                )
            return state, index

    def _rewrite(self, state: _State, index: Any) -> None:
        """If the disk is full, searching goes on more slowly, and the next change tries again."""
        is_worth_keeping = index is not None and not state.is_stale
        try:
            state = self._extended(state, index)
        except OSError as error:
            cause = Message("the search index cannot be saved ({reason})", reason=error.strerror)
            warn(about_file(self._database.name, cause))
            if is_worth_keeping:
                return
            state = _State()
        with self._database.writing() as connection:
            connection.execute("REPLACE INTO indexes VALUES (?, ?, ?, ?, ?, ?)", [self._encoder, *state])
        for path in self._database.path.glob(f"*index-{self._encoder}-*"):
            if path.is_dir():  # The draft of a killed writer.
                shutil.rmtree(path, ignore_errors=True)
            elif path.name != state.file:
                with suppress(OSError):  # On Windows, a reader may have it open.
                    path.unlink()

    def _extended(self, state: _State, index: Any) -> _State:
        """Write a file that has every vector, starting from `index` if its cells still suit their number."""
        faiss = load_faiss()
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT key FROM vectors WHERE encoder = ? ORDER BY key", [self._encoder]
            )
            keys = np.fromiter((key for (key,) in rows), np.int64)
        if not len(keys):
            return _State()
        if index is None or len(keys) > max(2 * state.trained_on, MOST_IN_A_FLAT_INDEX):
            index = empty_index(keys, self._vectors_at)
            state = _State(trained_on=len(keys) if hasattr(index, "nprobe") else 0)
        elif state.is_stale:
            live = faiss.IDSelectorBatch(keys)
            index.remove_ids(faiss.IDSelectorNot(live))
        for block, vectors in self._blocks(state.last_key):
            index.add_with_ids(vectors, block)
        data = faiss.serialize_index(index)
        name = self._file_name(hashlib.sha256(data).hexdigest())
        with replacing(self._database.path / name) as draft:
            draft.write_bytes(data)
        return _State(name, int(keys[-1]), len(keys), state.trained_on)

    def _vectors_at(self, keys: Ids) -> Array:
        query = "SELECT vector FROM vectors WHERE encoder = ? AND key IN (SELECT value FROM json_each(?))"
        with self._database.reading() as connection:
            return _matrix(
                [row[0] for row in connection.execute(query, [self._encoder, among(keys.tolist())])]
            )

    def _read(self, name: str | None) -> Any:
        """None for a missing or damaged file. The checksum comes first: faiss trusts what it reads."""
        faiss = load_faiss()
        with suppress(OSError, RuntimeError):
            if name is not None and (self._database.path / name).parent == self._database.path:
                with (self._database.path / name).open("rb") as file:
                    if name == self._file_name(hashlib.file_digest(file, "sha256").hexdigest()):
                        file.seek(0)
                        return faiss.read_index(faiss.PyCallbackIOReader(file.read))
        return None

    def _file_name(self, checksum: str) -> str:
        return f"index-{self._encoder}-{checksum[:24]}.faiss"

    def _state(self) -> _State:
        with self._database.reading() as connection:
            query = "SELECT file, last_key, size, trained_on, is_stale FROM indexes WHERE encoder = ?"
            return _State(*connection.execute(query, [self._encoder]).fetchone() or ())

    def _blocks(self, after: int) -> Iterator[tuple[Ids, Array]]:
        query = "SELECT key, vector FROM vectors WHERE encoder = ? AND key > ? ORDER BY key LIMIT ?"
        with self._database.reading() as connection:
            while rows := connection.execute(query, [self._encoder, after, _VECTORS_AT_ONCE]).fetchall():
                yield np.array([key for key, _ in rows], np.int64), _matrix([vector for _, vector in rows])
                after = rows[-1][0]


def _matrix(blobs: list[bytes]) -> Array:
    return np.frombuffer(b"".join(blobs), "<f4").reshape(len(blobs), -1)


def _best(found: list[tuple[Array, Ids]], count: int) -> tuple[Array, Ids]:
    cosines, keys = (np.hstack(part) for part in zip(*found, strict=True))
    order = np.argsort(-cosines, axis=1, kind="stable")[:, :count]
    return np.take_along_axis(cosines, order, 1), np.take_along_axis(keys, order, 1)
