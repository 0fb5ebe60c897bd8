"""The stricter rule that the shipped models follow within one pool of texts, unless a threshold is given.

Far fewer of a pool's pairs are duplicates than of a labelled corpus, and de-duplication deletes rows.
"""

from collections import defaultdict

import numpy as np

from paraphrase.models.tasks import ScoreTask
from paraphrase.search.duplicates.groups import Links
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, ModelSpec

# Chosen on the dev parts of Quora and CLINC150; benchmarks/find/pooled.py shows what they give.
POOL_THRESHOLDS = {"default": 0.65, "small": 0.65, "stacked": 0.75, "fast": 0.75}
_SURE, _LEAST_SHARED_MATCHES = 0.9, 0.6


def pool_threshold(model: ModelSpec, options: JudgeOptions) -> float | None:
    """None for a user's model, and for a shipped one that was loaded and given another threshold."""
    if not hasattr(model, "judge_"):
        return POOL_THRESHOLDS.get(model) if isinstance(model, str) else None
    if (name := options.judge.recipe.name) not in POOL_THRESHOLDS:
        return None
    shipped = ScoreTask(name, (), explains=False).stored()
    is_same = np.array_equal(shipped.judge.typical, options.judge.typical)
    return POOL_THRESHOLDS[name] if is_same and shipped.threshold == options.threshold else None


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
