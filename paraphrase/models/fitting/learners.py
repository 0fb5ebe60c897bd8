"""The classifiers that a recipe can name: fitted by scikit-learn, then kept as plain arrays."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

from paraphrase.errors import ParaphraseError
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.fitted_classifier import (
    Branch,
    FittedClassifier,
    Forest,
    Kernel,
    Linear,
    Part,
    Trees,
)
from paraphrase.pairs import Floats

Labels = NDArray[np.bool_]
_FIXED_SETTINGS = ("loss", "init", "kernel", "random_state", "n_jobs")


def fit_classifier(
    recipe: Recipe, table: Floats, places: Sequence[int], labels: Labels, seed: int, split: int | None = None
) -> FittedClassifier:
    """`split` is the place of the recipe's `split_by`. Unless it is among `places`, it splits nothing."""
    settings = recipe.classifier_settings
    if fixed := [key for key in _FIXED_SETTINGS if key in settings]:
        raise ParaphraseError(f"classifier_settings: {fixed[0]} cannot be set")
    learner: Any = _LEARNERS[recipe.classifier]
    if split is not None and split in places:
        learner = partial(learner, split=list(places).index(split))
    try:
        parts = learner(table[:, list(places)], labels, {"random_state": seed} | settings)
    except (TypeError, ValueError) as error:
        raise ParaphraseError(f"cannot fit {recipe.classifier}: {' '.join(str(error).split())}") from error
    return FittedClassifier(np.array(places, np.int32), parts)


def _regression(table: Floats, split: int | None, **settings: Any) -> Any:
    """Rows whose column `split` is 0 have every column twice: what they do not share goes to the copy."""
    # scikit-learn 1.10 turned C into alpha, and recipes keep C.
    if settings.get("C") and "alpha" in LogisticRegression().get_params():
        settings["alpha"] = 1 / settings.pop("C")
    steps = [StandardScaler(), LogisticRegression(**({"max_iter": 1000} | settings))]
    if split is not None:
        centre = table.mean(axis=0)
        steps.insert(
            0, FunctionTransformer(lambda rows: np.c_[rows, (rows - centre) * (rows[:, [split]] == 0)])
        )
    return make_pipeline(*steps)


def _linear(fitted: Any, table: Floats, split: int | None) -> tuple[Part, ...]:
    scaler, regression = fitted[-2:]
    weights = regression.coef_[0] / scaler.scale_
    bias = regression.intercept_ - weights @ scaler.mean_
    if split is None:
        return (Linear(weights, bias),)
    shared, own = np.split(weights, 2)
    return Linear(shared, bias), Branch(own, -own[None] @ table.mean(axis=0), np.array([split], np.int32))


def _nodes(estimators: Sequence[Any], value_column: int, scale: float) -> dict[str, Any]:
    trees = [estimator.tree_ for estimator in estimators]
    roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
    children = [
        root
        + np.where(
            tree.children_left < 0, np.arange(tree.node_count), [tree.children_left, tree.children_right]
        ).T
        for root, tree in zip(roots, trees, strict=True)
    ]
    return {
        "roots": roots.astype(np.int32),
        "children": np.concatenate(children).astype(np.int32),
        "columns": np.concatenate([tree.feature.clip(0) for tree in trees]).astype(np.int32),
        "thresholds": np.concatenate([tree.threshold for tree in trees]),
        "values": scale * np.concatenate([tree.value[:, 0, value_column] for tree in trees]),
    }


def _logistic_regression(
    table: Floats, labels: Labels, settings: dict[str, Any], split: int | None = None
) -> tuple[Part, ...]:
    return _linear(_regression(table, split, **settings).fit(table, labels), table, split)


def _gradient_boosting(table: Floats, labels: Labels, settings: dict[str, Any]) -> tuple[Part, ...]:
    booster = GradientBoostingClassifier(**settings).fit(table, labels)
    trees = Trees(**_nodes(booster.estimators_[:, 0], 0, booster.learning_rate))
    return Linear(
        np.zeros(table.shape[1]), booster.decision_function(table[:1]) - trees.log_odds(table[:1])
    ), trees


def _logistic_boosting(
    table: Floats, labels: Labels, settings: dict[str, Any], split: int | None = None
) -> tuple[Part, ...]:
    """Trees correct a regression, which keeps scores graded beyond the range of the training pairs."""
    start = _regression(table, split, C=settings.pop("C", 0.1))
    booster = GradientBoostingClassifier(init=start, **settings).fit(table, labels)
    trees = Trees(**_nodes(booster.estimators_[:, 0], 0, booster.learning_rate))
    return *_linear(booster.init_, table, split), trees


def _random_forest(table: Floats, labels: Labels, settings: dict[str, Any]) -> tuple[Part, ...]:
    return (Forest(**_nodes(RandomForestClassifier(**settings).fit(table, labels).estimators_, 1, 1.0)),)


def _svm(table: Floats, labels: Labels, settings: dict[str, Any]) -> tuple[Part, ...]:
    """Platt's scaling turns the margin into log-odds."""
    scales = np.sqrt(settings.pop("gamma", 1 / table.shape[1])) / StandardScaler().fit(table).scale_
    machine = SVC(gamma=1.0, **settings)
    margins = cross_val_predict(machine, table * scales, labels, cv=3, method="decision_function")
    platt = LogisticRegression().fit(margins[:, None], labels)
    machine.fit(table * scales, labels)
    slope = platt.coef_[0, 0]
    bias = Linear(np.zeros(table.shape[1]), slope * machine.intercept_ + platt.intercept_)
    return bias, Kernel(scales, machine.support_vectors_, slope * machine.dual_coef_[0])


_LEARNERS = {
    "gradient-boosting": _gradient_boosting,
    "logistic-boosting": _logistic_boosting,
    "logistic-regression": _logistic_regression,
    "random-forest": _random_forest,
    "svm": _svm,
}
