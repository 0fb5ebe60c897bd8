"""Going on with the training of a model's networks. The model that they came from stays as it was."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from paraphrase.errors import ParaphraseError, require_extra
from paraphrase.features.neural.alignment import Alignment
from paraphrase.features.neural.cross_encoder import CrossEncoder
from paraphrase.holdout import fold_numbers
from paraphrase.models.fitting.adapting.readings import Readings
from paraphrase.models.scoring.judge import Judge
from paraphrase.networks.alignment.token_vectors import TrainingVectors, training_disk
from paraphrase.networks.targets import Targets
from paraphrase.pairs import Grades, Pair
from paraphrase.progress import progress_bar

_FOLDS = 3

# Gives a copy of a toolkit, trained further on these pairs.
Tuner = Callable[[list[Pair], Grades], Any]


def check_tunable(judge: Judge, toolkits: Sequence[str]) -> None:
    tunable = [name for name in _TUNERS if name in judge.features.toolkits]
    for name in toolkits:
        if name not in tunable:
            raise ParaphraseError(
                f"cannot tune {name!r}; of the networks that can be tuned, "
                f"this model has {' and '.join(tunable) or 'none'}"
            )
        require_extra("neural", "torch" if name == "alignment" else "transformers", f"tuning {name}")


def tuned(judge: Judge, toolkits: Sequence[str], taught: Readings, seed: int) -> tuple[Judge, Readings]:
    """The model tuned on all the pairs, and each pair as read by networks that were tuned without it."""
    untuned = judge.features.toolkits
    tuners = {name: _TUNERS[name](untuned[name], taught.compared, seed) for name in toolkits}

    def tuned_on(lesson: Readings) -> Judge:
        lesson, features = lesson[lesson.is_judged], copy(judge.features)
        features.toolkits = untuned | {
            name: tune(lesson.compared, lesson.grades) for name, tune in tuners.items()
        }
        return replace(judge, features=features)

    folds = fold_numbers(taught.pairs, _FOLDS, seed)
    parts = []
    for fold in progress_bar("held-out tunings", np.unique(folds), unit="folds"):
        held = taught[folds == fold]
        parts.append(Readings.of(tuned_on(taught[folds != fold]), held.pairs, held.grades))
    return tuned_on(taught), Readings.joined(parts)[np.argsort(np.argsort(folds, kind="stable"))]


def _head_tuner(toolkit: Alignment, all_pairs: list[Pair], seed: int) -> Tuner:
    from paraphrase.networks.alignment.training import train_further

    start, texts = toolkit.head().weights, (text for pair in all_pairs if all(pair) for text in pair)
    vectors = TrainingVectors(toolkit.checkpoint(), toolkit.quantised, texts, training_disk())

    def tune(pairs: list[Pair], grades: Grades) -> Alignment:
        changed = copy(toolkit)
        changed.weights = train_further(start, pairs, Targets.of_grades(grades), vectors, seed)
        changed._head = None
        return changed

    return tune


def _cross_encoder_tuner(toolkit: CrossEncoder, _: list[Pair], seed: int) -> Tuner:
    from paraphrase.networks.cross_encoder.training import tune_further

    def tune(pairs: list[Pair], grades: Grades) -> CrossEncoder:
        changed = copy(toolkit)
        changed.tuned = toolkit.tuned | {
            route: tune_further(toolkit._encoder(route), [pairs[row] for row in rows], grades[rows], seed)
            for route, rows in toolkit._rows_by_route(pairs, toolkit._trained_routes()).items()
        }
        return changed

    return tune


_TUNERS: dict[str, Callable[[Any, list[Pair], int], Tuner]] = {
    "alignment": _head_tuner,
    "cross-encoder": _cross_encoder_tuner,
}
