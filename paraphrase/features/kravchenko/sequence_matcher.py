"""The ratio of Python's `difflib.SequenceMatcher`."""

from collections.abc import Sequence

import numpy as np

from paraphrase.features.kravchenko.common_runs import common_runs
from paraphrase.pairs import Floats, Pair


def sequence_ratio(first: str, second: str) -> float:
    """Equal to `SequenceMatcher(None, first, second, autojunk=False).ratio()`, which is slow on long texts.

    >>> sequence_ratio("abcd", "bcde")
    0.75
    """
    if first == second:
        return 1.0
    return 2 * sum(common_runs(first, second, shortest=1, ordered=True)) / (len(first) + len(second))


class SequenceRatio:
    columns = ("ratio",)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        return np.array([sequence_ratio(*pair) for pair in pairs]).reshape(len(pairs), 1)
