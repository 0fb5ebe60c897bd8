"""The two ways to a model, from a recipe or from another model, each with an optional threshold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import StratifiedKFold

from paraphrase.errors import UnusableLabels, warn
from paraphrase.messages import Message
from paraphrase.models.fitting.adapting.adaptation import adapt
from paraphrase.models.fitting.adapting.comparison import BeforeAndAfter
from paraphrase.models.fitting.conflict_rule import as_labels_allow
from paraphrase.models.fitting.from_recipe import class_count, features_for, fit_on_table, training_table
from paraphrase.models.fitting.thresholds import Choice, Target, choose_threshold
from paraphrase.models.folder import StoredModel
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.scores import DEFAULT_THRESHOLD
from paraphrase.pairs import Floats, Grades, Pair, two_class_grades
from paraphrase.progress import progress_bar

_FEW_PAIRS = 2_000
_FOLDS = 5


@dataclass(frozen=True)
class Trained:
    judge: Judge
    choice: Choice | None
    comparison: BeforeAndAfter | None = None


def from_recipe(
    recipe: Recipe,
    pairs: Sequence[Pair],
    grades: Grades,
    translators: Sequence[str] | None,
    target: Target | None,
    seed: int,
) -> Trained:
    recipe = as_labels_allow(recipe, pairs, grades)
    features = features_for(recipe, class_count(grades), translators)
    if len(pairs) < _FEW_PAIRS:
        warn(
            Message(
                "a recipe starts from nothing, and {pairs:,} pairs are few; "
                "starting from the shipped model default usually does better",
                pairs=len(pairs),
                setting="from",
            )
        )
    table, grades = training_table(recipe, features, pairs, grades, seed)
    judge = fit_on_table(recipe, features, table, grades, pairs, seed)
    if target is None:
        return Trained(judge, None)
    return Trained(judge, _chosen(grades, _held_out(judge, table, grades, pairs, seed), target))


def from_model(
    source: StoredModel,
    pairs: Sequence[Pair],
    grades: Grades,
    tune: Sequence[str],
    target: Target | None,
    seed: int,
) -> Trained:
    if target is None and source.threshold != DEFAULT_THRESHOLD:
        warn(f"adapting changes the probabilities, so the model's threshold {source.threshold:g} is not kept")
    judge, comparison = adapt(source.judge, pairs, grades, tune, seed)
    choice = _chosen(comparison.expected, comparison.after.probability, target) if target else None
    return Trained(judge, choice, comparison)


def _chosen(grades: Grades, probability: Floats, target: Target) -> Choice:
    choice = choose_threshold(grades > 0, probability, target)
    if choice.doubt:
        warn(choice.doubt)
    return choice


def _held_out(judge: Judge, table: Floats, grades: Grades, pairs: Sequence[Pair], seed: int) -> Floats:
    """Each row's probability from classifiers that were fitted on the other folds of the table."""
    grades, probability = two_class_grades(grades), np.empty(len(table))
    if (rarest := min((grades > 0).sum(), (grades == 0).sum())) < _FOLDS:
        raise UnusableLabels(
            f"choosing a threshold needs {_FOLDS} held-out pairs of each class; the rarer class has {rarest}"
        )
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=seed).split(table, grades)
    for kept, held in progress_bar("held-out fits", folds, total=_FOLDS, unit="folds"):
        part = fit_on_table(judge.recipe, judge.features, table[kept], grades[kept], pairs[:1], seed)
        probability[held] = part.detector.probability(table[held])
        if part.screen:
            early = part.screen.probability(table[held])
            probability[held] = np.where(part.is_settled(early, table[held]), early, probability[held])
    return probability
