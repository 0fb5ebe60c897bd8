"""Which candidates `find` has judged: a few for each text, and more for as long as they are accepted."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraphrase.errors import warn
from paraphrase.messages import Message, Plural
from paraphrase.search.duplicates.groups import Links, group_heads
from paraphrase.search.duplicates.row_scores import RowScores
from paraphrase.search.retrieval.candidates import CandidateIndex, Candidates
from paraphrase.search.retrieval.judged_pairs import PairScores
from paraphrase.text.ragged import Ids

FIRST_CANDIDATES, MOST_CANDIDATES = 3, 30
# A job of few texts judges more than the first candidates of each, up to this many pairs in all.
_PAIRS_OF_A_SMALL_JOB = 1_000
# A smaller collection has the budget of one this large.
_SMALL_COLLECTION = 10_000
_QUERIES_AT_ONCE = 200_000
# When two groups merge, texts that matched only the later head become heads, so the comparison is repeated.
_REGROUPINGS = 20
NEIGHBOURS = 10


class Doubts(NamedTuple):
    """How many texts the budget or the cap stopped, and how many pairs were in an unfamiliar language."""

    cut_short: int = 0
    capped: int = 0
    unfamiliar_pairs: int = 0

    def warn(self, candidates: int) -> None:
        if self.cut_short:
            warn(
                Message(
                    "{texts} still finding matches when the budget of {budget} candidates a text ran out, so "
                    "some pairs may be missing; a budget of {most} lifts it",
                    "candidates",
                    texts=_texts_were(self.cut_short),
                    budget=candidates,
                    most=MOST_CANDIDATES,
                )
            )
        if self.capped:
            warn(
                Message(
                    "{texts} still finding matches at the cap of {most} candidates, so some pairs may be "
                    "missing; a second search of the kept rows finds more",
                    texts=_texts_were(self.capped),
                    most=MOST_CANDIDATES,
                )
            )
        warn_of_language(self.unfamiliar_pairs)


def _texts_were(count: int) -> Message:
    return Plural("{count:,} text was", "{count:,} texts were", count)


def warn_of_language(unfamiliar_pairs: int) -> None:
    if unfamiliar_pairs:
        warn(
            Plural(
                "{count:,} pair is in a language that the model was not built for",
                "{count:,} pairs are in a language that the model was not built for",
                unfamiliar_pairs,
            )
        )


class CandidateBudget:
    """Judges batches of candidates, and counts where it had to stop.

    `candidates` is the budget for the average query. It keeps time linear where matches grow faster.
    """

    def __init__(self, query_count: int, candidates: int) -> None:
        self._pairs_a_query = candidates * max(_SMALL_COLLECTION / query_count, 1)
        affordable = min(_PAIRS_OF_A_SMALL_JOB // query_count, int(self._pairs_a_query))
        self._first_depth = max(FIRST_CANDIDATES, affordable)
        self._capped = self._cut_short = 0

    def accepted(self, scores: PairScores[Any], found: Candidates, query_count: int, accepted: Links) -> Ids:
        """Put the accepted pairs into `accepted`. Returns the queries that the budget left unfinished."""
        found = found.best(MOST_CANDIDATES + 1)
        is_owed = self._follow_matches(scores, found, round(self._pairs_a_query * query_count), accepted)
        is_past_cap = found.ranks == MOST_CANDIDATES
        unfinished = np.unique(found.queries[is_owed & ~is_past_cap])
        self._capped += int((is_owed & is_past_cap).sum())
        self._cut_short += len(unfinished)
        return unfinished

    def doubts(self, unfamiliar_pairs: int) -> Doubts:
        return Doubts(self._cut_short, self._capped, unfamiliar_pairs)

    def _follow_matches(
        self, scores: PairScores[Any], found: Candidates, budget: int, accepted: Links
    ) -> NDArray[np.bool_]:
        """Judge deeper after each match. Returns which candidates the cap or the budget left unjudged."""
        ranks = found.ranks
        depth = np.full(len(scores.index.texts), min(self._first_depth, MOST_CANDIDATES))
        is_waiting = np.ones(len(ranks), bool)
        while True:
            is_owed = is_waiting & (ranks < depth[found.queries])
            due = np.flatnonzero(is_owed & (ranks < MOST_CANDIDATES))
            due = np.sort(due[np.argsort(-found.likeness[due], kind="stable")[:budget]])
            if not len(due):
                return is_owed
            budget -= len(due)
            is_waiting[due] = False
            due = due[_judge(scores, found.queries[due], found.partners[due], accepted)]
            np.maximum.at(depth, found.queries[due], 1 + ranks[due] * 5 // 4 + FIRST_CANDIDATES)


def judge_candidates(
    scores: RowScores, blocks: Ids, queries: Ids, against: Ids | None, candidates: int
) -> tuple[Candidates, Doubts]:
    """Judge pairs of two queries, or of a query and a row of `against`. Returns each query's `NEIGHBOURS`."""
    collection = queries if against is None else against
    budget = CandidateBudget(len(queries), candidates)
    accepted: Links = {}
    nearest = []
    for start in range(0, len(queries), _QUERIES_AT_ONCE):
        found = _in_blocks(scores.index, blocks, queries[start : start + _QUERIES_AT_ONCE], collection)
        unfinished = budget.accepted(scores, found, min(len(queries) - start, _QUERIES_AT_ONCE), accepted)
        if against is None and len(unfinished):
            _compare_heads(scores, found.where(np.isin(found.queries, unfinished)), accepted)
        nearest.append(found.best(NEIGHBOURS))
    return Candidates(*map(np.concatenate, zip(*nearest, strict=True))), budget.doubts(
        scores.unfamiliar_pairs
    )


def _in_blocks(index: CandidateIndex, blocks: Ids, queries: Ids, collection: Ids) -> Candidates:
    """Each query's candidates in its own block. A small block needs no search."""
    count = MOST_CANDIDATES + 1
    if not blocks.any():
        return index.candidates(queries, collection, count).best(count)
    members: defaultdict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, rows in enumerate((queries, collection)):
        for row, block in zip(rows.tolist(), blocks[rows].tolist(), strict=True):
            members[block][side].append(row)
    pairs = []
    for block in members.values():
        ours, theirs = (np.array(rows, np.int64) for rows in block)
        if len(theirs) > count and len(ours):
            pairs.append(index.candidates(ours, theirs, count)[:2])
        else:
            pairs.append((np.repeat(ours, len(theirs)), np.tile(theirs, len(ours))))
    found = index.ranked(*map(np.concatenate, zip(*pairs, strict=True)))
    return found.where(found.queries != found.partners).best(count)


def _compare_heads(scores: RowScores, found: Candidates, accepted: Links) -> None:
    """Judge each group's head against the nearest other heads, so that a spent budget splits no group."""
    count = len(scores.index.texts)
    for _ in range(_REGROUPINGS):
        is_head = np.array(group_heads(accepted, count)) == np.arange(count)
        due = found.where(is_head[found.queries] & is_head[found.partners]).best(FIRST_CANDIDATES)
        if not _judge(scores, due.queries, due.partners, accepted).any():
            return


def _judge(scores: PairScores[Any], firsts: Ids, seconds: Ids, accepted: Links) -> NDArray[np.bool_]:
    """Which of the pairs are accepted. Those go into `accepted`."""
    probabilities = scores.probabilities(firsts, seconds)
    is_accepted = probabilities >= scores.threshold
    pairs = zip(firsts[is_accepted].tolist(), seconds[is_accepted].tolist(), strict=True)
    accepted.update(zip(pairs, probabilities[is_accepted].tolist(), strict=True))
    return is_accepted
