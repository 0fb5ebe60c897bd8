"""The stricter rule that the shipped models follow within one pool of texts, unless a threshold is given.

Far fewer of a pool's pairs are duplicates than of a labelled corpus, and de-duplication deletes rows.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from paraphrase.models.tasks import ScoreTask
from paraphrase.pairs import Floats
from paraphrase.search.duplicates.groups import Links
from paraphrase.search.duplicates.row_scores import RowScores
from paraphrase.search.retrieval.candidates import Candidates
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, ModelSpec

# Chosen on the dev parts of Quora and CLINC150; benchmarks/find/pooled.py shows what they give.
POOL_THRESHOLDS = {"default": 0.65, "small": 0.65, "stacked": 0.75, "fast": 0.75}
_SURE, _LEAST_SHARED_MATCHES = 0.9, 0.6


class DeletingRule(NamedTuple):
    threshold: float

    def confidence(self, scores: RowScores, nearest: Candidates) -> Floats:
        firsts, seconds, probability = scores.judged()
        pairs = list(zip(firsts.tolist(), seconds.tolist(), strict=True))
        sure = corroborated(
            {pair: p for pair, p in zip(pairs, probability, strict=True) if p >= self.threshold}
        )
        return np.asarray(probability * np.array([pair in sure for pair in pairs], bool))


def rule_for(model: ModelSpec, options: JudgeOptions) -> DeletingRule | None:
    """None for a user's model, and for a shipped one that was loaded and given another threshold."""
    name = options.judge.recipe.name if hasattr(model, "judge_") else model
    if not isinstance(name, str) or name not in POOL_THRESHOLDS:
        return None
    if hasattr(model, "judge_"):
        shipped = ScoreTask(name, (), explains=False).stored()
        if (
            not np.array_equal(shipped.judge.typical, options.judge.typical)
            or shipped.threshold != options.threshold
        ):
            return None
    return DeletingRule(POOL_THRESHOLDS[name])


def corroborated(accepted: Links) -> Links:
    """Drop the unsure pairs whose two texts mostly match different texts: those tend to join two topics.

    The measure is the Dice coefficient of their matches, each text counting as its own. A lone pair scores 1.

    >>> triangles = {(0, 1): 0.7, (0, 2): 0.7, (1, 2): 0.7, (3, 4): 0.7, (3, 5): 0.7, (4, 5): 0.7}
    >>> corroborated(triangles | {(2, 3): 0.8}) == triangles
    True
    """
    matches: defaultdict[int, set[int]] = defaultdict(set)
    for pair in accepted:
        for text in pair:
            matches[text].update(pair)

    def shared(ours: set[int], theirs: set[int]) -> float:
        return 2 * len(ours & theirs) / (len(ours) + len(theirs))

    return {
        (first, second): probability
        for (first, second), probability in accepted.items()
        if probability >= _SURE or shared(matches[first], matches[second]) >= _LEAST_SHARED_MATCHES
    }
