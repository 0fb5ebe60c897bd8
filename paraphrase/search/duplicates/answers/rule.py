"""From an answer's measures to its confidence, and from that to a decision."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from safetensors.numpy import load_file

from paraphrase.encoders.text_encoder import SentenceEncoder
from paraphrase.pairs import Floats
from paraphrase.search.duplicates.answers.faq import TAUGHT
from paraphrase.search.duplicates.answers.shortlists import Shortlist
from paraphrase.search.retrieval.token_similarity import VectorTuning, tuning_for

Decision = Literal["answer", "suggest", "none"]

RULES_FILE = Path(__file__).with_name("rules.safetensors")
DEFAULT_PRECISION = 0.95
# Outweighs any measures.
LOG_ODDS_OF_PRECEDENCE = 100
_LEAST_SUGGESTED = 0.02


class Rule(NamedTuple):
    """A softmax over the answers and "none of them". `weights` has one a measure, and last none's log-odds.

    A first match is the answer if its confidence reaches `answer_limit`. Matches are suggested if the
    confidences of all the answers together reach `suggest_limit`.
    """

    weights: Floats
    answer_limit: float
    suggest_limit: float

    def confidences(self, shortlist: Shortlist) -> Floats:
        """A correction with no answer counts for "none of them"."""
        log_odds = shortlist.measures @ self.weights[:-1] + LOG_ODDS_OF_PRECEDENCE * shortlist.precedence
        shares = np.exp(log_odds - np.logaddexp.reduce([*log_odds, self.weights[-1]]))
        return np.where(shortlist.answers > TAUGHT, shares, 0)

    def scores(self, shortlist: Shortlist) -> Floats:
        """In the order of the confidences, but on the measures' own scale from 0 to 1. Only a copy has 1."""
        mean = shortlist.measures @ self.weights[:-1] / self.weights[:-1].clip(0).sum()
        return np.where(shortlist.precedence == 0, mean.clip(0, 0.9999), shortlist.precedence > 0)

    def decision(self, confidence: float, total: float, may_answer: bool) -> Decision:
        if may_answer and confidence >= self.answer_limit:
            return "answer"
        return "suggest" if total >= self.suggest_limit and confidence >= _LEAST_SUGGESTED else "none"

    def as_numbers(self) -> list[float]:
        return [*self.weights.tolist(), self.answer_limit, self.suggest_limit]


def rule_from(numbers: list[float]) -> Rule:
    return Rule(np.array(numbers[:-2]), *numbers[-2:])


def tuning_of(encoder: SentenceEncoder | None) -> VectorTuning | None:
    return tuning_for(encoder.checkpoint.fingerprint) if encoder else None


def shipped_rule(encoder: SentenceEncoder | None) -> Rule:
    """What `training/resources/answers.py` fitted for no encoder, the shipped one, or any other."""
    return _shipped_rules()["lexical" if encoder is None else "tuned" if tuning_of(encoder) else "untuned"]


@cache
def _shipped_rules() -> dict[str, Rule]:
    return {name: rule_from(numbers.tolist()) for name, numbers in load_file(RULES_FILE).items()}
