"""A collection's SQLite file: making it, recognising it, and its transactions.

It uses a rollback journal, not a write-ahead log. That works in a read-only folder, on a full disk and on a
network share, and leaves no removed text in a log. A reader waits only while a batch is being committed.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from filelock import FileLock

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.storage import replacing

FORMAT_VERSION = 1
FILE_NAME = "collection.sqlite"

_APPLICATION_ID = int.from_bytes(b"para")
_WAIT_SECONDS = 600
# What file managers leave in a folder that looks empty.
_LITTER = (".", "Thumbs.db", "desktop.ini")
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full; what the collection held before is safe",
    sqlite3.SQLITE_IOERR: "the disk failed or is full; what the collection held before is safe",
    sqlite3.SQLITE_READONLY: "the collection cannot be written",
    sqlite3.SQLITE_CANTOPEN: f"{FILE_NAME} cannot be opened, or its folder cannot be written",
    sqlite3.SQLITE_BUSY: f"another program has kept {FILE_NAME} locked for {_WAIT_SECONDS} seconds",
}


def is_collection(path: str | Path) -> bool:
    return (Path(path) / FILE_NAME).is_file()


def is_part_of_collection(file: Path) -> bool:
    return (file.name.startswith(FILE_NAME) or file.suffix == ".faiss") and is_collection(file.parent)


def among(numbers: Iterable[int]) -> str:
    """The parameter of `IN (SELECT value FROM json_each(?))`, which has no limit on its length."""
    return json.dumps(list(numbers))


class Database:
    """Each use opens a connection of its own, so threads share nothing and there is nothing to close."""

    def __init__(self, folder: Path, create: bool) -> None:
        self.folder = folder
        self.path = folder.absolute()
        self._address = (self.path / FILE_NAME).as_uri() + "?mode=rw"
        if not is_collection(folder):
            self._refuse_other_things(create)
            self._create()
        with self.reading() as connection:
            application, version = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version")
            )
        if application != _APPLICATION_ID:
            raise file_error(folder, f"is not a collection: {FILE_NAME} is empty or another program's")
        if version > FORMAT_VERSION:
            cause = f"the collection has format {version}, and this release reads {FORMAT_VERSION}"
            raise file_error(folder, f"{cause}; upgrade paraphrase")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """No transaction is held between statements, so a long search never keeps a writer waiting."""
        try:
            connection = sqlite3.connect(self._address, _WAIT_SECONDS, isolation_level=None, uri=True)
            with closing(connection):
                yield connection
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except sqlite3.DatabaseError as error:
            raise self._plain(error) from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on the disk when the block ends."""
        with self.reading() as connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA cache_spill = OFF")  # Spilling would lock readers out early.
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def writer_lock(self) -> Iterator[None]:
        """Held across transactions and index files by one thread of one process. It is not reentrant."""
        try:
            lock = FileLock(self.path / ".lock").acquire()
        except OSError as error:
            raise file_error(self.folder, f"the collection cannot be written ({error.strerror})") from None
        with lock:
            yield

    def _plain(self, error: sqlite3.Error) -> ParaphraseError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        damaged = f"{FILE_NAME} is damaged ({error}); restore it from a backup, or fill a new folder"
        return file_error(self.folder, _CAUSES.get(code, damaged))

    def _refuse_other_things(self, create: bool) -> None:
        folder = self.folder
        if not folder.exists():
            if not create:
                raise file_error(folder, "no such collection; `paraphrase collection add` makes one")
        elif not folder.is_dir():
            raise file_error(folder, "is not a collection: expected a folder, found a file")
        elif not create:
            raise file_error(folder, f"is not a collection: it has no {FILE_NAME}")
        elif any(not path.name.startswith(_LITTER) for path in folder.iterdir()) and not is_collection(
            folder
        ):
            raise file_error(folder, "is not a collection, and holds other files; choose a new folder")

    def _create(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        header = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with self.writer_lock():
                if not is_collection(self.path):
                    with replacing(self.path / FILE_NAME) as draft, closing(sqlite3.connect(draft)) as new:
                        new.executescript(f"PRAGMA page_size = 8192; BEGIN; {header}\n{schema}\nCOMMIT;")
        except OSError as error:
            raise file_error(self.folder, f"cannot be made a collection: {error.strerror}") from None
        except sqlite3.Error as error:
            raise self._plain(error) from None


def setting(connection: Connection, name: str, default: Any = None) -> Any:
    row = connection.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
    return default if row is None else json.loads(row[0])


def set_setting(connection: Connection, name: str, value: Any) -> None:
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])
