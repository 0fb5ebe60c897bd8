"""Classifiers whose score can only rise, or only fall, with each chosen column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from paraphrase.models.scoring.fitted_classifier import FittedClassifier, Linear, Trees
from paraphrase.pairs import Floats
from training.pairs.monotonic_trees import bias_and_trees, monotonic_booster

_PENALTY = 2.0
_LEVELS = 64


def fit_monotonic(
    table: Floats, labels: Floats, weights: Floats, directions: Sequence[int], linear_share: float, trees: int
) -> FittedClassifier:
    """A blend of a logistic regression and boosted trees. A column's direction is 1, -1, or 0 for neither."""
    table = table.astype(np.float32)
    bias, boosted = _trees(table, labels, weights, directions, trees)
    line = _line(table, labels, weights, directions) if linear_share else np.zeros(table.shape[1] + 1)
    parts = (
        Linear(linear_share * line[:-1], linear_share * line[-1:] + (1 - linear_share) * bias),
        replace(boosted, values=(1 - linear_share) * boosted.values),
    )
    return FittedClassifier(np.arange(table.shape[1], dtype=np.int32), parts)


def _line(table: Floats, labels: Floats, weights: Floats, directions: Sequence[int]) -> Floats:
    """A weight for each column, and the bias."""
    centre, scale = table.mean(axis=0), table.std(axis=0) + 1e-3
    rows = np.column_stack([(table - centre) / scale, np.ones(len(table))])

    def loss(line: Floats) -> tuple[float, Floats]:
        odds, penalised = rows @ line, np.append(line[:-1], 0)
        value = weights @ (np.logaddexp(0, odds) - labels * odds) + _PENALTY * penalised @ penalised
        return value, (weights * (expit(odds) - labels)) @ rows + 2 * _PENALTY * penalised

    bounds = [(0 if way > 0 else None, 0 if way < 0 else None) for way in (*directions, 0)]
    line = minimize(loss, np.zeros(rows.shape[1]), jac=True, bounds=bounds, options={"maxiter": 150}).x
    return np.append(line[:-1] / scale, line[-1] - line[:-1] @ (centre / scale))


def _rounded(column: Floats) -> Floats:
    """To the nearest quantile. Weighted bins would be slow to find, and spent on the easy rows."""
    levels = np.unique(np.quantile(column, np.linspace(0, 1, _LEVELS), method="nearest"))
    return np.asarray(levels[np.searchsorted((levels[1:] + levels[:-1]) / 2, column)])


def _trees(
    table: Floats, labels: Floats, weights: Floats, directions: Sequence[int], count: int
) -> tuple[float, Trees]:
    booster = monotonic_booster(directions, max_iter=count, learning_rate=0.1)
    booster.fit(np.column_stack([_rounded(column) for column in table.T]), labels, weights)
    return bias_and_trees(booster, table[:500])
