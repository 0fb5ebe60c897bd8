"""The jobs, their results and their reviews, in one SQLite file that several servers may share.

With a rollback journal and `secure_delete`, a deleted job leaves no text in the file or in a log.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from paraphrase.errors import file_error
from paraphrase.messages import Message
from paraphrase.server.http.faults import Refusal, disk_full
from paraphrase.server.jobs.job import Job, Outcome
from paraphrase.server.jobs.task import Parts

FORMAT_VERSION = 1
FILE_NAME = "checks.sqlite"

_APPLICATION_ID = int.from_bytes(b"parj")
_WAIT_SECONDS = 60


def no_such_job() -> Refusal:
    return Refusal(404, Message("no such job: it was deleted, or has reached its age"), "id")


class Ledger:
    """Each use opens a connection of its own, so threads and worker processes share nothing."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            self.path.touch(0o600)
            application, version = self._header()
        except (OSError, sqlite3.OperationalError) as error:
            reason = getattr(error, "strerror", error)
            cause = Message("checks cannot be kept here: {reason}", reason=reason, setting="data")
            raise file_error(folder, cause) from None
        except sqlite3.DatabaseError:
            application = version = 0
        if application != _APPLICATION_ID:
            cause = Message("is damaged, or another program's; restore it from a backup, or move it away")
            raise file_error(self.path, cause)
        if version > FORMAT_VERSION:
            raise file_error(self.path, Message("was written by a later release; upgrade paraphrase"))

    def add(self, job: Job) -> None:
        row = _row(job)
        self._run(f"INSERT INTO jobs ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())

    def update(self, job: Job, *fields: str, parts: Parts | None = None) -> None:
        """Store these fields and `parts` together, unless the job has been deleted."""
        row = _row(job)
        with self._connection() as connection, connection:
            settings = ", ".join(f"{name} = :{name}" for name in fields)
            if connection.execute(f"UPDATE jobs SET {settings} WHERE id = :id", row).rowcount:
                named = [(job.id, *part) for part in (parts or {}).items()]
                connection.executemany("INSERT INTO parts VALUES (?, ?, ?)", named)

    def get(self, id: str) -> Job:
        for job in self.find(id=id):
            return job
        raise no_such_job()

    def find(self, limit: int = -1, **wanted: object) -> list[Job]:
        """The newest first of those whose fields have these values. None stands for any."""
        given = {name: value for name, value in wanted.items() if value is not None}
        columns = {"by_program": "(visitor = '')"}
        tests = "".join(f" AND {columns.get(name, name)} = ?" for name in given)
        query = f"SELECT * FROM jobs WHERE TRUE{tests} ORDER BY rowid DESC LIMIT ?"
        return list(map(_job, self._run(query, *given.values(), limit)))

    def part(self, job: Job, name: str) -> bytes:
        for (content,) in self._run("SELECT content FROM parts WHERE job = ? AND name = ?", job.id, name):
            return bytes(content)
        raise no_such_job()

    def delete(self, id: str) -> None:
        """A scan's late documents go with it."""
        self._run("DELETE FROM jobs WHERE id = ? OR (scan = ? AND kind = 'late')", id, id)

    def expired(self, now: float) -> list[Job]:
        return list(map(_job, self._run("SELECT * FROM jobs WHERE expires <= ?", now)))

    def set_age(self, seconds: float) -> None:
        self._run("UPDATE jobs SET expires = finished + ? WHERE expires IS NOT NULL", seconds)

    def changes(self, job: Job) -> dict[int, Any]:
        """By number, the earliest first."""
        rows = self._run("SELECT number, change FROM changes WHERE job = ? ORDER BY number", job.id)
        return {number: json.loads(change) for number, change in rows}

    def add_change(self, job: Job, change: Any) -> None:
        query = "INSERT INTO changes (job, change) SELECT id, ? FROM jobs WHERE id = ?"
        self._run(query, json.dumps(change), job.id)

    def delete_change(self, job: Job, number: int) -> None:
        self._run("DELETE FROM changes WHERE job = ? AND number = ?", job.id, number)

    def _header(self) -> tuple[int, int]:
        """An empty file gets the tables first."""
        with closing(sqlite3.connect(self.path, _WAIT_SECONDS)) as connection:
            if not self.path.stat().st_size:
                schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
                connection.executescript(
                    f"PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE; {schema}\n"
                    f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
                    "COMMIT;"
                )
            query = "SELECT * FROM pragma_application_id, pragma_user_version"
            application, version = connection.execute(query).fetchone()
        return application, version

    def _run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self._connection() as connection, connection:
            return connection.execute(statement, values).fetchall()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, _WAIT_SECONDS)) as connection:
                connection.executescript("PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;")
                connection.row_factory = sqlite3.Row
                yield connection
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
                raise disk_full() from None
            raise


def _row(job: Job) -> dict[str, Any]:
    return vars(job) | {"settings": json.dumps(job.settings), "outcome": json.dumps(job.outcome.as_data())}


def _job(row: sqlite3.Row) -> Job:
    parsed = {
        "settings": json.loads(row["settings"]),
        "outcome": Outcome.from_data(json.loads(row["outcome"])),
    }
    return Job(**dict(row) | parsed)
