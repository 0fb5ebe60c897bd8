"""How alike the terms of two texts are, and which of them answer one another."""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from paraphrase.models.scoring.long_text.terms import Kind, Terms
from paraphrase.pairs import Floats

# A likeness rises from 0 to `NEARLY_THE_SAME` between these values.
_COSINES, _SHARES_OF_LETTERS = (0.3, 0.8), (0.6, 0.9)
NEARLY_THE_SAME = 0.95


def cosines(ours: Terms, theirs: Terms) -> Floats:
    return np.asarray(ours.vectors @ theirs.vectors.T, float)


def shared_letters(ours: Terms, theirs: Terms) -> Floats:
    return np.asarray(cdist(ours.sounds, theirs.sounds, scorer=Indel.normalized_similarity), float)


def likeness(ours: Terms, theirs: Terms) -> Floats:
    """From 0 to 1, with a row for each of our terms. Only the same word or its gloss has 1."""
    by_meaning = _rising(cosines(ours, theirs), *_COSINES)
    by_spelling = _rising(shared_letters(ours, theirs), *_SHARES_OF_LETTERS)
    found = NEARLY_THE_SAME * np.maximum(by_meaning, by_spelling).clip(0, 1)
    # Two numbers, or two qualifiers, are the same or they are not.
    found[(ours.kinds[:, None] == theirs.kinds) & (theirs.kinds >= Kind.DATE)] = 0
    places: dict[str, list[int]] = {}
    for column, term in enumerate(theirs.terms):
        for name in {term.key, term.lemma}:
            places.setdefault(name, []).append(column)
    for row, term in enumerate(ours.terms):
        for column in (*places.get(term.key, ()), *places.get(term.lemma, ())):
            found[row, column] = 1
    return found


def matched(merits: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of the best matching in which no term has two partners."""
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(merits, maximize=True)
    is_alike = merits[rows, columns] > 0
    return rows[is_alike], columns[is_alike]


def _rising(values: Floats, low: float, high: float) -> Floats:
    return (values - low) / (high - low)
