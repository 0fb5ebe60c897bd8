"""Links with their probabilities: some likely pairs of sentences, and those around the good ones."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from paraphrase.pairs import Floats
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.reuse.matching.sentence_table import (
    EMPTY,
    Links,
    SentenceTable,
    codes,
    parted,
    ranks_within,
)
from paraphrase.text.ragged import Ids

_JUDGED_NEIGHBOURS, _LEAST_LIKENESS_NEARBY = 2, 0.06
# Probabilities: to look at a link's neighbours, to look past one, and to look no further.
_TO_GROW, _TO_SKIP, _SETTLED = 0.1, 0.5, 0.95
_SOURCE_REACH = 3
_ROUNDS = 4


class PairScorer(Protocol):
    index: CandidateIndex

    def probabilities(self, ours: Ids, theirs: Ids) -> Floats:
        """That the sentences at these positions say the same."""


def scored(scorer: PairScorer, table: SentenceTable, links: Links) -> Links:
    """The same links, with probabilities. An exact copy is not worth asking about."""
    probability, differs = np.ones(len(links)), table.text[links.ours] != table.text[links.theirs]
    probability[differs] = scorer.probabilities(links.ours[differs], links.theirs[differs])
    return Links(links.ours, links.theirs, probability)


def grown(scorer: PairScorer, table: SentenceTable, seeds: Links, is_open: NDArray[np.bool_]) -> Links:
    """The seeds and the links that they lead to, between positions that are open."""
    links = newest = scored(scorer, table, seeds)
    for _ in range(_ROUNDS):
        ours, theirs = _around(table, newest, links)
        is_wanted = is_open[ours] & is_open[theirs]
        if not is_wanted.any():
            break
        newest = _judged(scorer, table, ours[is_wanted], theirs[is_wanted])
        links += newest
    return links


def _around(table: SentenceTable, newest: Links, known: Links) -> tuple[Ids, Ids]:
    """The pairs around the newest links that are not yet judged, unless the sentence has a sure partner."""
    sure = known.where(known.score >= _SETTLED)
    ours_settled = Links.sorted(sure.ours, table.file[sure.theirs], sure.score)
    theirs_settled = Links.sorted(sure.theirs, table.file[sure.ours], sure.score)
    found = []
    for step in range(-2, 3):
        source_steps = np.arange(-_SOURCE_REACH, _SOURCE_REACH + 1)[:, None]
        is_near = (abs(step) < 2) & (abs(source_steps) < _SOURCE_REACH)
        ours, theirs = np.broadcast_arrays(newest.ours + step, newest.theirs + source_steps)
        is_open = np.tile(ours_settled.find(ours[0], table.file[newest.theirs]) == EMPTY, (len(ours), 1))
        if step == 0:  # The sentence may join two of the source's.
            is_open |= (abs(source_steps) == 1) & (
                theirs_settled.find(theirs, table.file[newest.ours]) == EMPTY
            )
        is_open &= (newest.score >= np.where(is_near, _TO_GROW, _TO_SKIP)) & (table.text[ours] != EMPTY)
        ours, theirs = ours[is_open], theirs[is_open]
        found.append(codes(ours, theirs)[known.find(ours, theirs) == EMPTY])
    return parted(np.unique(np.concatenate(found)))


def _judged(scorer: PairScorer, table: SentenceTable, ours: Ids, theirs: Ids) -> Links:
    """Judges each sentence's likeliest new partners in each source."""
    likeness = scorer.index.likeness(table.text[ours], table.text[theirs])
    ranks = ranks_within(codes(ours, table.file[theirs]), likeness)
    keep = (ranks < _JUDGED_NEIGHBOURS) & (likeness >= _LEAST_LIKENESS_NEARBY)
    return scored(scorer, table, Links(ours, theirs, likeness).where(keep))
