"""PAN's measure of detected passages (Potthast and others, 2010), macro-averaged."""

import math
from statistics import mean
from typing import NamedTuple

from training.data.pan import Case

# For one pair of documents: its true cases, and the detections.
Outcome = tuple[list[Case], list[Case]]


class Plagdet(NamedTuple):
    plagdet: float
    precision: float
    recall: float
    granularity: float


def plagdet(outcomes: list[Outcome]) -> Plagdet:
    recall = mean(_covered(case, found) for cases, found in outcomes for case in cases)
    precision = mean([_covered(one, cases) for cases, found in outcomes for one in found] or [0])
    counts = [sum(_overlaps(case, one) for one in found) for cases, found in outcomes for case in cases]
    granularity = mean([count for count in counts if count] or [1])
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return Plagdet(f1 / math.log2(1 + granularity), precision, recall, granularity)


def _overlaps(one: Case, other: Case) -> bool:
    return all(one[at] < other[at + 1] and other[at] < one[at + 1] for at in (0, 2))


def _covered(case: Case, others: list[Case]) -> float:
    """The share of the characters on both sides that overlapping others cover."""
    covered = 0
    for at in (0, 2):
        spans = (
            range(max(case[at], one[at]), min(case[at + 1], one[at + 1]))
            for one in others
            if _overlaps(case, one)
        )
        covered += len(set().union(*spans))
    return covered / (case[1] - case[0] + case[3] - case[2])
