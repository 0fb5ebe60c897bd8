"""The work on one chunk of pairs, small enough to send to a worker, which loads what it needs once."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock
from uuid import UUID, uuid4

from paraphrase.features.feature_set import FeatureSet
from paraphrase.features.inputs import as_pairs
from paraphrase.models.folder import SHIPPED_MODELS, StoredModel, load_model
from paraphrase.models.reasons import Explanation, explain
from paraphrase.models.scores import Scores
from paraphrase.pairs import Floats, Pair

# A Dask worker runs tasks on several threads. They take turns: the models spread over the cores themselves.
_TURN = Lock()


def wherever_run(model: str) -> str:
    """A cluster's workers have another working folder, so a model's folder is named in full."""
    return model if model in SHIPPED_MODELS or not Path(model).exists() else str(Path(model).resolve())


@dataclass(frozen=True)
class ScoreTask:
    """`run` tells one command's tasks from another's, so that a worker never uses a model since replaced."""

    model: str
    translators: tuple[str, ...]
    explains: bool
    run: UUID = field(default_factory=uuid4)

    def stored(self) -> StoredModel:
        return _model(self.model, self.translators, self.run)

    def __call__(self, pairs: list[Pair]) -> tuple[Scores, list[Explanation]]:
        with _TURN:
            judge, pairs = self.stored().judge, as_pairs(pairs)
            return explain(judge, pairs) if self.explains else (judge.score(pairs), [])


@dataclass(frozen=True)
class FeatureTask:
    """The features of a stored model if one is named, and otherwise those of the toolkits."""

    toolkits: tuple[str, ...]
    model: str | None
    translators: tuple[str, ...]
    run: UUID = field(default_factory=uuid4)

    def features(self) -> FeatureSet:
        if self.model is not None:
            return _model(self.model, self.translators, self.run).judge.features
        return _features(self.toolkits, self.translators, self.run)

    def __call__(self, pairs: list[Pair]) -> Floats:
        with _TURN:
            return self.features().table(as_pairs(pairs))


@lru_cache(maxsize=1)
def _model(model: str, translators: tuple[str, ...], run: UUID) -> StoredModel:
    return load_model(model, translators)


@lru_cache(maxsize=1)
def _features(toolkits: tuple[str, ...], translators: tuple[str, ...], run: UUID) -> FeatureSet:
    return FeatureSet(toolkits, translators)
