"""Metrics, with 95% confidence intervals. A metric that is undefined for the data is None."""

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics

from paraphrase.models.fitting.intervals import wilson_interval
from paraphrase.pairs import Floats, Grades

_CALIBRATION_BINS = 10


def summary(expected: Grades, predicted: Grades, probability: Floats) -> dict[str, float | None]:
    """Precision, recall, F1, ROC AUC and calibration are of "any paraphrase"; the rest count every class."""
    truth, right = expected > 0, expected == predicted
    binary = metrics.precision_recall_fscore_support(truth, predicted > 0, average="binary", zero_division=0)
    recalls = [right[expected == grade].mean() for grade in np.unique(expected)]
    low, high = wilson_interval(int(right.sum()), len(right))
    return {
        "accuracy": float(right.mean()),
        **{name: float(value) for name, value in zip(("precision", "recall", "f1"), binary, strict=False)},
        "macro_f1": float(metrics.f1_score(expected, predicted, average="macro", zero_division=0)),
        "g_mean": float(np.prod(recalls) ** (1 / len(recalls))) if len(recalls) > 1 else None,
        "roc_auc": float(metrics.roc_auc_score(truth, probability)) if 0 < truth.mean() < 1 else None,
        "accuracy_low": low,
        "accuracy_high": high,
        "calibration_error": calibration_error(truth, probability),
    }


def reliability(truth: NDArray[np.bool_], probability: Floats) -> tuple[Floats, Floats, Floats]:
    """A reliability diagram: the mean probability, share of paraphrases and size of each non-empty bin."""
    bins = np.minimum(probability * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    counts = np.bincount(bins).astype(float)
    said, found = (
        np.bincount(bins, values)[counts > 0] / counts[counts > 0] for values in (probability, truth)
    )
    return said, found, counts[counts > 0]


def calibration_error(truth: NDArray[np.bool_], probability: Floats) -> float:
    said, found, counts = reliability(truth, probability)
    return float(np.average(np.abs(said - found), weights=counts))


def suggest_threshold(
    truth: NDArray[np.bool_], probability: Floats, precision: float | None, recall: float | None
) -> tuple[float, float, float] | None:
    """The threshold that meets one target and maximises the other metric, with its precision and recall."""
    if not truth.any():
        return None
    precisions, recalls, thresholds = metrics.precision_recall_curve(truth, probability)
    enough = np.flatnonzero((precisions[:-1] >= (precision or 0)) & (recalls[:-1] >= (recall or 0)))
    if not len(enough):
        return None
    figures = (recalls, precisions) if precision is not None else (precisions, recalls)
    best = max(enough, key=lambda place: (figures[0][place], figures[1][place]))
    # Halfway to the next score down, so that rounding it for print changes no verdict.
    threshold = (thresholds[best] + (thresholds[best - 1] if best else 0)) / 2
    return float(threshold), float(precisions[best]), float(recalls[best])
