"""Where each pair of writers lies among all pairs."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from paraphrase.search.reuse.result import ScanResult

# A bar spans a tenfold change in the odds, since the probabilities themselves pile up at 0 and 1.
_BARS = 10


class Bar(NamedTuple):
    """Heights are fractions, on a logarithmic scale, so that one pair shows beside thousands."""

    pairs: int
    tied: int
    height: float


class Place(NamedTuple):
    rank: int
    bar: int


class Distribution:
    def __init__(self, result: ScanResult) -> None:
        odds: dict[frozenset[str], float] = {}
        for score in sorted(result.findings.pair_scores, key=lambda score: score.log_odds):
            odds[frozenset((result.renamed[score.writer], result.renamed[score.other]))] = score.log_odds
        self._odds = {pair: value for pair, value in odds.items() if len(pair) == 2}
        self._sorted = sorted(self._odds.values())
        checked = {writer.name for writer in result.writers}
        classmates = sum(pair <= checked for pair in self._odds)
        # Classmates who share nothing were not weighed.
        were_compared = classmates or result.inputs["documents"][0] in result.inputs["sources"]
        unweighed = math.comb(len(checked), 2) - classmates if were_compared else 0
        self.total = len(self._odds) + unweighed
        self.bars = self._bars(unweighed, {frozenset(tie[:2]) for tie in result.ties})

    def place(self, writer: str, other: str) -> Place | None:
        if (odds := self._odds.get(frozenset((writer, other)))) is None:
            return None
        return Place(len(self._sorted) - bisect_right(self._sorted, odds) + 1, _bar(odds))

    def _bars(self, unweighed: int, tied: Container[frozenset[str]]) -> list[Bar]:
        pairs = Counter(map(_bar, self._sorted)) + Counter({0: unweighed})
        marked = Counter(_bar(odds) for pair, odds in self._odds.items() if pair in tied)
        tallest = math.log1p(max(pairs.values(), default=1))
        return [Bar(pairs[bar], marked[bar], math.log1p(pairs[bar]) / tallest) for bar in range(_BARS)]


def _bar(log_odds: float) -> int:
    return int(min(max(log_odds / math.log(10) + _BARS / 2, 0), _BARS - 1))
