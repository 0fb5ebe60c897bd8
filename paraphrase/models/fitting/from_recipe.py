"""From a recipe and labelled pairs to a fitted model."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial

import numpy as np

from paraphrase.errors import ParaphraseError, UnusableLabels, warn
from paraphrase.features.feature_set import FeatureSet
from paraphrase.features.stacking import fit_and_score_rest, out_of_fold
from paraphrase.holdout import held_out
from paraphrase.models.fitting.learners import fit_classifier
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.models.scoring.judge import Judge, in_fixed_order, pair_hashes
from paraphrase.pairs import Floats, Grade, Grades, Pair, two_class_grades
from paraphrase.text.language import language_of
from paraphrase.text.preparation import prepared

_SMALLEST_WINDOW = 300
_SHARE_TO_KNOW_A_LANGUAGE = 0.01


def class_count(grades: Grades) -> int:
    return 3 if {Grade.NEAR_PARAPHRASE, Grade.PRECISE_PARAPHRASE} <= set(grades.tolist()) else 2


def grades_for(grades: Grades, classes: int | None) -> Grades:
    """The grades to train that many classes on; with None, as many as they have."""
    if classes not in (None, 2, 3):
        raise ParaphraseError(f"expected 2 or 3 classes, got {classes!r}")
    if classes == 3 and class_count(grades) < 3:
        raise UnusableLabels(
            "three classes need labels for both near and precise paraphrases, such as -1/0/1"
        )
    return grades if (classes or class_count(grades)) == 3 else two_class_grades(grades)


def features_for(recipe: Recipe, classes: int, translators: Sequence[str] | None = None) -> FeatureSet:
    toolkits = recipe.toolkits_for(classes)
    unused = set(recipe.three_class_toolkits) - set(toolkits)
    settings = {name: values for name, values in recipe.settings.items() if name not in unused}
    features = FeatureSet(toolkits, translators, settings)
    if translators and not features.translators:
        warn(
            f"the recipe {recipe.name} has no toolkit that reads a translation, so the translators go unused"
        )
    return features


def fit_judge(
    recipe: Recipe,
    pairs: Sequence[Pair],
    grades: Grades,
    translators: Sequence[str] | None = None,
    seed: int = 0,
) -> Judge:
    """Fit on normalised pairs. The model has three classes if the grades have."""
    features = features_for(recipe, class_count(grades), translators)
    return fit_on_table(recipe, features, *training_table(recipe, features, pairs, grades, seed), pairs, seed)


def training_table(
    recipe: Recipe, features: FeatureSet, pairs: Sequence[Pair], grades: Grades, seed: int
) -> tuple[Floats, Grades]:
    """Fit the toolkits that learn, and give the rows that the classifier may be fitted on."""
    chosen_places(recipe, features)  # A mistyped column is better found before the long work.
    pairs = [prepared(pair, recipe.preparation) for pair in pairs]
    usable = [row for row, pair in enumerate(pairs) if all(pair)]
    if len(usable) < len(pairs):
        warn(f"{len(pairs) - len(usable)} pairs with an empty text are left out of training")
    pairs, grades = [in_fixed_order(pairs[row]) for row in usable], grades[usable]
    _require_both_classes(grades, "the training pairs")
    if not (recipe.held_out and features.learning):
        return out_of_fold(features, pairs, grades, recipe.folds, seed), grades
    held = held_out(pairs, recipe.held_out, seed)
    _require_both_classes(grades[held], "the held-out pairs")
    fixed = features.toolkits.keys() - features.learning.keys()
    table = features.table([pairs[row] for row in np.flatnonzero(held)], fixed)
    return table + fit_and_score_rest(features, pairs, grades, held, seed), grades[held]


def fit_on_table(
    recipe: Recipe,
    features: FeatureSet,
    table: Floats,
    grades: Grades,
    all_pairs: Sequence[Pair],
    seed: int = 0,
) -> Judge:
    """Fit the classifiers on ready features. `all_pairs` includes those that only the toolkits saw."""
    places = chosen_places(recipe, features)
    split = features.columns.index(recipe.split_by) if recipe.split_by else None
    fit = partial(fit_classifier, recipe, seed=seed, split=split)
    costly = features.places_of(recipe.costly_toolkits)
    cheap = [place for place in places if place not in costly]

    def fit_grader(columns: list[int]) -> FittedClassifier | None:
        rows = np.isin(grades, [Grade.NEAR_PARAPHRASE, Grade.PRECISE_PARAPHRASE])
        is_precise = grades[rows] == Grade.PRECISE_PARAPHRASE
        return fit(table[rows], columns, is_precise) if class_count(grades) == 3 else None

    texts = [text for pair in all_pairs for text in pair]
    languages, counts = np.unique([language_of(text) for text in texts], return_counts=True)
    return Judge(
        recipe=_pinned(recipe, features),
        features=features,
        detector=fit(table, places, grades > 0),
        grader=fit_grader(places),
        screen=fit(table, cheap, grades > 0) if recipe.costly_toolkits else None,
        typical=table.mean(axis=0),
        window=max(_SMALLEST_WINDOW, int(np.percentile([len(text) for text in texts], 99))),
        languages=languages[counts >= _SHARE_TO_KNOW_A_LANGUAGE * len(texts)].tolist(),
        seen=np.unique(pair_hashes([prepared(pair, recipe.preparation) for pair in all_pairs])),
        screen_grader=fit_grader(cheap) if recipe.costly_toolkits and recipe.settle_above < 1 else None,
    )


def chosen_places(recipe: Recipe, features: FeatureSet) -> list[int]:
    """The columns that the recipe's patterns match, with or without the engine; all, if it has none."""
    if recipe.split_by and recipe.split_by not in features.columns:
        raise ParaphraseError(f"split_by: no column is named {recipe.split_by!r}")
    if recipe.costly_toolkits and recipe.settle_rejections_by not in ("", *features.columns):
        raise ParaphraseError(f"settle_rejections_by: no column is named {recipe.settle_rejections_by!r}")
    places: set[int] = set()
    for pattern in recipe.columns or ["*"]:
        matched = {
            place
            for place, column in enumerate(features.columns)
            if fnmatchcase(column, pattern) or fnmatchcase(column.partition("@")[0], pattern)
        }
        if not matched:
            raise ParaphraseError(
                f"no column matches {pattern!r}; they have names like {features.columns[0]}"
            )
        places |= matched
    return sorted(places)


def _pinned(recipe: Recipe, features: FeatureSet) -> Recipe:
    settings = {name: recipe.settings.get(name, {}) | pins for name, pins in features.pinned.items()}
    return replace(recipe, settings={name: values for name, values in settings.items() if values})


def _require_both_classes(grades: Grades, what: str) -> None:
    paraphrases = int((grades > 0).sum())
    if paraphrases in (0, len(grades)):
        raise UnusableLabels(
            f"{what} must have both classes; they have {paraphrases} paraphrases "
            f"and {len(grades) - paraphrases} non-paraphrases"
        )
