"""The judges of matches and of their runs, within a tie or against outside sources."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit
from sklearn.metrics import precision_recall_curve

from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.cast import REUSE
from paraphrase.search.reuse.judging.evidence import MatchEvidence, gather_evidence
from paraphrase.search.reuse.judging.judges import PassageJudges
from paraphrase.search.reuse.judging.marking import links_to_judge
from paraphrase.search.reuse.judging.runs import Runs
from paraphrase.search.reuse.judging.survey import Background, PairEvidence
from paraphrase.search.reuse.judging.verdicts import link_kinds
from paraphrase.search.reuse.matching.linking import PairScorer
from paraphrase.search.reuse.matching.pair_model import THRESHOLD
from paraphrase.search.reuse.matching.sentence_table import Links
from paraphrase.search.reuse.matching.shared_words import Wording
from training.reuse.labels import Truth
from training.reuse.rows import Rows, fit

# The betas of two F-scores. That of runs sets which stand, and so who is accused; once two pupils are tied,
# more should be marked. That of sentences sets how far a run reaches.
BETA_IN_A_TIE, BETA_OUTSIDE, _BETA_OF_REACH = 2.0, 1.0, 2.0
# Nothing looks more like reuse than a stock sentence that two texts share, or an honest essay on its
# source's topic, and the examples have few of either.
_WEIGHT_OF_STOCK, _WEIGHT_OF_ONE_TOPIC = 10, 2
# Only PAN has long documents, and copies that are garbled.
_WEIGHT_OF_PAN = 3
_TO_JOIN = (0.15, 0.2, 0.3)
# Pairs that are nearly tied are marked too, or the judges would see almost no honest ones.
_NEARLY_TIED = 0.5


class Matches(NamedTuple):
    """Those of one example in one setting, with their labels."""

    truth: Truth
    wording: Wording
    evidence: MatchEvidence
    labels: Floats

    @property
    def weights(self) -> Floats:
        kind, is_stock = self.truth.example.kind, self.truth.is_stock[self.evidence.matches.ours]
        kinds = [is_stock, (self.labels == 0) & kind.endswith("outside"), kind.startswith("pan")]
        return np.select(kinds, [_WEIGHT_OF_STOCK, _WEIGHT_OF_ONE_TOPIC, _WEIGHT_OF_PAN], 1.0)


def matches_of(
    one: Truth, scorer: PairScorer, background: Background, pairs: PairEvidence, scores: Links
) -> list[Matches]:
    """Within ties, and against outside sources."""
    wording = background.survey.wording
    is_wanted = (expit(scores.score) >= _NEARLY_TIED) & one.is_learned_from(scores.ours, scores.theirs)
    links = links_to_judge(scorer, background, scores.where(is_wanted))
    links = links.where(link_kinds(one.cast, wording, links) == REUSE)
    is_outside = one.cast.is_outside(links.theirs)
    found = (
        gather_evidence(background, pairs, scores, links.where(keep)) for keep in (~is_outside, is_outside)
    )
    return [
        Matches(one, wording, each, one.matches(each.matches, each.columns["likeness"])) for each in found
    ]


def fit_passages(found: Sequence[Matches], beta: float) -> list[PassageJudges]:
    """The judges that saw every example, and then those without each fold."""
    found = [one for one in found if len(one.labels)]
    rows = [Rows(one.evidence.columns, one.labels, one.truth.fold, one.weights) for one in found]
    match, trials = fit(rows, "chain_support", linear_share=0.3), []
    log_odds = [match.without[one.fold].log_odds(one.columns) for one in rows]
    positives = sum((one.labels == 1).sum() for one in found)
    for to_join in _TO_JOIN:
        parts, counts = zip(
            *(_runs(*each, to_join) for each in zip(found, log_odds, strict=True)), strict=True
        )
        run = fit(parts, "best", linear_share=0.5, trees=60)
        scores = np.concatenate([run.without[one.fold].log_odds(one.columns) for one in parts])
        cut = _best_cut(scores, parts, beta)
        taken, own = np.hstack(counts)[:, scores >= cut].sum(axis=1)
        merit = taken / (_BETA_OF_REACH**2 * positives + taken + own)
        trials.append((merit, to_join, run.shifted(logit(THRESHOLD) - cut)))
    _, to_join, run = max(trials, key=lambda trial: trial[0])
    return [PassageJudges(*judges, to_join) for judges in zip(match.judges, run.judges, strict=True)]


def _runs(one: Matches, log_odds: Floats, to_join: float) -> tuple[Rows, Floats]:
    """With two rows of counts: each run's sentences that were taken, and that were the writer's own."""
    runs = Runs(one.truth.cast.table, one.wording, one.evidence, log_odds, to_join)
    members = one.evidence.matches.find(runs.members.ours, runs.members.theirs)
    labels, weights = one.labels[members], one.weights[members]
    taken, own = counts = np.array([np.bincount(runs.run, labels == label) for label in (1, 0)])
    is_taken = np.where(taken + own > 0, taken >= own, np.nan)
    weight = np.bincount(runs.run, weights) / np.bincount(runs.run)
    return Rows(runs.columns, is_taken, one.truth.fold, weight), counts


def _best_cut(scores: Floats, parts: Sequence[Rows], beta: float) -> float:
    labels, weights = np.hstack([[one.labels, one.weight] for one in parts])
    known = labels >= 0
    precision, recall, cuts = precision_recall_curve(
        labels[known], scores[known], sample_weight=weights[known]
    )
    return float(cuts[(precision * recall / (beta**2 * precision + recall + 1e-9))[:-1].argmax()])
