"""The model's probabilities for pairs of encoded texts. Each pair is scored once."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

import numpy as np

from paraphrase.errors import ParaphraseError
from paraphrase.features.inputs import as_names
from paraphrase.models.scoring.scores import Scores
from paraphrase.models.tasks import ScoreTask, wherever_run
from paraphrase.pairs import Floats, Pair, chunked
from paraphrase.parallel import map_chunks
from paraphrase.progress import progress_bar
from paraphrase.search.retrieval.candidates import CandidateIndex, EncodedTexts
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.index_folder import IndexFolder
from paraphrase.search.retrieval.vectors import encoder_for, with_vectors
from paraphrase.text.ragged import Ids

if TYPE_CHECKING:
    from paraphrase.models.classifier import ParaphraseClassifier

ModelSpec: TypeAlias = "str | Path | ParaphraseClassifier"
Texts = TypeVar("Texts", bound=EncodedTexts)


class JudgeOptions:
    """The model of a search and where it runs, checked before any slow work.

    `task` is what other processes would run, and None where this process does all the work.
    """

    def __init__(
        self,
        model: ModelSpec,
        threshold: float | None,
        translators: Sequence[str] | None,
        jobs: int,
        scheduler: str | None = None,
    ) -> None:
        self.jobs, self.scheduler, self.task = jobs, scheduler, None
        if isinstance(model, str | Path):
            name = wherever_run(model) if isinstance(model, str) else str(model.absolute())
            task = ScoreTask(name, tuple(as_names(translators)), explains=False)
            stored = task.stored()
            self.judge, own_threshold = stored.judge, stored.threshold
            # Networks use the cores through threads, and an online engine's rate limit is for one process.
            features = self.judge.features
            if scheduler or (jobs > 1 and not features.is_neural and features.translates_offline):
                self.task = task
        elif not hasattr(model, "judge_"):
            raise ParaphraseError(
                f"expected a model's name or folder, or a fitted classifier; got {model!r:.60}"
            )
        elif scheduler:
            raise ParaphraseError("a cluster's workers load the model by its name or folder; save it first")
        else:
            self.judge, own_threshold = model.judge_, model.threshold_
        self.threshold = checked_threshold(own_threshold if threshold is None else threshold)

    @cached_property
    def encoding(self) -> Encoding:
        return Encoding(
            encoder_for(self.judge), (self.scheduler, self.task) if self.scheduler and self.task else None
        )


def checked_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise ParaphraseError(f"expected a threshold from 0 to 1, got {threshold}")
    return threshold


class PairScores(Generic[Texts]):
    def __init__(self, model: JudgeOptions, index: Texts) -> None:
        self.threshold, self.index = model.threshold, index
        self.unfamiliar_pairs = 0
        self.model, self._judge = model, with_vectors(model.judge, index.vectors)
        self._known: dict[int, float] = {}

    def probabilities(self, firsts: Ids, seconds: Ids) -> Floats:
        codes = (np.minimum(firsts, seconds) << 32 | np.maximum(firsts, seconds)).tolist()
        # In the order asked, a text's pairs share a chunk, so the model reads the text once.
        new = [code for code in dict.fromkeys(codes) if code not in self._known]
        task = self.model.task
        chunks = chunked(new, self._judge.features.chunk_size, self._pair)
        with progress_bar("judging", total=len(new)) as bar:
            for chunk, (scores, _) in map_chunks(
                task or self._score,
                chunks,
                lambda chunk: [self._pair(code) for code in chunk],
                self.model.jobs if task else 1,
                self.model.scheduler if new else None,
            ):
                self._known.update(zip(chunk, scores.probability.tolist(), strict=True))
                self.unfamiliar_pairs += int(scores.unfamiliar.sum())
                bar.update(len(chunk))
        return np.array([self._known[code] for code in codes])

    def _pair(self, code: int) -> Pair:
        return self.index.texts[code >> 32], self.index.texts[code & 0xFFFFFFFF]

    def _score(self, pairs: list[Pair]) -> tuple[Scores, object]:
        return self._judge.weigh(pairs)


class JudgedPairs(PairScores[CandidateIndex]):
    """Scores for texts that are indexed in memory."""

    def __init__(
        self, model: JudgeOptions, texts: Sequence[str], store: IndexFolder, *, with_signs: bool = False
    ) -> None:
        super().__init__(model, CandidateIndex(texts, model.encoding, store, with_signs=with_signs))
