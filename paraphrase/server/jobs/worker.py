"""A process that runs tasks one after another, and keeps its model between them."""

import os
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from typing import Any

from paraphrase.errors import collected_warnings
from paraphrase.messages import Message
from paraphrase.parallel import start_worker
from paraphrase.progress import report_progress_to
from paraphrase.server.http.faults import as_refusal
from paraphrase.server.jobs.job import Failure, Outcome
from paraphrase.server.jobs.task import Parts, Progress, Task

# Short requests come first, yet a busy machine does not starve a scan.
_NICENESS = 5
_STEPS = ("reading", "indexing", "judging", "adding")
STOPPED = Failure(Message("the work stopped unexpectedly, perhaps for lack of memory; try fewer files"))


class Worker:
    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, their_end = context.Pipe()
        self._process = context.Process(target=_work, args=(their_end,), daemon=True)
        self._process.start()
        their_end.close()

    @property
    def is_alive(self) -> bool:
        return not self._pipe.closed and self._process.is_alive()

    def run(self, task: Task, on_progress: Callable[[Progress], None]) -> tuple[Outcome, Parts]:
        try:
            self._pipe.send(task)
            while isinstance(message := self._pipe.recv(), Progress):
                on_progress(message)
        except (EOFError, OSError):
            self.close()
            return Outcome(error=STOPPED), {}
        outcome, parts = message
        return outcome, parts

    def kill(self) -> None:
        """Any thread may call this. The readers of PDFs that the process started end with it."""
        if sys.platform != "win32" and self._process.pid and self.is_alive:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()


def _work(pipe: Any) -> None:
    start_worker()
    if sys.platform != "win32":
        os.setpgid(0, 0)
        os.nice(_NICENESS)
    warnings.simplefilter("ignore")  # Other libraries' warnings may quote users' texts.
    report_progress_to(lambda *told: pipe.send(Progress(*told)) if told[0] in _STEPS else None)
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_ending(pipe.recv()))


def _ending(task: Task) -> tuple[Outcome, Parts]:
    outcome, parts = Outcome(), {}
    with collected_warnings() as messages:
        try:
            parts = task.run(outcome)
        except MemoryError:
            outcome.error = STOPPED
        except Exception as error:
            refusal = as_refusal(error)
            outcome.error = Failure(refusal.detail, refusal.field)
    outcome.warnings += messages
    return outcome, parts
