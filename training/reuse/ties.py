"""The two judges of a pair of files. Their odds are set by the honest writers whom they would tie."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.survey import Background, PairEvidence
from paraphrase.search.reuse.judging.ties import LOG_ODDS_OF_A_COPY, deserves_a_closer_look, tie_scores
from paraphrase.search.reuse.matching.pair_model import THRESHOLD
from paraphrase.search.reuse.matching.sentence_table import Links, parted
from training.data.corpora import is_sample
from training.reuse.labels import Truth
from training.reuse.rows import Fitted, Rows, fit

# Of the honest writers whom a judge never saw, the share that may be tied: pupils in a class of each set, a
# chatbot's texts on one title, and pupils in a scan of two. Words alone are weaker, so must accuse fewer.
_TIED_BY_MISTAKE = {
    "default": {"ege": 0.028, "gera": 0.012, "persuade": 0.012, "title": 0.04, "two": 0.006},
    "fast": {"ege": 0.02, "gera": 0.006, "persuade": 0.012, "title": 0.03, "two": 0.004},
}
_SORTS_BY_LANGUAGE = ("persuade", "title"), ("ege", "gera")
_PUPILS = ("ege", "gera", "persuade")
_WEIGHT_OF_SMALL_CLASSES = 8
# Few of the examples are texts on one title, and nothing looks more like a deep rewrite.
_WEIGHT_OF_ONE_TITLE = 3
# Whole copies far outnumber the essays that are copied in part.
_WEIGHT_OF_A_PART = 3
_VOICES_OF_A_CLASS = 30


def fit_ties(
    truths: Sequence[Truth], backgrounds: Sequence[Background], pairs: Sequence[PairEvidence], name: str
) -> tuple[Fitted, Fitted, list[Links]]:
    """The screen, the judge of a closer look, and the scores of each example by those that never saw it."""
    screen = fit(list(map(_rows, truths, pairs)), "rare_chain", linear_share=0.4)
    # With one shift for all, as a pair that gets no closer look should be tied only if it is beyond doubt.
    cuts = _cuts(truths, pairs, _unseen(screen, truths, pairs), name)
    screen = screen.shifted(logit(THRESHOLD) - max(cuts.values()))
    screened = _unseen(screen, truths, pairs)
    are_close = list(map(deserves_a_closer_look, pairs, screened))
    close = [
        background.with_word_order(found.where(is_close))
        for background, found, is_close in zip(backgrounds, pairs, are_close, strict=True)
    ]

    def after(tie: Fitted) -> list[Floats]:
        revised = [odds.copy() for odds in screened]
        for odds, is_close, closely in zip(revised, are_close, _unseen(tie, truths, close), strict=True):
            odds[is_close] = closely
        return revised

    tie = fit(list(map(_rows, truths, close)), "rare_chain", linear_share=0.4)
    cuts = _cuts(truths, pairs, after(tie), name)
    english, russian = (max(cuts.get(sort, -np.inf) for sort in sorts) for sorts in _SORTS_BY_LANGUAGE)
    tie = tie.shifted(logit(THRESHOLD) - english, "russian", english - russian)
    # The smaller a class, the less it says of what is common, and so the more a tie needs.
    in_twos = _cuts(truths, pairs, after(tie), name).get("two", -np.inf) - logit(THRESHOLD)
    slope = max(in_twos, 0) / np.log(_VOICES_OF_A_CLASS / 2)
    tie = tie.shifted(-slope * np.log(_VOICES_OF_A_CLASS), "voices", slope)
    return screen, tie, list(map(tie_scores, pairs, after(tie)))


def _rows(one: Truth, pairs: PairEvidence) -> Rows:
    """A small class has few honest pairs for each planted copy, and they are weighted to make up for it."""
    labels, pupils = one.ties(pairs.pairs, pairs.columns), len(one.example.pupils)
    honest = 1 + _WEIGHT_OF_SMALL_CLASSES / pupils if one.example.is_class else 1
    honest *= _WEIGHT_OF_ONE_TITLE if one.example.kind.startswith("wiki-news") else 1
    is_a_part = one.example.is_class & ~one.is_whole_copy[parted(pairs.pairs)[0]]
    weights = np.select([labels == 0, is_a_part], [honest, _WEIGHT_OF_A_PART], 1.0)
    return Rows(pairs.columns, labels, one.fold, weights)


def _unseen(judge: Fitted, truths: Sequence[Truth], pairs: Sequence[PairEvidence]) -> list[Floats]:
    return [judge.without[one.fold].log_odds(found.columns) for one, found in zip(truths, pairs, strict=True)]


def _cuts(
    truths: Sequence[Truth], pairs: Sequence[PairEvidence], log_odds: Sequence[Floats], name: str
) -> dict[str, float]:
    """For each sort of honest writer, the log-odds that only the allowed share of them reach."""
    highest = defaultdict(list)
    for one, found, odds in zip(truths, pairs, log_odds, strict=True):
        scores = one.highest_with_a_stranger(tie_scores(found, odds))
        for pupil, score in scores.items():
            if score < LOG_ODDS_OF_A_COPY:  # A few real essays are copies.
                highest[_sort_of(one, pupil)].append(score)
    shares = _TIED_BY_MISTAKE[name].items()
    return {sort: float(np.quantile(highest[sort], 1 - share)) for sort, share in shares if highest[sort]}


def _sort_of(one: Truth, pupil: int) -> str:
    kind, _, way = one.example.kind.partition(" ")
    if is_sample():  # It has no real pupils, so its writers stand for those of both languages.
        return _PUPILS[::2][pupil % 2]
    if kind in _PUPILS:
        is_a_two = way == "small" and len(one.example.pupils) == 2
        return "two" if is_a_two else kind if way in ("", "rewritten") else ""
    is_on_a_title = one.example.pupils[pupil].name.startswith("topic")
    return "title" if is_on_a_title and way in ("", "rewritten") else ""
