"""All the jobs of a server, each with a folder that goes when the job does."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Lock, Thread

from paraphrase.messages import Message
from paraphrase.server.http.faults import Refusal, busy
from paraphrase.server.jobs.lane import Job, Lane
from paraphrase.server.jobs.task import UPLOADS
from paraphrase.server.jobs.workspace import Workspace
from paraphrase.server.limits import Limits

_SECONDS_BETWEEN_SWEEPS = 60


class JobBoard:
    """Tables have a lane of their own, so that none waits for a long scan."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._workspace = limits, Workspace()
        self._documents, self._tables = Lane(), Lane()
        self._jobs: dict[str, Job] = {}
        self._lock, self._closed = Lock(), Event()
        Thread(target=self._sweep_regularly, daemon=True).start()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A new folder, which is deleted after the block unless it has become a job's."""
        folder = self._workspace.path / secrets.token_hex(16)
        (folder / UPLOADS).mkdir(parents=True)
        try:
            yield folder
        finally:
            if folder.name not in self._jobs:
                shutil.rmtree(folder, ignore_errors=True)

    @contextmanager
    def place_for_job(self) -> Iterator[Path]:
        """A full queue refuses before the upload is read. An upload holds no place, since it may stall."""
        with self._lock:
            self._require_room()
        with self.scratch() as folder:
            yield folder

    def start(self, job: Job) -> Job:
        with self._lock:
            self._require_room()
            self._jobs[job.id] = job
        self._lane(job).add(job)
        self._sweep()
        return job

    def get(self, id: str) -> Job:
        if (job := self._jobs.get(id)) is None:
            raise Refusal(404, Message("no such job: it was deleted, or has reached its age"), "id")
        return job

    def newest_first(self) -> list[Job]:
        with self._lock:
            return list(reversed(self._jobs.values()))

    def ahead_of(self, job: Job) -> int:
        return self._lane(job).ahead_of(job)

    def delete(self, job: Job) -> None:
        with self._lock:
            self._jobs.pop(job.id, None)
        self._lane(job).withdraw(job)
        shutil.rmtree(job.folder, ignore_errors=True)

    def close(self) -> None:
        self._closed.set()
        self._documents.close()
        self._tables.close()
        self._workspace.close()

    def _require_room(self) -> None:
        if sum(not job.finished for job in self._jobs.values()) >= self._limits.unfinished_jobs:
            raise busy()

    def _lane(self, job: Job) -> Lane:
        return self._tables if job.task.kind == "duplicates" else self._documents

    def _sweep(self) -> None:
        for newer, job in enumerate(self.newest_first()):
            if job.finished and (
                newer >= self._limits.kept_jobs or time.time() - job.finished > self._limits.job_seconds
            ):
                self.delete(job)

    def _sweep_regularly(self) -> None:
        while not self._closed.wait(_SECONDS_BETWEEN_SWEEPS):
            self._sweep()
