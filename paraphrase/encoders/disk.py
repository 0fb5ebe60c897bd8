"""The cache's part on disk: an SQLite database in an index folder, or a temporary one.

Format 1 of the folder was files named `v1-<kind>-<checksum>.safetensors`. Each is copied in once.
"""

import re
import sqlite3
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from threading import RLock
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load

from paraphrase.errors import about_file, file_error, warn
from paraphrase.messages import Message

Row = NDArray[Any]

FORMAT_VERSION = 2
FILE_NAME = f"v{FORMAT_VERSION}-encodings.sqlite"
_OUR_FILE = re.compile(r"v(\d+)-(.+?)(?:-[0-9a-f]{32}\.safetensors|\.sqlite.*)")
_SCHEMA = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS arrays (
    kind TEXT, key BLOB, layout TEXT, checksum INTEGER, data BLOB, UNIQUE (kind, key)
)"""
_KEYS_A_QUERY = 500
_PAGE_BYTES = 4096
_MOST_TEMPORARY_BYTES = 2 << 30


class Disk:
    """With no folder, it is gone when closed, and stops growing at `most_bytes`. It never fails a run."""

    def __init__(self, folder: Path | None = None, most_bytes: int = _MOST_TEMPORARY_BYTES) -> None:
        self.folder, self._most_bytes = folder, most_bytes
        self._lock, self._is_writable, self._has_warned = RLock(), True, False
        self._connection: sqlite3.Connection | None = None
        if folder is not None:
            for file in _files_of_format_1(folder):
                self._copy_in(file)

    def __reduce__(self) -> tuple[Any, ...]:
        return Disk, (self.folder, self._most_bytes)

    def read(self, kind: str, keys: Sequence[bytes]) -> dict[bytes, Row]:
        found = {}
        for start in range(0, len(keys), _KEYS_A_QUERY):
            part = keys[start : start + _KEYS_A_QUERY]
            query = "SELECT key, layout, checksum, data FROM arrays WHERE kind = ? AND key IN "
            with self._guarded():
                rows = self._open().execute(f"{query}({','.join('?' * len(part))})", [kind, *part])
                for key, layout, checksum, data in rows.fetchall():
                    if not isinstance(data, bytes) or checksum != _checksum(key, layout, data):
                        self._warn_of_damage()
                        continue
                    dtype, *shape = layout.split()
                    found[key] = np.frombuffer(data, dtype).reshape(tuple(map(int, shape)))
        return found

    def write(self, kind: str, rows: Mapping[bytes, Row]) -> None:
        def record(key: bytes, row: Row) -> tuple[Any, ...]:
            layout, data = " ".join(map(str, [row.dtype.str, *row.shape])), row.tobytes()
            return kind, key, layout, _checksum(key, layout, data), data

        if rows and self._is_writable:
            with self._guarded(), self._open() as connection:
                records = (record(key, row) for key, row in rows.items())
                connection.executemany("REPLACE INTO arrays VALUES (?, ?, ?, ?, ?)", records)

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            file = self.folder / FILE_NAME if self.folder else ""  # SQLite's name for a temporary file.
            self._connection = sqlite3.connect(file, timeout=60, check_same_thread=False)
            weakref.finalize(self, self._connection.close)
            self._connection.executescript(_SCHEMA)
            if self.folder is None:
                self._connection.execute(f"PRAGMA max_page_count = {self._most_bytes // _PAGE_BYTES}")
        return self._connection

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                if self.folder and getattr(error, "sqlite_errorname", "") in (
                    "SQLITE_CORRUPT",
                    "SQLITE_NOTADB",
                ):
                    self._warn_of_damage()
                    self.close()
                    with suppress(OSError):
                        (self.folder / FILE_NAME).unlink()
                    return
                if self.folder and self._is_writable:
                    cause = Message(
                        "the index cannot be written ({reason}); going on without saving it", reason=error
                    )
                    warn(about_file(self.folder, cause))
                self._is_writable = False

    def _warn_of_damage(self) -> None:
        if self.folder and not self._has_warned:
            warn(about_file(self.folder, Message("a part of the index is damaged, and is built again")))
        self._has_warned = True

    def _copy_in(self, file: Path) -> None:
        _, _, kind = file.stem[:-33].partition("-")
        if self.read("copied in", [file.name.encode()]):
            return
        try:
            data = file.read_bytes()
            if not file.stem.endswith(blake2b(data, digest_size=16).hexdigest()):
                raise ValueError("wrong checksum")
            arrays = load(data)
            rows = [arrays["values"][start:end] for start, end in pairwise(arrays["starts"].tolist())]
            self.write(kind, dict(zip(map(bytes, arrays["keys"]), rows, strict=True)))
        except (KeyError, OSError, SafetensorError, ValueError):
            self._warn_of_damage()
        self.write("copied in", {file.name.encode(): np.zeros(0)})


def _checksum(key: bytes, layout: str, data: bytes) -> int:
    return crc32(data, crc32(f"{key!r}{layout}".encode()))


def _files_of_format_1(folder: Path) -> list[Path]:
    """Makes the folder, and refuses one that is not an index that this release can read."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        cause = Message("cannot be used as an index folder: {reason}", reason=error.strerror)
        raise file_error(folder, cause) from None
    versions = {name: int(parts[1]) for name in names if (parts := _OUR_FILE.fullmatch(name))}
    if names and not versions:
        raise file_error(folder, Message("holds something other than an index; choose a new folder"))
    if (newest := max(versions.values(), default=0)) > FORMAT_VERSION:
        cause = Message(
            "the index has format {found}, and this release reads {known}; "
            "upgrade paraphrase, or choose a new folder",
            found=newest,
            known=FORMAT_VERSION,
        )
        raise file_error(folder, cause)
    return [folder / name for name, version in versions.items() if version == 1]
