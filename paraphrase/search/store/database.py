"""A collection's SQLite file: making it, recognising it, and its transactions.

It uses a rollback journal, not a write-ahead log. That works in a read-only folder, on a full disk and on a
network share, and leaves no removed text in a log. A reader waits only while a batch is being committed.
"""

import json
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path, PurePath
from sqlite3 import Connection
from typing import Any
from urllib.parse import quote

from filelock import FileLock

from paraphrase.errors import ParaphraseError, about_file, file_error
from paraphrase.messages import Message
from paraphrase.storage import replacing

FORMAT_VERSION = 2
FILE_NAME = "collection.sqlite"

_APPLICATION_ID = int.from_bytes(b"para")
_WAIT_SECONDS = 600
# What file managers leave in a folder that looks empty.
_LITTER = (".", "Thumbs.db", "desktop.ini")
_CAUSES = {
    sqlite3.SQLITE_FULL: Message("the disk is full; what the collection held before is safe"),
    sqlite3.SQLITE_IOERR: Message("the disk failed or is full; what the collection held before is safe"),
    sqlite3.SQLITE_READONLY: Message("the collection cannot be written"),
    sqlite3.SQLITE_CANTOPEN: Message(
        "{name} cannot be opened, or its folder cannot be written", name=FILE_NAME
    ),
    sqlite3.SQLITE_BUSY: Message(
        "another program has kept {name} locked for {seconds} seconds", name=FILE_NAME, seconds=_WAIT_SECONDS
    ),
}


class NotWritable(ParaphraseError):
    """The collection may still be read."""


def is_collection(path: str | Path) -> bool:
    return (Path(path) / FILE_NAME).is_file()


def is_part_of_collection(file: Path) -> bool:
    return (file.name.startswith(FILE_NAME) or file.suffix == ".faiss") and is_collection(file.parent)


def among(numbers: Iterable[int]) -> str:
    """The parameter of `IN (SELECT value FROM json_each(?))`, which has no limit on its length."""
    return json.dumps(list(numbers))


def address_of(file: PurePath) -> str:
    """Escaped whole: in the usual `file://server/share`, SQLite refuses the server's name."""
    return f"file:{quote(os.fsencode(file), safe='')}?mode=rw"


class Database:
    """Each use opens a connection of its own, so threads share nothing and there is nothing to close.

    A file of format 1 is read as it is. It becomes format 2 within the transaction of its first change.
    """

    def __init__(self, folder: Path, create: bool, name: str) -> None:
        self.folder, self.name = folder, name
        self.path = folder.absolute()
        if not is_collection(folder):
            self._refuse_other_things(create)
            self._create()
        with self._connected() as connection:
            application, version = (_pragma(connection, name) for name in ("application_id", "user_version"))
        if application != _APPLICATION_ID:
            raise file_error(
                self.name,
                Message("is not a collection: {name} is empty or another program's", name=FILE_NAME),
            )
        if version > FORMAT_VERSION:
            cause = Message(
                "the collection has format {found}, and this release reads {known}; upgrade paraphrase",
                found=version,
                known=FORMAT_VERSION,
            )
            raise file_error(self.name, cause)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """No transaction is held between statements, so a long search never keeps a writer waiting."""
        with self._connected() as connection:
            if _pragma(connection, "user_version") == 1:
                connection.execute("PRAGMA temp_store = MEMORY")
                for statement in _statements("schema_2.sql"):
                    connection.execute(statement.replace("CREATE TABLE", "CREATE TEMP TABLE"))
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on the disk when the block ends."""
        with self._connected() as connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA cache_spill = OFF")  # Spilling would lock readers out early.
            connection.execute("BEGIN IMMEDIATE")
            if _pragma(connection, "user_version") == 1:
                _upgrade(connection)
            yield connection
            set_setting(connection, "revision", setting(connection, "revision", 0) + 1)
            connection.execute("COMMIT")

    @contextmanager
    def writer_lock(self) -> Iterator[None]:
        """Held across transactions and index files by one thread of one process. It is not reentrant."""
        try:
            lock = FileLock(self.path / ".lock").acquire()
        except OSError as error:
            cause = Message("the collection cannot be written ({reason})", reason=error.strerror)
            raise NotWritable(about_file(self.name, cause)) from None
        with lock:
            yield

    @property
    def revision(self) -> tuple[int, int]:
        """Differs after any change. Format 1 does not count its changes, hence the time of the file."""
        with self.reading() as connection:
            return setting(connection, "revision", 0), (self.path / FILE_NAME).stat().st_mtime_ns

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            address = address_of(self.path / FILE_NAME)
            with closing(
                sqlite3.connect(address, _WAIT_SECONDS, isolation_level=None, uri=True)
            ) as connection:
                yield connection
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except sqlite3.DatabaseError as error:
            raise self._plain(error) from None

    def _plain(self, error: sqlite3.Error) -> ParaphraseError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        damaged = Message(
            "{name} is damaged ({reason}); restore it from a backup, or fill a new folder",
            name=FILE_NAME,
            reason=error,
        )
        kind = NotWritable if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) else ParaphraseError
        return kind(about_file(self.name, _CAUSES.get(code, damaged)))

    def _refuse_other_things(self, create: bool) -> None:
        folder = self.folder
        if not folder.exists():
            if not create:
                raise file_error(
                    self.name, Message("no such collection; `paraphrase collection add` makes one")
                )
        elif not folder.is_dir():
            raise file_error(self.name, Message("is not a collection: expected a folder, found a file"))
        elif not create:
            raise file_error(self.name, Message("is not a collection: it has no {name}", name=FILE_NAME))
        elif any(not path.name.startswith(_LITTER) for path in folder.iterdir()) and not is_collection(
            folder
        ):
            raise file_error(
                self.name, Message("is not a collection, and holds other files; choose a new folder")
            )

    def _create(self) -> None:
        header = f"PRAGMA page_size = 8192; BEGIN; PRAGMA application_id = {_APPLICATION_ID};"
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with self.writer_lock():
                if not is_collection(self.path):
                    with replacing(self.path / FILE_NAME) as draft, closing(sqlite3.connect(draft)) as new:
                        new.executescript(header + "".join(_statements("schema.sql")))
                        _upgrade(new)
                        new.commit()
        except OSError as error:
            cause = Message("cannot be made a collection: {reason}", reason=error.strerror)
            raise file_error(self.name, cause) from None
        except sqlite3.Error as error:
            raise self._plain(error) from None


def _upgrade(connection: Connection) -> None:
    for statement in _statements("schema_2.sql"):
        connection.execute(statement)
    connection.execute("PRAGMA user_version = 2")


@cache
def _statements(file_name: str) -> list[str]:
    """One by one, since `executescript` would commit the transaction that it is in."""
    return re.findall(r"(?ms)^CREATE .*?;", Path(__file__).with_name(file_name).read_text(encoding="utf-8"))


def _pragma(connection: Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def setting(connection: Connection, name: str, default: Any = None) -> Any:
    row = connection.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
    return default if row is None else json.loads(row[0])


def set_setting(connection: Connection, name: str, value: Any) -> None:
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])
