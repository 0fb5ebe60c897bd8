"""Short requests that wait at the same time are scored as one batch. A pair scores the same in any batch."""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.scores import Scores
from paraphrase.pairs import Pair
from paraphrase.server.turns import Turns, is_short

_REQUESTS_A_BATCH = 32

_Request = tuple[list[Pair], asyncio.Future[Scores]]


class Scorer:
    def __init__(self, judge: Judge, turns: Turns) -> None:
        self._judge, self._turns = judge, turns
        self._waiting: deque[_Request] = deque()
        # A network leaves a core idle at the end of a batch, which a second batch fills.
        self._free_threads = 2 if judge.features.is_neural else 1
        self._threads = ThreadPoolExecutor(self._free_threads)

    async def score(self, pairs: list[Pair]) -> Scores:
        if not pairs or not is_short([text for pair in pairs for text in pair]):
            return (await self._turns.run(partial(self._judge.score, pairs), short=False))[0]
        with self._turns.place_in_queue(short=True):
            answer: asyncio.Future[Scores] = asyncio.get_running_loop().create_future()
            self._waiting.append((pairs, answer))
            self._start_batch()
            return await answer

    def _start_batch(self) -> None:
        if not self._waiting or not self._free_threads:
            return
        self._free_threads -= 1
        batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), _REQUESTS_A_BATCH))]
        pairs = [pair for own, _ in batch for pair in own]
        work = asyncio.get_running_loop().run_in_executor(self._threads, self._scores, pairs)
        work.add_done_callback(partial(self._hand_out, batch))

    def _scores(self, pairs: list[Pair]) -> Scores:
        return self._judge.weigh(pairs)[0]

    def _hand_out(self, batch: list[_Request], work: asyncio.Future[Scores]) -> None:
        self._free_threads += 1
        end = 0
        for pairs, answer in batch:
            rows, end = slice(end, end + len(pairs)), end + len(pairs)
            if answer.cancelled():
                continue
            if error := work.exception():
                answer.set_exception(error)
            else:
                answer.set_result(Scores(**{name: part[rows] for name, part in vars(work.result()).items()}))
        self._start_batch()
