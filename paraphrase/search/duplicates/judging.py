"""The verdicts on the candidate pairs of distinct rows. An index folder keeps them for another threshold."""

from typing import NamedTuple

import numpy as np

from paraphrase.encoders.cache import CACHE, is_kept_for_later_runs
from paraphrase.pairs import Floats
from paraphrase.search.duplicates.deleting import DeletingRule
from paraphrase.search.duplicates.distinct import Distinct
from paraphrase.search.duplicates.groups import Links
from paraphrase.search.duplicates.matching import Doubts, judge_candidates
from paraphrase.search.duplicates.row_scores import RowScores
from paraphrase.search.retrieval.judged_pairs import JudgeOptions
from paraphrase.text.ragged import Ids


class Verdicts(NamedTuple):
    """Each judged pair once, the lower number first. `confidence` is the deleting rule's, if there is one."""

    firsts: Ids
    seconds: Ids
    probability: Floats
    confidence: Floats

    def links(self, scores: Floats, least: float) -> Links:
        kept = scores >= least
        pairs = zip(self.firsts[kept].tolist(), self.seconds[kept].tolist(), strict=True)
        return dict(zip(pairs, scores[kept].tolist(), strict=True))


def verdicts_on(
    model: JudgeOptions,
    distinct: Distinct,
    queries: Ids,
    against: Ids | None,
    candidates: int,
    rule: DeletingRule | None = None,
) -> Verdicts:
    """On pairs of two queries, or of a query and a row of `against`."""
    if not len(queries) or (against is not None and not len(against)):
        return Verdicts(*np.zeros((2, 0), np.int64), *np.zeros((2, 0)))
    kind = is_kept_for_later_runs() and model.score_kind
    sides = [None if side is None else side.tolist() for side in (queries, against)]
    search = (
        ascii([distinct.cells, distinct.blocks, sides, model.threshold, candidates, not rule]) if kind else ""
    )
    keys = [f"verdicts {search}", f"doubts {search}"]
    if kind and len(known := CACHE.find(kind, keys)) == len(keys):
        table, doubts = known[keys[0]], Doubts(*known[keys[1]].tolist())
    else:
        scores = RowScores(model, distinct.cells)
        nearest, doubts = judge_candidates(scores, np.array(distinct.blocks), queries, against, candidates)
        firsts, seconds, probability = scores.judged()
        table = np.array(
            [firsts, seconds, probability, rule.confidence(scores, nearest) if rule else probability]
        )
        if kind:
            CACHE.add(kind, dict(zip(keys, (table, np.array(doubts)), strict=True)))
    doubts.warn(candidates)
    return Verdicts(table[0].astype(np.int64), table[1].astype(np.int64), table[2], table[3])
