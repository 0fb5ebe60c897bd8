"""Which candidates `find` has judged: a few for each text, and more for as long as they are accepted."""

import numpy as np

from paraphrase.errors import warn
from paraphrase.search.judging import Judging
from paraphrase.text.ragged import Ids

MOST_CANDIDATES = 30
# Chosen on the dev parts of the corpora; benchmarks/find_quality.py shows what they give.
_LEAST_LIKENESS = 0.12
_FIRST_CANDIDATES = 3
_QUERIES_AT_ONCE = 200_000


def accepted_pairs(judging: Judging, queries: Ids, collection: Ids) -> dict[tuple[int, int], float]:
    """The probability of each accepted pair of a query and a text of the collection."""
    accepted: dict[tuple[int, int], float] = {}
    capped = 0
    for start in range(0, len(queries) if len(collection) else 0, _QUERIES_AT_ONCE):
        found = judging.index.candidates(
            queries[start : start + _QUERIES_AT_ONCE], collection, MOST_CANDIDATES + 1
        )
        found = found.where(found.likeness >= _LEAST_LIKENESS).best(MOST_CANDIDATES + 1)
        ranks = found.ranks
        depth = np.full(len(judging.index.texts), _FIRST_CANDIDATES)
        is_waiting = ranks < MOST_CANDIDATES
        while len(due := np.flatnonzero(is_waiting & (ranks < depth[found.queries]))):
            is_waiting[due] = False
            probabilities = judging.probabilities(found.queries[due], found.partners[due])
            is_accepted = probabilities >= judging.threshold
            due = due[is_accepted]
            pairs = zip(found.queries[due].tolist(), found.partners[due].tolist(), strict=True)
            accepted.update(zip(pairs, probabilities[is_accepted].tolist(), strict=True))
            np.maximum.at(depth, found.queries[due], 1 + ranks[due] * 5 // 4 + _FIRST_CANDIDATES)
        capped += int(((ranks == MOST_CANDIDATES) & (ranks < depth[found.queries])).sum())
    if capped:
        warn(
            f"{capped:,} texts were still finding matches at the cap of {MOST_CANDIDATES} candidates, "
            "so some pairs may be missing; a second --dedupe over the kept rows finds more"
        )
    if judging.unfamiliar_pairs:
        warn(f"{judging.unfamiliar_pairs:,} pairs are in a language that the model was not built for")
    return accepted
