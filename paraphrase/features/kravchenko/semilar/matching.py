"""Ways of turning a matrix of word similarities into the similarity of two texts."""

from collections.abc import Iterable

import numpy as np

from paraphrase.features.kravchenko.word_grids import best_matches, share
from paraphrase.pairs import Floats


def greedy_total(rows: Iterable[Floats], columns: int, threshold: float) -> float:
    """Each row in turn takes its best column that is still free, if that reaches the threshold."""
    if not columns:
        return 0.0
    total, free = 0.0, np.ones(columns)
    for row in rows:
        offers = row * free
        best = offers.argmax()
        if (offer := offers.item(best)) >= threshold:
            total += offer
            free[best] = 0.0
    return total


def greedy(similarity: Floats, threshold: float) -> float:
    """Greedy one-to-one matching (Rus and Lintean, 2012), over the mean length of the texts.

    Rows choose in order of their best similarity, so a loose match cannot displace an exact one.

    >>> greedy(np.array([[0.5, 0.1], [1.0, 0.0]]), threshold=0.3)
    0.5
    """
    offers = similarity.max(axis=1, initial=0.0).tolist()
    order = sorted(range(len(offers)), key=offers.__getitem__, reverse=True)
    rows = (similarity[row] for row in order if offers[row] >= threshold)
    total = greedy_total(rows, similarity.shape[1], threshold)
    return share(2 * total, sum(similarity.shape))


def optimal(similarity: Floats, threshold: float) -> float:
    """The one-to-one matching with the greatest total, over the mean length of the texts.

    >>> float(optimal(np.array([[1.0, 0.75], [0.75, 0.0]]), threshold=0.3))
    0.75
    """
    from scipy.optimize import linear_sum_assignment

    costs = np.where(similarity >= threshold, similarity, 0.0)
    costs *= -1
    return share(2 * abs(costs[linear_sum_assignment(costs)].sum()), sum(similarity.shape))


def corley_mihalcea(similarity: Floats, first_weights: Floats, second_weights: Floats) -> float:
    """Corley and Mihalcea (2005): every word's best match, weighted by rarity, in both directions."""
    sides = zip(best_matches(similarity), (first_weights, second_weights), strict=True)
    return sum(share((best * weights).sum(), weights.sum()) for best, weights in sides) / 2
