"""Weights that are added to a fitted detector, because the labelled corpora cannot teach them.

Those corpora are built from look-alike pairs, so a fit on them gives plain similarity too little weight
for ordinary text. The weights were chosen on the dev parts of the unseen fields and of the meaning set.
"""

from dataclasses import replace

import numpy as np

from paraphrase.models.scoring.fitted_classifier import Branch, FittedClassifier, Linear, Trees

BIAS = "bias"


def with_priors(
    detector: FittedClassifier, columns: list[str], everywhere: dict[str, float], in_branch: dict[str, float]
) -> FittedClassifier:
    """`in_branch` is for the pairs whose `split_by` column is 0: long English statements."""
    names = [columns[place] for place in detector.places]

    def shifted(part: Linear) -> Linear:
        added = dict(in_branch if isinstance(part, Branch) else everywhere)
        bias, weights = part.bias + added.pop(BIAS), np.array(part.weights)
        for name, weight in added.items():
            weights[names.index(name)] += weight
        return replace(part, weights=weights, bias=bias)

    parts = (shifted(part) if isinstance(part, Linear) else part for part in detector.parts)
    return replace(detector, parts=tuple(parts))


def sharpened(detector: FittedClassifier, factor: float) -> FittedClassifier:
    """The same verdicts, with log-odds so many times as large."""

    def scaled(part: Linear | Trees) -> Linear | Trees:
        if isinstance(part, Trees):
            return replace(part, values=factor * part.values)
        return replace(part, weights=factor * part.weights, bias=factor * part.bias)

    return replace(detector, parts=tuple(map(scaled, detector.parts)))
