"""What `evaluate` prints of one system."""

from typing import Any

import numpy as np

from paraphrase.errors import warn
from paraphrase.evaluation.metrics import suggest_threshold, summary
from paraphrase.evaluation.splits import Split
from paraphrase.evaluation.systems import SystemResult
from paraphrase.models.fitting.intervals import paired_difference
from paraphrase.pairs import CLASSES, Grade

FIGURES = (
    *("accuracy", "precision", "recall", "f1", "macro_f1", "g_mean", "roc_auc"),
    *("accuracy_low", "accuracy_high", "calibration_error"),
    *("difference", "difference_low", "difference_high"),
)
COLUMNS = ("name", *FIGURES, "pairs", "signature")
SUGGESTION = ("suggested_threshold", "suggested_precision", "suggested_recall")
_SHOWN_CHARACTERS = 300


def row(
    outcome: SystemResult,
    baseline: SystemResult,
    split: Split,
    precision: float | None = None,
    recall: float | None = None,
) -> dict[str, Any]:
    expected, probability = split.test.grades, outcome.scores.probability
    cells: dict[str, Any] = dict.fromkeys(COLUMNS + SUGGESTION)
    cells |= {"name": outcome.name, "pairs": len(expected), "signature": outcome.signature}
    cells |= summary(expected, outcome.predicted, probability)
    if outcome is not baseline:
        cells |= paired_difference(outcome.predicted == expected, baseline.predicted == expected)
    if precision is not None or recall is not None:
        if suggestion := suggest_threshold(expected > 0, probability, precision, recall):
            cells |= dict(zip(SUGGESTION, suggestion, strict=True))
        else:
            warn(f"no threshold gives {outcome.name} that {'recall' if precision is None else 'precision'}")
    return cells


def confusion_counts(outcome: SystemResult, split: Split) -> list[list[int]]:
    """A row for each true class, and a column for each predicted one."""
    grades = CLASSES[split.classes]
    return [
        [int((outcome.predicted[split.test.grades == true] == said).sum()) for said in grades]
        for true in grades
    ]


def confusion_matrix(outcome: SystemResult, split: Split) -> str:
    labels = [grade.label for grade in CLASSES[split.classes]]
    counts = [[str(count) for count in counts] for counts in confusion_counts(outcome, split)]
    rows = zip(["label \\ prediction", *labels], [labels, *counts], strict=True)
    lines = (f"  {title:<18}" + "".join(f"{cell:>20}" for cell in cells) for title, cells in rows)
    return "\n".join([f"Confusion matrix of {outcome.name}:", *lines])


def worst_errors(outcome: SystemResult, split: Split, count: int) -> str:
    """The wrong rows whose true class got the least probability."""
    test = split.test
    columns = np.searchsorted(CLASSES[split.classes], test.grades)
    given = outcome.scores.by_class(split.classes)[np.arange(len(columns)), columns]
    wrong = sorted(np.flatnonzero(outcome.predicted != test.grades), key=given.__getitem__)[:count]
    return "".join(
        f"\n  line {test.lines[place]}: labelled {Grade(test.grades[place]).label}, predicted "
        f"{Grade(outcome.predicted[place]).label}, probability {outcome.scores.probability[place]:.3f}"
        + "".join(f"\n    {_opening(text)}" for text in test.pairs[place])
        for place in wrong
    )


def _opening(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}..."
