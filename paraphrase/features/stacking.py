"""Fitting the toolkits that learn so that what comes after them sees honest scores."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from paraphrase.errors import ParaphraseError
from paraphrase.features.feature_set import FeatureSet
from paraphrase.holdout import fold_numbers
from paraphrase.pairs import Floats, Grades, Pair


def fit_and_score_rest(
    features: FeatureSet, pairs: Sequence[Pair], grades: Grades, held: NDArray[np.bool_], seed: int
) -> Floats:
    """Fit the learning toolkits on the pairs that are not `held`, and give their columns for the rest."""
    if held.all() or not held.any() or len(set(grades[~held] > 0)) < 2:
        raise ParaphraseError(f"{len(pairs)} pairs are too few to hold some out from a toolkit that learns")
    features.fit(list(compress(pairs, ~held)), grades[~held], seed)
    return features.table(list(compress(pairs, held)), features.learning)


def out_of_fold(features: FeatureSet, pairs: Sequence[Pair], grades: Grades, folds: int, seed: int) -> Floats:
    """The whole table, with no pair scored by a toolkit that saw it. The toolkits end up fitted on all."""
    table = features.table(pairs, features.toolkits.keys() - features.learning.keys())
    if features.learning:
        numbers = fold_numbers(pairs, folds, seed)
        for fold in np.unique(numbers):
            table[numbers == fold] += fit_and_score_rest(features, pairs, grades, numbers == fold, seed)
        features.fit(pairs, grades, seed)
    return table
