"""A queue of tasks, run in the order of their coming."""

import shutil
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Condition, Thread

from paraphrase.server.jobs.job import Job, Outcome
from paraphrase.server.jobs.task import Parts, Progress, Task
from paraphrase.server.jobs.worker import STOPPED, Worker

# An idle worker ends, and gives back its memory with the texts that it has read.
_IDLE_SECONDS = 300


@dataclass(eq=False)
class Work:
    """An unfinished job. `folder` has its uploads, and goes when it ends."""

    job: Job
    task: Task
    folder: Path
    progress: Progress | None = None


class Lane:
    """`record` is given how each piece of work ended, unless it was withdrawn or the lane was closed."""

    def __init__(self, record: Callable[[Job, Outcome, Parts], None]) -> None:
        self.running: Work | None = None
        self._record = record
        self._waiting: deque[Work] = deque()
        self._worker: Worker | None = None
        self._is_closed = self._is_withdrawn = False
        self._change = Condition()
        self._thread = Thread(target=self._run_all, daemon=True)
        self._thread.start()

    def unfinished(self) -> list[Work]:
        """In their order, from the one that is running."""
        with self._change:
            return [*filter(None, [self.running]), *self._waiting]

    def add(self, work: Work) -> None:
        with self._change:
            self._waiting.append(work)
            self._change.notify_all()

    def withdraw(self, work: Work) -> None:
        """When this returns, the work has stopped and its uploads are gone."""
        with self._change:
            if work in self._waiting:
                self._waiting.remove(work)
            elif work is self.running:
                self._is_withdrawn = True
                self._abandon_worker()
                self._change.wait_for(lambda: work is not self.running)
        shutil.rmtree(work.folder, ignore_errors=True)

    def close(self) -> None:
        with self._change:
            self._is_closed = True
            self._abandon_worker()
            self._change.notify_all()
        self._thread.join()

    def _abandon_worker(self) -> None:
        if self._worker:
            self._worker.kill()
        self._worker = None

    def _run_all(self) -> None:
        while work := self._next():
            ending: tuple[Outcome, Parts] = Outcome(error=STOPPED), {}
            if worker := self._worker:
                ending = worker.run(work.task, partial(setattr, work, "progress"))
            shutil.rmtree(work.folder, ignore_errors=True)
            if not (self._is_closed or self._is_withdrawn):
                self._record(work.job, *ending)
            del ending, work  # An idle lane holds no text.
            with self._change:
                self.running, self._is_withdrawn = None, False
                self._change.notify_all()

    def _next(self) -> Work | None:
        with self._change:
            while not self._change.wait_for(lambda: self._waiting or self._is_closed, _IDLE_SECONDS):
                self._abandon_worker()
            if self._is_closed:
                return None
            self.running = self._waiting.popleft()
            if not (self._worker and self._worker.is_alive):
                try:
                    self._worker = Worker()
                except OSError:
                    self._worker = None
            return self.running
