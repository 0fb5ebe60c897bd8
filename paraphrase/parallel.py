"""Runs a task over a stream of chunks, in order: in this process, a process pool or a Dask cluster."""

import os
import signal
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar, cast

from paraphrase.errors import ParaphraseError, ParaphraseWarning, require_extra, warn
from paraphrase.messages import Message

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

_CHUNKS_WORTH_A_POOL = 6
_MOST_PROCESSES_ON_WINDOWS = 61


def core_count() -> int:
    """The cores that this process may use, within its CPU affinity and its container's quota."""
    from joblib import cpu_count

    return int(cpu_count())


def openmp_threads() -> int:
    """One on macOS, where faiss and scikit-learn each bring an OpenMP runtime, and two at work crash."""
    return 1 if sys.platform == "darwin" else core_count()


def map_chunks(
    task: Callable[[Any], Result],
    chunks: Iterable[Chunk],
    argument: Callable[[Chunk], Any],
    processes: int = 1,
    scheduler: str | None = None,
) -> Iterator[tuple[Chunk, Result]]:
    """Each chunk with `task(argument(chunk))`. Only the task and its argument travel to a worker."""
    chunks = iter(chunks)
    opening = list(islice(chunks, _CHUNKS_WORTH_A_POOL if processes > 1 else 0))
    if scheduler is None and len(opening) < _CHUNKS_WORTH_A_POOL:
        yield from ((chunk, task(argument(chunk))) for chunk in chain(opening, chunks))
        return
    with _cluster(scheduler) if scheduler else _pool(processes) as (submit, workers):
        waiting: deque[tuple[Chunk, Any]] = deque()
        for chunk in chain(opening, chunks):
            waiting.append((chunk, submit(_with_warnings, task, argument(chunk))))
            if len(waiting) > 2 * workers:
                yield _finished(*waiting.popleft())
        while waiting:
            yield _finished(*waiting.popleft())


def _with_warnings(task: Callable[[Any], Result], argument: Any) -> tuple[Result, list[str]]:
    with warnings.catch_warnings(record=True) as caught:
        result = task(argument)
    return result, [
        cast(Warning, warning.message).args[0] for warning in caught if warning.category is ParaphraseWarning
    ]


def _finished(chunk: Chunk, future: Any) -> tuple[Chunk, Any]:
    result, messages = future.result()
    for message in messages:
        warn(message)
    return chunk, result


@contextmanager
def _pool(processes: int) -> Iterator[tuple[Callable[..., Any], int]]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    if sys.platform == "win32":
        processes = min(processes, _MOST_PROCESSES_ON_WINDOWS)
    pool = ProcessPoolExecutor(processes, get_context("spawn"), initializer=start_worker)
    try:
        yield partial(_submit_without_sigint, pool), processes
    except BrokenExecutor:
        raise ParaphraseError(
            Message("a worker process died, perhaps for lack of memory; try fewer at once", setting="jobs")
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _submit_without_sigint(pool: Any, *call: Any) -> Any:
    """Only the parent handles Ctrl-C. Submitting may start a worker, which inherits the blocked signal."""
    if not hasattr(signal, "pthread_sigmask"):
        return pool.submit(*call)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return pool.submit(*call)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that does."""
    from multiprocessing import parent_process
    from threading import Thread

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Callable[..., Any], int]]:
    """The scheduler gives a lost worker's chunks to the others."""
    require_extra("distributed", "distributed", "A Dask scheduler")
    from concurrent.futures import CancelledError

    from distributed import Client, KilledWorker

    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ParaphraseError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        with client:
            if not (threads := sum(client.nthreads().values())):
                warn(f"the scheduler at {address} has no workers yet; waiting for one")
            yield partial(client.submit, pure=False), max(threads, 2)
    except (CancelledError, KilledWorker) as error:
        raise ParaphraseError(
            f"the cluster at {address} gave up on a chunk ({type(error).__name__})"
        ) from None
