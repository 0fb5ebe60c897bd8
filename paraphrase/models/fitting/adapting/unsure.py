"""The pairs most worth labelling: those that the model is unsure of, and that are unlike each other."""

import heapq
from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np

from paraphrase.models.scoring.correction import log_odds_of
from paraphrase.models.scoring.judge import Judge, pair_hashes
from paraphrase.models.scoring.scores import Scores, Stage
from paraphrase.pairs import Floats, Pair
from paraphrase.text.preparation import prepared
from paraphrase.text.tokens import words

Row = TypeVar("Row")

_POOL = 20_000
# A model's verdict turns at the wrong place in a new field, so pairs some way from it are worth a label too.
_ODDS_OF_HALF_THE_WORTH = 3.0


class UnsurePairs(Generic[Row]):
    """Takes scored rows chunk by chunk, and holds only the least sure, so that memory stays flat."""

    def __init__(self, judge: Judge, count: int, threshold: float) -> None:
        self._judge, self._count = judge, count
        self._turning_odds = log_odds_of(np.array([threshold]))
        self._pool: list[tuple[float, int, Pair, Row]] = []
        self._pooled: set[int] = set()

    def add(self, rows: Sequence[Row], pairs: Sequence[Pair], scores: Scores) -> None:
        """Pairs that need no model, that repeat, or that the model was trained on are passed over."""
        distance = (log_odds_of(scores.probability) - self._turning_odds) / _ODDS_OF_HALF_THE_WORTH
        hashes = pair_hashes([prepared(pair, self._judge.recipe.preparation) for pair in pairs])
        is_open = (scores.stage >= Stage.CHEAP_FEATURES) & ~np.isin(hashes, self._judge.seen)
        for at in np.flatnonzero(is_open).tolist():
            if (key := int(hashes[at])) not in self._pooled:
                self._pooled.add(key)
                heapq.heappush(self._pool, (1 / (1 + distance[at] ** 2), key, pairs[at], rows[at]))
                if len(self._pool) > max(_POOL, self._count):
                    self._pooled.remove(heapq.heappop(self._pool)[1])

    def chosen(self) -> list[Row]:
        """The most useful first, so that one may stop labelling anywhere."""
        if not self._pool:
            return []
        doubts, _, pairs, rows = zip(*sorted(self._pool, reverse=True), strict=True)
        return [rows[at] for at in varied_choice(pairs, np.array(doubts), self._count)]


def varied_choice(pairs: Sequence[Pair], doubts: Floats, count: int) -> list[int]:
    """Each pick has the highest doubt, discounted by the words that it shares with the nearest earlier pick.

    >>> pairs = [("lost card", "card gone"), ("lost card", "card gone!"), ("new pin", "change pin")]
    >>> varied_choice(pairs, np.array([1.0, 0.9, 0.6]), 2)
    [0, 2]
    """
    from sklearn.feature_extraction.text import TfidfVectorizer

    def terms(pair: Pair) -> list[str]:
        return words(" ".join(pair).lower()) or list(pair)

    vectors = TfidfVectorizer(analyzer=terms, binary=True).fit_transform(pairs)
    by_term, novelty = vectors.T.tocsr(), np.ones(len(pairs))
    chosen: list[int] = []
    for _ in range(min(count, len(pairs))):
        chosen.append(pick := int((doubts * novelty).argmax()))
        novelty = np.minimum(novelty, 1.001 - (vectors[[pick]] @ by_term).toarray()[0])
        novelty[pick] = -1
    return chosen
