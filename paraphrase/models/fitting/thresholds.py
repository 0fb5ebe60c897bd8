"""The threshold that should reach a precision or a recall on new pairs, chosen from held-out scores.

The lowest threshold that just reaches a precision on few pairs owes much to luck, and misses it on new ones.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from paraphrase.errors import ParaphraseError
from paraphrase.models.fitting.intervals import wilson_interval
from paraphrase.pairs import Floats

_TOLERANCE = 0.03
_SHARE_OF_ERRORS_IN_RESERVE = 0.5
_FEWEST_ACCEPTED = 5
_STEPS = 1_000_000


@dataclass(frozen=True)
class Target:
    metric: Literal["precision", "recall"]
    value: float


def target_of(precision: float | None, recall: float | None) -> Target | None:
    if precision is not None and recall is not None:
        raise ParaphraseError("give a precision or a recall, not both")
    if precision is None and recall is None:
        return None
    target = Target("recall", recall or 0) if precision is None else Target("precision", precision)
    if not 0 <= target.value <= 1:
        raise ParaphraseError(f"expected a {target.metric} from 0 to 1, got {target.value}")
    return target


@dataclass(frozen=True)
class Choice:
    """Of the held-out pairs, the threshold accepts `accepted`, and with them `found` of the `paraphrases`."""

    target: Target
    threshold: float
    found: int
    accepted: int
    paraphrases: int

    @property
    def doubt(self) -> str | None:
        """A warning, if the held-out pairs are too few to show even one error at the target's rate."""
        metric, value = self.target.metric, self.target.value
        count = self.accepted if metric == "precision" else self.paraphrases
        if self.found / (count + 1) >= value - _TOLERANCE / 3 and count:
            return None
        return (
            f"the labels cannot confirm a {metric} of {value:g}: the threshold rests on {count:,} held-out "
            f"pairs; label more, or ask for a lower {metric}"
        )

    def __str__(self) -> str:
        figures = " and ".join(
            "{} {:.1%} (95% interval {:.1%} to {:.1%})".format(
                metric, self.found / count, *wilson_interval(self.found, count)
            )
            for metric, count in (("precision", self.accepted), ("recall", self.paraphrases))
            if count
        )
        return f"Stored the threshold {self.threshold:g}. On held-out pairs it gives {figures}."


def choose_threshold(truth: NDArray[np.bool_], probability: Floats, target: Target) -> Choice:
    """
    >>> probability = np.linspace(0.01, 0.99, 99)
    >>> choose_threshold(probability > 0.6, probability, Target("recall", 0.9)).found
    36
    """
    choose = _for_precision if target.metric == "precision" else _for_recall
    # Rounded, so that the number that is printed is the one that is stored.
    threshold = math.floor(choose(truth, probability, target.value) * _STEPS) / _STEPS
    accepted = truth[probability >= threshold]
    return Choice(target, threshold, int(accepted.sum()), len(accepted), int(truth.sum()))


def _for_recall(truth: NDArray[np.bool_], probability: Floats, recall: float) -> float:
    """A new paraphrase is as likely to fall in any of the gaps between the known ones' scores."""
    scores = np.sort(probability[truth])[::-1]
    gaps_above = math.ceil(round(recall * (len(scores) + 1), 9))
    return float(scores[np.clip(gaps_above, 1, len(scores)) - 1])


def _for_precision(truth: NDArray[np.bool_], probability: Floats, precision: float) -> float:
    """The labels must reach it. Unless they are enough by themselves, so must the model's probabilities.

    Failing that, a pair passes only if it is that probable itself, and beats every known non-paraphrase.
    """
    order = np.argsort(-probability, kind="stable")
    scores, labels = probability[order], truth[order]
    ends = np.unique(np.searchsorted(-scores, -scores[labels], side="right"))
    found, expected = np.cumsum(labels)[ends - 1], np.cumsum(scores)[ends - 1]
    aim = precision + _SHARE_OF_ERRORS_IN_RESERVE * (1 - precision)
    lowest = np.array([wilson_interval(*counts)[0] for counts in zip(found, ends, strict=True)])
    is_backed = (lowest >= precision - _TOLERANCE) | (expected >= aim * ends)
    enough = ends[(found >= precision * ends) & is_backed & (ends >= _FEWEST_ACCEPTED)]
    if len(enough):
        return float(scores[enough[-1] - 1])
    return float(min(1, max(aim, probability[~truth].max(initial=0) + 2 / _STEPS)))
