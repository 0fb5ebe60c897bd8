"""From a fitted model and a field's labelled pairs to an adapted model, with an estimate of its gain."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from paraphrase.errors import UnusableLabels, warn
from paraphrase.holdout import fold_numbers
from paraphrase.models.fitting.adapting.comparison import BeforeAndAfter
from paraphrase.models.fitting.adapting.readings import Readings
from paraphrase.models.fitting.adapting.regression import fit_correction
from paraphrase.models.fitting.adapting.rehearsal import known_rehearsal
from paraphrase.models.fitting.adapting.tuning import check_tunable, tuned
from paraphrase.models.fitting.conflict_rule import as_labels_allow
from paraphrase.models.fitting.from_recipe import class_count
from paraphrase.models.scoring.judge import Judge, pair_hashes
from paraphrase.models.scoring.scores import Scores
from paraphrase.pairs import Grade, Grades, Pair, two_class_grades
from paraphrase.progress import progress_bar
from paraphrase.text.language import is_russian
from paraphrase.text.preparation import prepared

_FOLDS = 5
_FEWEST_OF_A_CLASS = 5
_SHARE_TO_COVER_A_LANGUAGE = 0.02
_SHARE_FORGOTTEN_TO_WARN = 0.1


def adapt(
    judge: Judge, pairs: Sequence[Pair], grades: Grades, tune: Sequence[str] = (), seed: int = 0
) -> tuple[Judge, BeforeAndAfter]:
    """Takes normalised pairs. `tune` names the toolkits whose networks are trained further as well."""
    check_tunable(judge, tune)
    usable = [row for row, pair in enumerate(pairs) if all(pair)]
    if len(usable) < len(pairs):
        warn(f"{len(pairs) - len(usable)} pairs with an empty text are left out of training")
    pairs, grades = [pairs[row] for row in usable], grades[usable]
    _require_enough(grades)
    if seen := judge.count_seen(pairs):
        warn(
            f"the model has seen {seen:,} of the {len(pairs):,} pairs in training, which flatters the figures"
        )

    before = own = Readings.of(judge, pairs, grades)
    if (recipe := as_labels_allow(judge.recipe, pairs, grades)) != judge.recipe:
        judge = replace(judge, recipe=recipe)
        own = Readings.of(judge, pairs, grades)
    if not own.is_judged.any():
        raise UnusableLabels("every pair is a text against itself, so there is nothing to learn")
    if unfamiliar := int(own.scores.unfamiliar.sum()):
        warn(f"{unfamiliar:,} of the {len(pairs):,} pairs are in a language that the model was not built for")
    languages, classes = _languages(pairs), min(judge.classes, class_count(grades))
    rehearsal = known_rehearsal(judge, languages)
    if tune:
        judge, both = tuned(judge, tune, Readings.joined([own, rehearsal]), seed)
        own, rehearsal = both[: len(own)], both[len(own) :]

    correction = fit_correction(own, rehearsal, languages)
    _warn_of_forgetting(correction.applied(rehearsal.pairs, rehearsal.scores, rehearsal.table), rehearsal)
    hashes = pair_hashes([prepared(pair, judge.recipe.preparation) for pair in pairs])
    adapted = replace(
        judge,
        recipe=replace(judge.recipe, name=f"{judge.recipe.name.removesuffix('-adapted')}-adapted"),
        corrections=(*judge.corrections, correction),
        seen=np.union1d(judge.seen, hashes),
    )
    if classes == 2 or Grade.PARAPHRASE in grades:
        classes, grades = 2, two_class_grades(grades)
    return adapted, BeforeAndAfter(grades, before.scores, _held_out(own, rehearsal, languages, seed), classes)


def _held_out(own: Readings, rehearsal: Readings, languages: NDArray[np.bool_], seed: int) -> Scores:
    folds = fold_numbers(own.pairs, _FOLDS, seed)
    parts = []
    for fold in progress_bar("held-out fits", np.unique(folds), unit="folds"):
        correction, held = fit_correction(own[folds != fold], rehearsal, languages), own[folds == fold]
        parts.append(correction.applied(held.pairs, held.scores, held.table))
    return Scores.joined(parts, np.argsort(np.argsort(folds, kind="stable")))


def _languages(pairs: Sequence[Pair]) -> NDArray[np.bool_]:
    russian = np.mean([is_russian(text) for pair in pairs for text in pair])
    return np.array([1 - russian, russian]) >= _SHARE_TO_COVER_A_LANGUAGE


def _require_enough(grades: Grades) -> None:
    paraphrases, others = int((grades > 0).sum()), int((grades == 0).sum())
    if min(paraphrases, others) < _FEWEST_OF_A_CLASS:
        raise UnusableLabels(
            f"adapting needs at least {_FEWEST_OF_A_CLASS} pairs of each class; "
            f"these have {paraphrases} paraphrases and {others} non-paraphrases"
        )


def _warn_of_forgetting(scores: Scores, rehearsal: Readings) -> None:
    if (lost := int((scores.grades() != rehearsal.grades).sum())) > _SHARE_FORGOTTEN_TO_WARN * len(rehearsal):
        warn(
            f"the labels pull against what the model knew: it now fails {lost} of the {len(rehearsal)} "
            "checks on negations, numbers, roles, rewordings and unrelated texts that it passed"
        )
