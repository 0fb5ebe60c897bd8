"""What adapting adds to a model: a shift of each pair's log-odds, after every other stage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paraphrase.models.scoring.fitted_classifier import FittedClassifier, Indices
from paraphrase.models.scoring.scores import Scores, Stage
from paraphrase.pairs import Floats, Pair
from paraphrase.text.language import is_russian

# The inputs that come before the features: the two log-odds so far, and whether a cascade stopped early.
OWN_INPUTS = 3
_MOST_DEVIATIONS = 4
_SMALLEST_SHARE = 1e-6


def log_odds_of(probability: Floats) -> Floats:
    share = probability.clip(_SMALLEST_SHARE, 1 - _SMALLEST_SHARE)
    return np.asarray(np.log(share / (1 - share)))


def probability_of(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-30, 30))))


def inputs_of(scores: Scores, table: Floats) -> Floats:
    """`table` has NaN for the features that a cascade skipped. A pair that nothing graded has even odds."""
    odds = log_odds_of(scores.probability), np.where(scores.precise > 0, log_odds_of(scores.precise), 0)
    return np.column_stack([*odds, scores.stage == Stage.CHEAP_FEATURES, table])


def standardised(inputs: Floats, centre: Floats, scale: Floats) -> Floats:
    """A skipped feature counts as average, and an extreme one as no more than unusual."""
    return np.nan_to_num((inputs - centre) / scale).clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)


@dataclass(frozen=True)
class Correction:
    """It reads the features at `places`. `detector` and `grader` give the shifts, from standardised inputs.

    `languages` says whether the labels had texts that are not Russian, and texts that are. They tell nothing
    of a pair in another language, so that keeps its score.
    """

    places: Indices
    centre: Floats
    scale: Floats
    languages: NDArray[np.bool_]
    detector: FittedClassifier
    grader: FittedClassifier | None

    def applied(self, pairs: Sequence[Pair], scores: Scores, table: Floats) -> Scores:
        inputs = inputs_of(scores, table.take(self.places, axis=1))
        standard = standardised(inputs, self.centre, self.scale)
        is_covered = [any(self.languages[int(is_russian(text))] for text in pair) for pair in pairs]
        is_shifted = np.array(is_covered, bool) & (scores.stage >= Stage.CHEAP_FEATURES)

        def shifted(probability: Floats, odds: Floats, shift: FittedClassifier | None) -> Floats:
            if shift is None:
                return probability
            return np.where(is_shifted, probability_of(odds + shift.log_odds(standard)), probability)

        return replace(
            scores,
            probability=shifted(scores.probability, inputs[:, 0], self.detector),
            precise=shifted(scores.precise, inputs[:, 1], self.grader),
        )

    def to_arrays(self, prefix: str) -> dict[str, Any]:
        arrays = {
            f"{prefix}.{name}": getattr(self, name) for name in ("places", "centre", "scale", "languages")
        }
        grader = self.grader.to_arrays(f"{prefix}.grader") if self.grader else {}
        return arrays | self.detector.to_arrays(f"{prefix}.detector") | grader

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any], prefix: str, places: Indices) -> "Correction":
        """`places` says where each column of the table that it was fitted on is now."""
        own_places = places.take(arrays[f"{prefix}.places"].reshape(-1))
        inputs = np.arange(OWN_INPUTS + len(own_places), dtype=np.int32)
        centre, scale = (arrays[f"{prefix}.{name}"].reshape(len(inputs)) for name in ("centre", "scale"))
        if not (scale > 0).all():
            raise ValueError(f"{prefix} has a scale that is not positive")

        def shift(name: str) -> FittedClassifier:
            classifier = FittedClassifier.from_arrays(arrays, f"{prefix}.{name}", inputs)
            classifier.check(len(inputs))
            return classifier

        grader = shift("grader") if f"{prefix}.grader.places" in arrays else None
        languages = arrays[f"{prefix}.languages"].reshape(2)
        return cls(own_places, centre, scale, languages, shift("detector"), grader)
