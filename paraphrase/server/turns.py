"""The library's calls on threads. Short ones have threads of their own, so they never wait for long ones."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from paraphrase.errors import collected_warnings
from paraphrase.server.http.faults import busy

T = TypeVar("T")

_SHORT_TEXTS, _SHORT_CHARACTERS = 16, 4_000
_SHORT_AT_ONCE, _LONG_AT_ONCE = 4, 2


def is_short(texts: Collection[str]) -> bool:
    return len(texts) <= _SHORT_TEXTS and sum(map(len, texts)) <= _SHORT_CHARACTERS


class Turns:
    def __init__(self, most_waiting: int) -> None:
        self._most_waiting = most_waiting
        self._waiting = {True: 0, False: 0}
        self._threads = {True: CapacityLimiter(_SHORT_AT_ONCE), False: CapacityLimiter(_LONG_AT_ONCE)}

    @contextmanager
    def place_in_queue(self, *, short: bool) -> Iterator[None]:
        if self._waiting[short] >= self._most_waiting:
            raise busy()
        self._waiting[short] += 1
        try:
            yield
        finally:
            self._waiting[short] -= 1

    async def run(self, work: Callable[[], T], *, short: bool) -> tuple[T, list[str]]:
        """The result, with the warnings that this very call gave."""
        with self.place_in_queue(short=short), collected_warnings() as warnings:
            return await to_thread.run_sync(work, limiter=self._threads[short]), warnings
