"""Boosted trees whose score can only rise, or only fall, with each chosen column."""

from collections.abc import Sequence

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from paraphrase.models.scoring.fitted_classifier import FittedClassifier, Linear, Trees
from paraphrase.pairs import Floats


def monotonic_booster(directions: Sequence[int], **settings: float) -> HistGradientBoostingClassifier:
    """A column's direction is 1, -1, or 0 for no constraint."""
    booster = HistGradientBoostingClassifier(
        max_iter=200,
        learning_rate=0.08,
        max_depth=4,
        min_samples_leaf=30,
        max_features=0.4,
        l2_regularization=3,
        early_stopping=False,
        monotonic_cst=list(directions),
        random_state=0,
    )
    return booster.set_params(**settings)


def fit_monotonic_trees(
    table: Floats, labels: Floats, directions: Sequence[int], **settings: float
) -> FittedClassifier:
    table = table.astype(np.float32)
    bias, trees = bias_and_trees(monotonic_booster(directions, **settings).fit(table, labels), table)
    constant = Linear(np.zeros(table.shape[1]), np.array([bias]))
    return FittedClassifier(np.arange(table.shape[1], dtype=np.int32), (constant, trees))


def bias_and_trees(booster: HistGradientBoostingClassifier, table: Floats) -> tuple[float, Trees]:
    each_tree = [predictor.nodes for (predictor,) in booster._predictors]
    roots = np.cumsum([0, *map(len, each_tree[:-1])])
    nodes = np.concatenate(each_tree)
    children = (
        np.column_stack([nodes["left"], nodes["right"]])
        + np.repeat(roots, list(map(len, each_tree)))[:, None]
    )
    children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
    trees = Trees(
        roots.astype(np.int32),
        children.astype(np.int32),
        nodes["feature_idx"].astype(np.int32),
        nodes["num_threshold"].copy(),
        nodes["value"].copy(),
    )
    # scikit-learn keeps these trees private, so check that they were read rightly.
    offsets = booster.decision_function(table) - trees.log_odds(table)
    assert np.ptp(offsets) < 1e-6
    return float(offsets[0]), trees
