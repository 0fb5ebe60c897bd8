"""Short reworded runs that are scattered over a document, and bear each other out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraphrase.pairs import Floats
from paraphrase.search.reuse.matching.sentence_table import codes
from paraphrase.text.ragged import Ids

# A longer run shows a writer who takes whole passages, which says little about their lone sentences.
_SHORT_RUN = 3
_FROM_THE_SAME_SOURCE, _FROM_ANOTHER_SOURCE, _MOST_SUPPORT = 2.0, 1.0, 2.6  # Log-odds.
_SURE = 0.8
_REACH = 10  # Sentences. Over a whole long document, chance matches would add up.


class Runs(NamedTuple):
    """A value for each run. `position` is that of its first sentence."""

    document: Ids
    source: Ids
    position: Ids
    length: Ids
    probability: Floats
    is_from_outside: NDArray[np.bool_]


def mosaic_support(runs: Runs) -> Floats:
    """The log-odds that each run gains from the short runs near it.

    Other sources' runs count only towards an outside source: they must not tie a writer to a classmate.
    """
    weight = runs.probability * (runs.length <= _SHORT_RUN)
    sure = (weight >= _SURE).astype(float)
    _, pair = np.unique(codes(runs.document, runs.source), return_inverse=True)
    same = _sum_nearby(pair, runs.position, weight) - weight
    elsewhere = _sum_nearby(runs.document, runs.position, sure) - _sum_nearby(pair, runs.position, sure)
    support = _FROM_THE_SAME_SOURCE * same + _FROM_ANOTHER_SOURCE * elsewhere * runs.is_from_outside
    return np.asarray(support.clip(0, _MOST_SUPPORT))


def _sum_nearby(groups: Ids, positions: Ids, values: Floats) -> Floats:
    places = codes(groups, positions)
    order = np.argsort(places)
    totals = np.concatenate([[0], np.cumsum(values[order])])
    first, stop = np.searchsorted(places[order], [places - _REACH, places + _REACH + 1])
    return np.asarray(totals[stop] - totals[first])
