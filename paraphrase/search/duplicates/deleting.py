"""The rule that a shipped model must also satisfy to delete a row. `training/resources/deleting.py` fits it.

A model judges two texts alone. The rule also asks whether the rest of the set treats the two alike, and
whether each has a word that the other has nothing for. A user's own model is taken at its word.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from paraphrase.models.folder import SHIPPED_MODELS
from paraphrase.models.scoring.correction import log_odds_of, probability_of
from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.models.tasks import ScoreTask
from paraphrase.pairs import Floats
from paraphrase.search.duplicates.evidence import LEAST_WEIGHED, SIGNALS, evidence_of
from paraphrase.search.duplicates.row_scores import RowScores
from paraphrase.search.retrieval.candidates import Candidates
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, ModelSpec

RULES_FILE = Path(__file__).with_name("deleting.safetensors")
# Settings, chosen on dev sets. The rule's chance of `_SURE_ENOUGH` is a confidence of one half.
# With no encoder it is seldom as sure, even of a plain rewording.
_SURE_ENOUGH = {"neural": 0.85, "lexical": 0.8}
LEAST_CONFIDENCE_LISTED = 0.25


class DeletingRule(NamedTuple):
    kind: str

    def confidence(self, scores: RowScores, nearest: Candidates) -> Floats:
        """For each judged pair, on the threshold's scale, and never above the model's probability."""
        probability = scores.judged()[2]
        confidence = np.where(probability >= LEAST_WEIGHED, probability, 0)
        limit = log_odds_of(np.array(_SURE_ENOUGH[self.kind]))
        for places, table in evidence_of(scores, nearest):
            own = probability_of(_classifier(self.kind).log_odds(table) - limit)
            confidence[places] = np.minimum(confidence[places], own)
        return confidence


def rule_for(model: ModelSpec, options: JudgeOptions) -> DeletingRule | None:
    """None for a user's model, and for a shipped one that was loaded and given another threshold."""
    name = options.judge.recipe.name if hasattr(model, "judge_") else model
    if not isinstance(name, str) or name not in SHIPPED_MODELS:
        return None
    if hasattr(model, "judge_"):
        shipped = ScoreTask(name, (), explains=False).stored()
        is_same = np.array_equal(shipped.judge.typical, options.judge.typical)
        if not is_same or shipped.threshold != options.threshold:
            return None
    return DeletingRule(kind_of_rule(options))


def kind_of_rule(model: JudgeOptions) -> str:
    return "neural" if model.judge.features.is_neural else "lexical"


@cache
def _classifier(kind: str) -> FittedClassifier:
    return FittedClassifier.from_arrays(load_file(RULES_FILE), kind, np.arange(len(SIGNALS), dtype=np.int32))
