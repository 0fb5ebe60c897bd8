"""The model's probabilities for pairs of encoded texts. Each pair is scored once."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

import numpy as np

from paraphrase.encoders.cache import CACHE, is_kept_for_later_runs
from paraphrase.errors import ParaphraseError
from paraphrase.features.inputs import as_names
from paraphrase.messages import Message
from paraphrase.models.folder import SHIPPED_MODELS
from paraphrase.models.scoring.scores import Scores
from paraphrase.models.tasks import ScoreTask, wherever_run
from paraphrase.pairs import Floats, Pair, chunked
from paraphrase.parallel import map_chunks
from paraphrase.progress import progress_bar
from paraphrase.search.retrieval.candidates import CandidateIndex, EncodedTexts
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.vectors import encoder_for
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
        self._loaded_by: ScoreTask | None = None
        if isinstance(model, str | Path):
            name = wherever_run(model) if isinstance(model, str) else str(model.absolute())
            task = ScoreTask(name, tuple(as_names(translators)), explains=False)
            stored = task.stored()
            self.judge, own_threshold, self._loaded_by = stored.judge, stored.threshold, task
            # Networks use the cores through threads, and an online engine's rate limit is for one process.
            features = self.judge.features
            if scheduler or (jobs > 1 and not features.is_neural and features.translates_offline):
                self.task = task
        elif not hasattr(model, "judge_"):
            raise ParaphraseError(
                Message(
                    "expected a model's name or folder, or a fitted classifier; got {found}",
                    found=f"{model!r:.60}",
                )
            )
        elif scheduler:
            raise ParaphraseError(
                Message("a cluster's workers load the model by its name or folder; save it first")
            )
        else:
            self.judge, own_threshold = model.judge_, model.threshold_
        self.threshold = checked_threshold(own_threshold if threshold is None else threshold)

    @cached_property
    def encoding(self) -> Encoding:
        return Encoding(
            encoder_for(self.judge), (self.scheduler, self.task) if self.scheduler and self.task else None
        )

    @cached_property
    def score_kind(self) -> str | None:
        """The kind of the model's scores in the cache. None where nothing would tell if they went stale."""
        if self._loaded_by is None or not self.judge.features.translates_offline:
            return None
        name, package = self._loaded_by.model, Path(__file__).parents[2]
        files = [*package.rglob("*"), *(() if name in SHIPPED_MODELS else Path(name).rglob("*"))]
        states = sorted(
            (file.name, file.stat().st_size, file.stat().st_mtime_ns)
            for file in files
            if "__pycache__" not in file.parts and file.is_file()
        )
        return (
            f"scores_{sha256(ascii([name, self._loaded_by.translators, states]).encode()).hexdigest()[:16]}"
        )


def checked_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise ParaphraseError(Message("expected a threshold from 0 to 1, got {found}", found=threshold))
    return threshold


class PairScores(Generic[Texts]):
    def __init__(self, model: JudgeOptions, index: Texts) -> None:
        self.threshold, self.index = model.threshold, index
        self.unfamiliar_pairs = 0
        self.model, self._judge = model, model.judge
        self._known: dict[int, float] = {}

    def probabilities(self, firsts: Ids, seconds: Ids) -> Floats:
        codes = self._codes(firsts, seconds)
        # In the order asked, a text's pairs share a chunk, so the model reads the text once.
        new = [code for code in dict.fromkeys(codes) if code not in self._known]
        if kind := is_kept_for_later_runs() and self.model.score_kind:
            keys = {code: "\0".join(sorted(self._pair(code))) for code in new}
            kept = CACHE.find(kind, keys.values())
            self._learn({code: kept[key] for code, key in keys.items() if key in kept})
            new = [code for code in new if code not in self._known]
        task = self.model.task
        chunks = chunked(new, self._judge.features.chunk_size, self._pair)
        with progress_bar("judging", total=len(new)) as bar:
            for chunk, (scores, _) in map_chunks(
                task or self._score,
                chunks,
                self._ready_pairs,
                self.model.jobs if task else 1,
                self.model.scheduler if new else None,
            ):
                rows = dict(zip(chunk, np.column_stack([scores.probability, scores.unfamiliar]), strict=True))
                self._learn(rows)
                if kind:
                    CACHE.add(kind, {keys[code]: row for code, row in rows.items()})
                bar.update(len(chunk))
        return np.array([self._known[code] for code in codes])

    def judged(self) -> tuple[Ids, Ids, Floats]:
        """Each pair so far, in order, with its lower position first, and its probability."""
        codes = np.array(sorted(self._known), np.int64)
        return codes >> 32, codes & 0xFFFFFFFF, np.array([self._known[code] for code in codes.tolist()])

    @staticmethod
    def _codes(firsts: Ids, seconds: Ids) -> list[int]:
        return list((np.minimum(firsts, seconds) << 32 | np.maximum(firsts, seconds)).tolist())

    def _learn(self, rows: dict[int, Floats]) -> None:
        for code, (probability, is_unfamiliar) in rows.items():
            self._known[code] = float(probability)
            self.unfamiliar_pairs += int(is_unfamiliar)

    def _ready_pairs(self, codes: list[int]) -> list[Pair]:
        """A cosine toolkit then finds the index's vectors in the cache, though a collection gave them."""
        name, vectors = self.model.encoding.encoder_name, self.index.vectors
        if name and vectors is not None and "cosine" in self._judge.features.toolkits:
            places = {place for code in codes for place in (code >> 32, code & 0xFFFFFFFF)}
            CACHE.add(name, {self.index.texts[place]: vectors[place] for place in places}, memory_only=True)
        return [self._pair(code) for code in codes]

    def _pair(self, code: int) -> Pair:
        return self.index.texts[code >> 32], self.index.texts[code & 0xFFFFFFFF]

    def _score(self, pairs: list[Pair]) -> tuple[Scores, object]:
        return self._judge.weigh(pairs)


class JudgedPairs(PairScores[CandidateIndex]):
    """Scores for texts that are indexed in memory."""

    def __init__(self, model: JudgeOptions, texts: Sequence[str], *, with_signs: bool = False) -> None:
        super().__init__(model, CandidateIndex(texts, model.encoding, with_signs=with_signs))
