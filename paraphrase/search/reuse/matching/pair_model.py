"""What `--model` means to a scan: the sentence encoder, and perhaps a user's own judge of sentences."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, text_encoder
from paraphrase.models.folder import SHIPPED_MODELS
from paraphrase.pairs import Floats
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, ModelSpec, PairScores, checked_threshold
from paraphrase.search.reuse.matching.sentence_table import SentenceTable
from paraphrase.text.ragged import Ids

THRESHOLD = 0.8
# The shipped judge learns from few positives, so that even 0.05 from it is some evidence of reuse.
# A user's model learns from other data, and its low scores say nothing.
_LEAST_FROM_A_USERS_MODEL = 0.2


class PairModel:
    """A shipped model's name only chooses the encoder: such a model lets a copy with one changed number pass.

    `own` is a user's model.
    """

    def __init__(
        self, model: ModelSpec, threshold: float | None, translators: Sequence[str] | None, jobs: int
    ) -> None:
        is_shipped = isinstance(model, str) and model in SHIPPED_MODELS
        self.own = None if is_shipped else JudgeOptions(model, threshold, translators, jobs)
        self.threshold = checked_threshold(THRESHOLD if threshold is None else threshold)
        self._needs_encoder = model != "fast"

    @cached_property
    def encoding(self) -> Encoding:
        if self.own:
            return self.own.encoding
        return Encoding(text_encoder(find_checkpoint(DEFAULT_ENCODER)) if self._needs_encoder else None)

    def index(self, texts: Sequence[str]) -> CandidateIndex:
        """Another encoder's cosines have a scale that the judges never saw, so then words alone are used."""
        encoder = self.encoding.encoder
        is_unknown = self.own and encoder and encoder.checkpoint.name != DEFAULT_ENCODER
        return CandidateIndex(texts, Encoding(None) if is_unknown else self.encoding)


class OwnModelScorer:
    """A user's model, with its probabilities on the scale of the shipped judge of sentences."""

    def __init__(self, model: JudgeOptions, table: SentenceTable, index: CandidateIndex) -> None:
        self.index, self._table, self._scores = index, table, PairScores(model, index)

    def probabilities(self, ours: Ids, theirs: Ids) -> Floats:
        scores = self._scores.probabilities(self._table.text[ours], self._table.text[theirs])
        return np.asarray(
            ((scores - _LEAST_FROM_A_USERS_MODEL).clip(0) / (1 - _LEAST_FROM_A_USERS_MODEL)) ** 2
        )
