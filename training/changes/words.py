"""The classifiers that tell a differing word from a reworded one, a family of terms each."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from paraphrase.models.fitting.learners import fit_classifier
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.models.scoring.long_text.weights import FAMILIES, WORDS_FILE, rows_of
from paraphrase.models.scoring.long_text.word_evidence import COLUMNS
from training.changes.edits import TAUGHT
from training.changes.examples import examples
from training.places import place

_TREES = {"n_estimators": 150, "max_depth": 5, "learning_rate": 0.08, "min_samples_leaf": 15}
_TREES |= {"subsample": 0.7, "max_features": 0.25}
_MOST_REWORDED = 20_000


def build(out: Path) -> None:
    found = examples("train")
    table = np.concatenate([each.evidence.table for each in found])
    differs = np.concatenate([each.differing() for each in found])
    edits = np.repeat([each.edit for each in found], [len(each.evidence.table) for each in found])
    arrays = {}
    for family in FAMILIES:
        rows = rows_of(family, table)
        fitted = _fitted(table[rows & differs & np.isin(edits, TAUGHT[family])], table[rows & (edits == "")])
        arrays |= fitted.to_arrays(family)
    save_file(arrays, place(out, WORDS_FILE))


def _fitted(differing: np.ndarray, reworded: np.ndarray) -> FittedClassifier:
    """The odds are put right for the reworded terms that are left out."""
    kept = np.random.default_rng(0).permutation(reworded)[:_MOST_REWORDED]
    # A blank row of each class, as a small sample may have no other.
    blank = np.zeros((2, len(COLUMNS)))
    table, labels = (
        np.r_[differing, blank, blank, kept],
        np.repeat([True, False], [len(differing) + 2, len(kept) + 2]),
    )
    fitted = fit_classifier(
        Recipe([], classifier_settings=_TREES), table, range(len(COLUMNS)), labels, seed=0
    )
    start, trees = fitted.parts
    shift = np.log((len(kept) + 2) / (len(reworded) + 2))
    return replace(fitted, parts=(replace(start, bias=start.bias + shift), trees))
