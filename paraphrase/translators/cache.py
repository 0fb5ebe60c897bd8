"""One SQLite file of every answer that an engine has given, so that nothing is paid for twice."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import TypeVar

from filelock import FileLock

from paraphrase.errors import warn
from paraphrase.messages import Message
from paraphrase.storage import cache_folder

T = TypeVar("T")

# Another layout must take another name, so that releases can share a cache folder.
FILE_NAME = "translations-v1.sqlite"
_TABLE = """CREATE TABLE IF NOT EXISTS translations (
    engine TEXT NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL, text TEXT NOT NULL,
    translation TEXT NOT NULL, PRIMARY KEY (engine, source, target, text))"""
_SELECT = "SELECT translation FROM translations WHERE (engine, source, target, text) = (?, ?, ?, ?)"
_INSERT = "INSERT OR REPLACE INTO translations VALUES (?, ?, ?, ?, ?)"
# Python gives no code when a stored text is not UTF-8; SQLITE_ERROR means that the table is not ours.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, None}
_WAIT_SECONDS = 120


class TranslationCache:
    """One engine's translations from one language. A fault in the cache is a warning, never a failure."""

    def __init__(self, engine: str, source: str) -> None:
        self._key = (engine, source, "en")
        self._path = cache_folder() / FILE_NAME
        self._has_warned = False

    def look_up(self, texts: Sequence[str]) -> dict[str, str]:
        def select(database: sqlite3.Connection) -> dict[str, str]:
            return {text: row[0] for text in texts for row in database.execute(_SELECT, (*self._key, text))}

        return self._use(select) or {}

    def store(self, translations: Mapping[str, str]) -> None:
        """They are on disk when this returns."""
        rows = [(*self._key, text, english) for text, english in translations.items()]
        self._use(lambda database: database.executemany(_INSERT, rows))

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Hold the lock `name` against other processes. If it cannot be taken, go on without it."""
        with ExitStack() as stack:
            with suppress(OSError):  # A time-out is one of these.
                stack.enter_context(FileLock(f"{self._path}.{name}.lock", timeout=_WAIT_SECONDS))
            yield

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        try:
            with suppress(_Damaged):
                return self._transact(work)
            with self.lock("repair"):
                with suppress(_Damaged):
                    return self._transact(work)  # Another process may have replaced it meanwhile.
                aside = self._path.replace(self._path.with_suffix(".damaged"))
                warn(
                    Message(
                        "the translation cache was damaged; it is kept as {file}, and a new one is started",
                        file=aside,
                    )
                )
                return self._transact(work)
        except (OSError, sqlite3.Error, _Damaged) as error:
            if not self._has_warned:
                self._has_warned = True
                warn(
                    Message(
                        "cannot use the translation cache {file} ({reason}), so new translations will not "
                        "be kept; set PARAPHRASE_CACHE to a folder that can be written",
                        file=self._path,
                        reason=error,
                    )
                )
            return None

    def _transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)  # It holds the user's texts.
        try:
            with closing(sqlite3.connect(self._path, timeout=_WAIT_SECONDS)) as database, database:
                database.execute(_TABLE)
                return work(database)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) in _DAMAGE:
                raise _Damaged(error) from error
            raise


class _Damaged(Exception):
    pass
