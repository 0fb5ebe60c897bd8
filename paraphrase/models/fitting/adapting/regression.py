"""Fitting a correction: Bayesian logistic regression on top of a model's log-odds, with a prior of no change.

The shift is a line plus a Gaussian kernel, which can move the field's pairs and leave the rehearsal's alone.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import cdist

from paraphrase.models.fitting.adapting.readings import Readings
from paraphrase.models.fitting.from_recipe import class_count
from paraphrase.models.scoring.correction import (
    OWN_INPUTS,
    Correction,
    inputs_of,
    probability_of,
    standardised,
)
from paraphrase.models.scoring.fitted_classifier import FittedClassifier, Kernel, Linear
from paraphrase.pairs import Floats, Grade

Labels = NDArray[np.bool_]

# The prior's spread for each kind of term, chosen on the dev parts of the unseen corpora and of CLINC150.
_BIAS, _SLOPE, _FEATURE, _KERNEL = 1.0, 0.7, 0.1, 2.0
# Multiples of those spreads. Their fits are averaged by evidence, so that an ordinary field changes little.
_STRENGTHS = (0.25, 0.5, 1.0, 2.0)
_REHEARSAL_WEIGHT = 0.5
# A rehearsed rejection stands for harder pairs of its kind, so it is fitted as if it had been a narrow one.
_NARROW_REJECTION = -2.0
_MOST_LANDMARKS = 400
_MOST_STEPS = 50


def fit_correction(own: Readings, rehearsal: Readings, languages: Labels) -> Correction:
    rows = Readings.joined([own := own[own.is_judged], rehearsal])
    # The rehearsal's weight grows with the labels, or a thousand of them would drown it.
    reminder = _REHEARSAL_WEIGHT * max(1, len(own) / max(len(rehearsal), 1))
    weights = np.repeat([1, reminder], [len(own), len(rehearsal)])
    known = np.ma.masked_invalid(inputs := inputs_of(rows.scores, rows.table))
    centre, scale = known.mean(axis=0).filled(0), known.std(axis=0).filled(0)
    scale[scale < 1e-6] = 1
    standard = standardised(inputs, centre, scale)
    odds = np.r_[inputs[: len(own), 0], inputs[len(own) :, 0].clip(min=_NARROW_REJECTION)]
    detector = _fit_shift(standard, odds, rows.grades > 0, weights)
    grader = None
    if class_count(own.grades) == 3:
        graded = np.isin(rows.grades, [Grade.NEAR_PARAPHRASE, Grade.PRECISE_PARAPHRASE])
        is_precise = rows.grades[graded] == Grade.PRECISE_PARAPHRASE
        grader = _fit_shift(standard[graded], inputs[graded, 1], is_precise, weights[graded])
    places = np.arange(rows.table.shape[1], dtype=np.int32)
    return Correction(places, centre, scale, languages, detector, grader)


def _fit_shift(standard: Floats, odds: Floats, labels: Labels, weights: Floats) -> FittedClassifier:
    count = standard.shape[1]
    spreads = np.r_[[_SLOPE] * OWN_INPUTS, [_FEATURE] * (count - OWN_INPUTS)]
    scales = np.full(count, (2 * count) ** -0.5)
    landmarks = standard[:: -(-len(standard) // _MOST_LANDMARKS)] * scales
    values, axes = np.linalg.eigh(np.exp(-cdist(landmarks, landmarks, "sqeuclidean")))
    whitening = _KERNEL * axes[:, values > 1e-3] / np.sqrt(values[values > 1e-3])
    near = np.exp(-cdist(standard * scales, landmarks, "sqeuclidean"))
    design = np.column_stack([np.full(len(standard), _BIAS), standard * spreads, near @ whitening])
    fits = [_most_probable(strength * design, odds, labels, weights) for strength in _STRENGTHS]
    evidence = np.array([fit[1] for fit in fits])
    shares = np.exp(evidence - evidence.max())
    mean = np.average([strength * fit[0] for strength, fit in zip(_STRENGTHS, fits, strict=True)], 0, shares)
    bias, linear, kernel = np.split(mean, [1, 1 + count])
    parts = Linear(linear * spreads, bias * _BIAS), Kernel(scales, landmarks, whitening @ kernel)
    return FittedClassifier(np.arange(count, dtype=np.int32), parts)


def _most_probable(design: Floats, odds: Floats, labels: Labels, weights: Floats) -> tuple[Floats, float]:
    """Coefficients under a standard normal prior, by Newton's method, and Laplace's log evidence for it."""

    def loss(coefficients: Floats) -> float:
        shifted = odds + design @ coefficients
        return float(
            weights @ (np.logaddexp(0, shifted) - labels * shifted) + coefficients @ coefficients / 2
        )

    coefficients = np.zeros(design.shape[1])
    for _ in range(_MOST_STEPS):
        probability = probability_of(odds + design @ coefficients)
        gradient = design.T @ (weights * (probability - labels)) + coefficients
        scaled = design * np.sqrt(weights * probability * (1 - probability))[:, None]
        curvature = cho_factor(scaled.T @ scaled + np.eye(len(coefficients)))
        step, current = cho_solve(curvature, gradient), loss(coefficients)
        if step @ gradient < 1e-4:
            break
        while loss(coefficients - step) > current:
            step /= 2
        coefficients = coefficients - step
    return coefficients, -loss(coefficients) - float(np.log(np.diag(curvature[0])).sum())
