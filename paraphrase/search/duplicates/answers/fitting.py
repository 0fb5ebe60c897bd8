"""Fitting a rule to questions whose right answers are known."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraphrase.pairs import Floats
from paraphrase.search.duplicates.answers.faq import TAUGHT
from paraphrase.search.duplicates.answers.rule import LOG_ODDS_OF_PRECEDENCE, Rule
from paraphrase.search.duplicates.answers.shortlists import MEASURES, Shortlist

_FOLDS = 5
# How hard a collection's weights are drawn to the shipped ones.
_PULL = 0.5
# With fewer questions that have no answer, fitting would teach that every question has one. So the weights
# stay, and the limit for answering may only rise.
LEAST_STRANGERS = 10
# An answer is never given unless it is likelier than all else together.
_LEAST_ANSWER_LIMIT = 0.5
# Only a copy is this sure.
_HIGHEST_LIMIT = 1 - 1e-9
_SUGGESTIONS = 3
# How much worse it is to withhold a right suggestion than to offer one for a question that has no answer.
_COST_OF_WITHHOLDING = 4


class KnownQuestion(NamedTuple):
    """`answer` is None for a question that has none."""

    shortlist: Shortlist
    answer: int | None


class Fitted(NamedTuple):
    """Of the questions, each held out in its turn: the share that is `answered`, and of those, `right`."""

    rule: Rule
    answered: float
    right: float | None
    has_strangers: bool


def fitted_rule(examples: Sequence[KnownQuestion], start: Rule, precision: float) -> Fitted:
    """The limits come from weights that were fitted without the question at hand."""
    folds = np.arange(len(examples)) % _FOLDS
    measures, fixed, is_right = _tables(examples)
    is_stranger = np.array([one.answer is None for one in examples])
    has_strangers = bool(is_stranger.sum() >= LEAST_STRANGERS)

    def rule_without(fold: int | None) -> Rule:
        if not has_strangers:
            return start
        own = folds != fold
        return start._replace(weights=_weights(measures[own], fixed[own], is_right[own], start.weights))

    rules = list(map(rule_without, range(_FOLDS)))
    firsts, totals = np.zeros((2, len(examples)))
    are_right, are_listed = np.zeros((2, len(examples)), bool)
    for at, (shortlist, answer) in enumerate(examples):
        confidences = rules[folds[at]].confidences(shortlist)
        best = shortlist.answers[np.argsort(-confidences, kind="stable")[:_SUGGESTIONS]].tolist()
        firsts[at] = 0 if shortlist.are_doubtful[confidences.argmax()] else confidences.max()
        totals[at] = confidences.sum()
        are_right[at], are_listed[at] = best[0] == answer, answer in best
    least = 0 if has_strangers else min(start.answer_limit, precision)
    rule = rule_without(None)._replace(answer_limit=max(answer_limit(firsts, are_right, precision), least))
    if has_strangers and are_listed.any():
        rule = rule._replace(suggest_limit=_suggest_limit(totals[are_listed], totals[is_stranger]))
    is_answered = firsts >= rule.answer_limit
    right = float(are_right[is_answered].mean()) if is_answered.any() else None
    return Fitted(rule, float(is_answered.mean()), right, has_strangers)


def answer_limit(confidences: Floats, are_right: NDArray[np.bool_], precision: float) -> float:
    """The lowest at which enough answers are right, both as counted and as their confidences expect.

    The count alone would often reach the precision by luck.

    >>> [answer_limit(np.arange(100, 0, -1) / 100, np.arange(100) < right, 0.9) for right in (10, 90)]
    [0.91, 0.8]
    """
    order = np.argsort(-confidences, kind="stable")
    limits, are_right = confidences[order], are_right[order]
    right = np.minimum(are_right.cumsum(), limits.cumsum()) / np.arange(1, len(order) + 1)
    is_enough = (right.round(9) >= precision) & are_right & (np.diff(limits, append=-1) < 0)
    return float(limits[is_enough & (limits >= _LEAST_ANSWER_LIMIT)].min(initial=_HIGHEST_LIMIT))


def _suggest_limit(listed: Floats, strangers: Floats) -> float:
    """From the total confidences of questions whose answer is among the first few, and of strangers."""
    limits = np.linspace(0.05, 0.95, 91)[:, None]
    costs = _COST_OF_WITHHOLDING * (listed < limits).mean(axis=1) + (strangers >= limits).mean(axis=1)
    return float(limits[costs.argmin(), 0])


def _tables(examples: Sequence[KnownQuestion]) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """By question and choice: the measures, the fixed log-odds, and whether it is right. Choice 0 is none."""
    shape = len(examples), 1 + max(len(one.shortlist.answers) for one in examples)
    measures, fixed, is_right = (
        np.zeros((*shape, len(MEASURES) + 1)),
        np.full(shape, -np.inf),
        np.zeros(shape, bool),
    )
    measures[:, 0, -1], fixed[:, 0] = 1, 0
    for at, (shortlist, answer) in enumerate(examples):
        choices = slice(1, 1 + len(shortlist.answers))
        measures[at, choices, :-1] = shortlist.measures
        fixed[at, choices] = LOG_ODDS_OF_PRECEDENCE * shortlist.precedence
        is_right[at, choices] = shortlist.answers <= TAUGHT if answer is None else shortlist.answers == answer
        is_right[at] &= fixed[at] >= 0
        is_right[at, 0] = answer is None or not is_right[at].any()
    return measures, fixed, is_right


def _weights(measures: Floats, fixed: Floats, is_right: NDArray[np.bool_], start: Floats) -> Floats:
    from scipy.optimize import minimize
    from scipy.special import logsumexp

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds = measures @ weights + fixed
        wanted = np.where(is_right, log_odds, -np.inf)
        total, right = (logsumexp(part, axis=1, keepdims=True) for part in (log_odds, wanted))
        slopes = np.tensordot(np.exp(log_odds - total) - np.exp(wanted - right), measures)
        moved = weights - start
        return (total - right).sum() + _PULL * moved @ moved / 2, slopes + _PULL * moved

    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B").x)
