"""The model that `scan` asks about pairs of sentences."""

from collections.abc import Sequence

import numpy as np

from paraphrase.models.folder import SHIPPED
from paraphrase.pairs import Floats
from paraphrase.search.retrieval.index_folder import IndexFolder
from paraphrase.search.retrieval.judged_pairs import JudgedPairs, JudgeOptions, ModelSpec
from paraphrase.text.ragged import Ids

# The models that `classify` knows by these names would let a copy with one changed number pass.
REUSE_MODELS = dict.fromkeys(("default", "small", "stacked"), SHIPPED / "scan") | {
    "fast": SHIPPED / "scan-fast"
}

# The shipped models learn from few positives, so that even 0.05 from them is some evidence of reuse.
# A user's model learns from other data, and its low scores say nothing.
_LEAST_FROM_A_USERS_MODEL = 0.2


class PairModel(JudgeOptions):
    def __init__(
        self, model: ModelSpec, threshold: float | None, translators: Sequence[str] | None, jobs: int
    ) -> None:
        shipped = REUSE_MODELS.get(model) if isinstance(model, str) else None
        super().__init__(shipped or model, threshold, translators, jobs)
        self.is_shipped = shipped is not None or model in REUSE_MODELS.values()


class SentenceScores(JudgedPairs):
    """Probabilities on the scale that the passage judges were trained on."""

    def __init__(self, model: PairModel, texts: Sequence[str], store: IndexFolder) -> None:
        super().__init__(model, texts, store)
        self._floor = 0.0 if model.is_shipped else _LEAST_FROM_A_USERS_MODEL

    def probabilities(self, firsts: Ids, seconds: Ids) -> Floats:
        scores = super().probabilities(firsts, seconds)
        return (
            np.asarray(((scores - self._floor).clip(0) / (1 - self._floor)) ** 2) if self._floor else scores
        )
