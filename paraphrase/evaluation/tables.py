"""The tables of `evaluate` and `ablate`, in Python."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from paraphrase.errors import ParaphraseError, warn
from paraphrase.evaluation import ablation, report
from paraphrase.evaluation.splits import DEFAULT_FOLDS, Split, cross_validation, fixed_test, whole_file
from paraphrase.evaluation.systems import System, run_systems
from paraphrase.features.inputs import as_names, as_pairs
from paraphrase.io.tables.labelled import LabelledPairs, read_labelled
from paraphrase.io.tables.labels import describe_mapping, grade_labels
from paraphrase.io.tables.options import TableOptions
from paraphrase.models.classifier import ParaphraseClassifier, as_stored
from paraphrase.models.fitting.thresholds import target_of
from paraphrase.models.recipe import RecipeSpec, as_recipe

Model = str | Path | ParaphraseClassifier


def evaluate(
    data: Any,
    labels: Any = None,
    *,
    models: Model | Sequence[Model] = (),
    recipes: RecipeSpec | Sequence[RecipeSpec] = (),
    cv: int | None = None,
    test: Any = None,
    grouped: bool = False,
    classes: int = 2,
    threshold: float | None = None,
    precision: float | None = None,
    recall: float | None = None,
    translators: Sequence[str] | None = None,
    seed: int = 0,
    **table: Any,
) -> list[dict[str, Any]]:
    """The rows of `paraphrase evaluate`: the models, then the recipes, each compared with the first row.

    `data` is a file, or pairs with their `labels`; `test` is a file, or `(pairs, labels)`. A model may be a
    fitted classifier. The other keywords are the command's flags, such as `positive` and `label_column`.

    >>> pairs = [("a red car", "a red automobile"), ("a red car", "two green trees")]
    >>> [(row["name"], row["accuracy"]) for row in evaluate(pairs, [1, 0], models="fast")]
    [('fast', 1.0)]
    """
    fitted = [as_recipe(recipe) for recipe in _listed(recipes)]
    scored: list[System] = [
        model if isinstance(model, str | Path) else as_stored(model)
        for model in _listed(models) or ([] if fitted else ["default"])
    ]
    if scored and (cv or grouped or (fitted and test is None)):
        raise ParaphraseError(
            "a model is never fitted, so it cannot be cross-validated; give recipes or test"
        )
    suggests = target_of(precision, recall) is not None
    options = _table_options(table)
    if fitted:
        split = _split(_labelled(data, labels, options), test, cv, grouped, classes, seed, options)
    else:
        rows = _labelled(data, labels, options) if test is None else _test(test, options)
        split = whole_file(rows, classes)
    outcomes = run_systems(split, [*scored, *fitted], as_names(translators), threshold, seed)
    for outcome in outcomes:
        for matter, places in outcome.scores.concerns().items():
            warn(f"{len(places)} of {len(split.test.pairs)} pairs (the first at index {places[0]}): {matter}")
    header = report.COLUMNS + (report.SUGGESTION if suggests else ())
    return _only(header, [report.row(outcome, outcomes[0], split, precision, recall) for outcome in outcomes])


def ablate(
    data: Any,
    labels: Any = None,
    *,
    by: str = "toolkit",
    combinations: bool = False,
    recipe: RecipeSpec = "mt-ensemble",
    toolkits: Sequence[str] | None = None,
    cv: int | None = None,
    test: Any = None,
    grouped: bool = False,
    classes: int = 2,
    translators: Sequence[str] | None = None,
    seed: int = 0,
    **table: Any,
) -> list[dict[str, Any]]:
    """The rows of `paraphrase ablate`. The data and the keywords are given as to `evaluate`."""
    if by not in ("toolkit", "engine", "feature"):
        raise ParaphraseError(f"by: expected toolkit, engine or feature; got {by!r}")
    chosen = as_recipe(recipe).with_toolkits(as_names(toolkits)) if toolkits else as_recipe(recipe)
    options = _table_options(table)
    split = _split(_labelled(data, labels, options), test, cv, grouped, classes, seed, options)
    return _only(
        ablation.COLUMNS, ablation.ablate(split, chosen, by, combinations, as_names(translators), seed)
    )


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _only(header: Sequence[str], rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{column: row[column] for column in header} for row in rows]


def _table_options(keywords: Mapping[str, Any]) -> TableOptions:
    options = TableOptions(**keywords)
    columns = options.columns.split(",") if isinstance(options.columns, str) else options.columns
    label_column, sheet = (None if one is None else str(one) for one in (options.label_column, options.sheet))
    return replace(
        options, columns=tuple(map(str, columns)) if columns else None, label_column=label_column, sheet=sheet
    )


def _labelled(data: Any, labels: Any, options: TableOptions) -> LabelledPairs:
    if isinstance(data, str | os.PathLike) != (labels is None):
        raise ParaphraseError("expected a file of labelled pairs, or else pairs and their labels")
    if labels is None:
        file = read_labelled(data, options)
        return replace(file, pairs=as_pairs(file.pairs))
    pairs, labels = as_pairs(data), np.ravel(labels).tolist()
    if len(labels) != len(pairs) or not pairs:
        raise ParaphraseError(f"expected pairs and a label for each, got {len(pairs)} and {len(labels)}")
    meanings = grade_labels(labels, options.positive)
    grades = np.array([meanings[label] for label in labels], np.int64)
    return LabelledPairs(pairs, grades, list(range(len(pairs))), describe_mapping(meanings))


def _test(test: Any, options: TableOptions) -> LabelledPairs:
    data, labels = test if isinstance(test, tuple | list) and len(test) == 2 else (test, None)
    return _labelled(data, labels, options)


def _split(
    data: LabelledPairs,
    test: Any,
    cv: int | None,
    grouped: bool,
    classes: int,
    seed: int,
    options: TableOptions,
) -> Split:
    if test is None:
        return cross_validation(data, DEFAULT_FOLDS if cv is None else cv, grouped, classes, seed)
    if cv or grouped:
        raise ParaphraseError("give test, or cv and grouped, not both")
    return fixed_test(data, _test(test, options), classes)
