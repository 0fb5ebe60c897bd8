"""Starting, ending and deleting jobs. The ledger has them all, and the lanes this server's queue."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Lock, Thread
from typing import NamedTuple

from paraphrase.messages import Message
from paraphrase.server.http.faults import as_refusal, busy
from paraphrase.server.jobs.job import Failure, Job, Outcome, State
from paraphrase.server.jobs.lane import Lane, Work
from paraphrase.server.jobs.ledger import Ledger
from paraphrase.server.jobs.task import Parts, Progress, Task
from paraphrase.server.jobs.workspace import Workspace
from paraphrase.server.limits import Limits

_SECONDS_BETWEEN_SWEEPS = 60
_INTERRUPTED = Failure(Message("the server was stopped before this work was finished; send the files again"))


class Standing(NamedTuple):
    state: State
    ahead: int = 0
    progress: Progress | None = None


class JobBoard:
    """Tables have a lane of their own, so that none waits for a long scan."""

    def __init__(self, ledger: Ledger, limits: Limits) -> None:
        self._ledger, self._limits, self._workspace = ledger, limits, Workspace(ledger.path.parent)
        self._documents, self._tables = Lane(self._record), Lane(self._record)
        self._lock, self._closed = Lock(), Event()
        self.sweep()
        Thread(target=self._sweep_regularly, daemon=True).start()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A new folder, which is deleted after the block unless it has become a job's."""
        folder = self._workspace.path / secrets.token_hex(16)
        folder.mkdir(parents=True)
        try:
            yield folder
        finally:
            if all(work.folder != folder for _, work in self._unfinished()):
                shutil.rmtree(folder, ignore_errors=True)

    @contextmanager
    def place_for_job(self) -> Iterator[Path]:
        """A full queue refuses before the upload is read. An upload holds no place, since it may stall."""
        self._require_room()
        with self.scratch() as folder:
            yield folder

    def start(self, job: Job, task: Task, folder: Path) -> None:
        job.workspace = self._workspace.path.name
        with self._lock:
            self._require_room()
            self._ledger.add(job)
            lane = self._documents if job.kind in ("scan", "late", "addition") else self._tables
            lane.add(Work(job, task, folder))

    def standing(self, job: Job) -> Standing:
        if job.finished:
            return Standing(job.state)
        for lane in self._documents, self._tables:
            for ahead, work in enumerate(lane.unfinished()):
                if work.job.id == job.id:
                    return Standing("running" if work is lane.running else "queued", ahead, work.progress)
        return Standing("running")  # On another server, or it has ended this instant.

    def delete(self, job: Job) -> None:
        self._ledger.delete(job.id)
        for lane, work in reversed(self._unfinished()):
            if job.id == work.job.id or (work.job.kind == "late" and job.id == work.job.scan):
                lane.withdraw(work)

    def sweep(self) -> None:
        """Delete what has reached its age, and fail the jobs that no server is working on."""
        for job in self._ledger.expired(time.time()):
            self.delete(job)
        self._workspace.delete_abandoned()
        with self._lock:
            ours = {work.job.id for _, work in self._unfinished()}
            for job in self._ledger.find(state="queued"):
                is_ours = job.workspace == self._workspace.path.name
                if not (job.id in ours if is_ours else self._workspace.has_neighbour(job.workspace)):
                    self._record(job, Outcome(error=_INTERRUPTED), {})

    def close(self) -> None:
        self._closed.set()
        self._documents.close()
        self._tables.close()
        for _, work in self._unfinished():
            self._record(work.job, Outcome(error=_INTERRUPTED), {})
        self._workspace.close()

    def _unfinished(self) -> list[tuple[Lane, Work]]:
        return [(lane, work) for lane in (self._documents, self._tables) for work in lane.unfinished()]

    def _require_room(self) -> None:
        if sum(not work.job.finished for _, work in self._unfinished()) >= self._limits.unfinished_jobs:
            raise busy()

    def _record(self, job: Job, outcome: Outcome, parts: Parts) -> None:
        """A result that cannot be stored fails its job. If even that cannot be, a later sweep does it."""
        job.outcome, job.state, job.finished = outcome, "failed" if outcome.error else "done", time.time()
        job.expires = None if job.kind == "late" else job.finished + self._limits.job_seconds
        try:
            self._ledger.update(job, "outcome", "state", "finished", "expires", parts=parts)
        except Exception as error:
            refusal = as_refusal(error)
            if parts:
                self._record(job, Outcome(error=Failure(refusal.detail)), {})

    def _sweep_regularly(self) -> None:
        while not self._closed.wait(_SECONDS_BETWEEN_SWEEPS):
            try:
                self.sweep()
            except Exception as error:
                as_refusal(error)  # Logs it. The next sweep may fare better.
