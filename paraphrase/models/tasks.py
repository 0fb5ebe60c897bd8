"""The work on one chunk of pairs, small enough to send to a worker, which loads what it needs once."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock
from uuid import UUID, uuid4

from paraphrase.features.feature_set import OFFLINE_ENGINES, FeatureSet
from paraphrase.features.inputs import as_pairs
from paraphrase.models.folder import SHIPPED_MODELS, StoredModel, load_model
from paraphrase.models.scoring.reasons import Explanation, explain
from paraphrase.models.scoring.scores import Scores
from paraphrase.pairs import Floats, Pair
from paraphrase.text.preparation import prepared

# A Dask worker runs tasks on several threads. They take turns: the models spread over the cores themselves.
_TURN = Lock()
_LOADING = Lock()
_MODELS_KEPT = 4


def wherever_run(model: str) -> str:
    """A cluster's workers have another working folder, so a model's folder is named in full."""
    return model if model in SHIPPED_MODELS or not Path(model).exists() else str(Path(model).resolve())


@dataclass(frozen=True)
class ScoreTask:
    """A model is loaded once in a process. Each new `run` checks that its files have not been replaced."""

    model: str
    translators: tuple[str, ...]
    explains: bool
    threshold: float | None = None
    run: UUID = field(default_factory=uuid4)

    def stored(self) -> StoredModel:
        return _model(self.model, self.translators, self.run)

    def __call__(self, pairs: list[Pair]) -> tuple[Scores, list[Explanation]]:
        with _TURN:
            judge, pairs = self.stored().judge, as_pairs(pairs)
            threshold = self.stored().threshold if self.threshold is None else self.threshold
            return explain(judge, pairs, threshold) if self.explains else (judge.score(pairs), [])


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
            pairs = as_pairs(pairs)
            if self.model is not None:
                version = _model(self.model, self.translators, self.run).judge.recipe.preparation
                pairs = [prepared(pair, version) for pair in pairs]
            return self.features().table(pairs)


@lru_cache(maxsize=1)
def _model(model: str, translators: tuple[str, ...], run: UUID) -> StoredModel:
    if not set(translators) <= OFFLINE_ENGINES:  # Their files and keys may have changed since the last run.
        return load_model(model, translators)
    with _LOADING:
        return _loaded(model, translators, _state_of_files(model))


@lru_cache(maxsize=_MODELS_KEPT)
def _loaded(model: str, translators: tuple[str, ...], state_of_files: object) -> StoredModel:
    return load_model(model, translators)


def _state_of_files(model: str) -> object:
    """A value that changes when a model's folder is rewritten."""
    folder = Path(model)
    if model in SHIPPED_MODELS or not (folder / "model.json").is_file():
        return None
    try:
        files = [(path.resolve(), path.lstat()) for path in sorted(folder.rglob("*"))]
    except OSError:  # It is being replaced right now.
        return uuid4()
    return tuple((path, file.st_ino, file.st_size, file.st_mtime_ns) for path, file in files)


@lru_cache(maxsize=1)
def _features(toolkits: tuple[str, ...], translators: tuple[str, ...], run: UUID) -> FeatureSet:
    return FeatureSet(toolkits, translators)
