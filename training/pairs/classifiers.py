"""The classifiers of `small` and `default`, over their networks' scores of the held-out pairs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from paraphrase.models.fitting.from_recipe import chosen_places, fit_on_table
from paraphrase.models.fitting.learners import fit_classifier
from paraphrase.models.folder import SHIPPED, load_model
from paraphrase.models.recipe import as_recipe
from paraphrase.models.scoring.fitted_classifier import FittedClassifier, Linear, Part, Trees
from paraphrase.models.scoring.judge import Judge
from paraphrase.pairs import Floats, Pair
from training.pairs.held_out import HeldOut, features_of
from training.pairs.lesson import Lesson
from training.pairs.shipping import ship
from training.places import place, work_file


def fitted_small(out: Path, without: str = "", taught: Sequence[Pair] = ()) -> Judge:
    """`without` names a part to leave out. `taught` are the networks' pairs, for the record of those seen."""
    held = HeldOut.read("small", out, without)
    return fit_on_table(
        as_recipe("small"), features_of("small", out), held.table, held.grades, [*taught, *held.pairs]
    )


def fitted_default(out: Path, small: Judge, without: str = "", taught: Sequence[Pair] = ()) -> Judge:
    """Its first stage is `small`."""
    recipe, features = as_recipe("default"), features_of("default", out)
    held = HeldOut.read("default", out, without)
    judge = fit_on_table(recipe, features, held.table, held.grades, [*taught, *held.pairs])
    # These columns part precise from near. In the detector they cost accuracy on unseen fields.
    fewer = [column for column in recipe.columns if not column.endswith(("precise", "length_ratio"))]
    chosen, split = chosen_places(replace(recipe, columns=fewer), features), recipe.split_by
    detector = fit_classifier(recipe, held.table, chosen, held.grades > 0, 0, features.columns.index(split))
    places = np.array([features.columns.index(column) for column in small.features.columns], np.int32)
    screen, screen_grader = (
        replace(classifier, places=places[classifier.places]) for classifier in (small.detector, small.grader)
    )
    screen, seen = _on_the_scale_of(detector, screen, held.table), np.union1d(judge.seen, small.seen)
    return replace(judge, detector=detector, screen=screen, screen_grader=screen_grader, seen=seen)


def _on_the_scale_of(last: FittedClassifier, first: FittedClassifier, table: Floats) -> FittedClassifier:
    """Else the pairs that the first stage settles would rank below harder ones that the last one accepts."""
    factor = last.log_odds(table).std() / first.log_odds(table).std()

    def scaled(part: Part) -> Part:
        if isinstance(part, Trees):
            return replace(part, values=factor * part.values)
        assert isinstance(part, Linear)
        return replace(part, weights=factor * part.weights, bias=factor * part.bias)

    return replace(first, parts=tuple(map(scaled, first.parts)))


def _taught(out: Path, *networks: str) -> list[Pair]:
    lessons = (Lesson.read(work_file(out, f"{network}.jsonl")) for network in networks)
    return list(dict.fromkeys(pair for lesson in lessons for pair in lesson.pairs))


def build_small(out: Path) -> None:
    ship(fitted_small(out, taught=_taught(out, "head")), out)


def build_default(out: Path) -> None:
    small = load_model(place(out, SHIPPED / "small")).judge
    ship(fitted_default(out, small, taught=_taught(out, "english", "multilingual")), out)
