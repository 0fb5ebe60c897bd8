"""What a toolkit is."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, runtime_checkable

from paraphrase.pairs import Floats, Grades, Pair


class ScoringToolkit(Protocol):
    """One way of comparing two texts. Its constructor takes plain data as keywords, and loads nothing."""

    @property
    def columns(self) -> tuple[str, ...]: ...

    def score(self, pairs: Sequence[Pair]) -> Floats:
        """A row of finite numbers for each pair of normalised texts, whatever else is in the batch."""
        ...


@runtime_checkable
class StoredToolkit(Protocol):
    """A toolkit that keeps files in a model folder: JSON and safetensors only."""

    def save(self, folder: Path) -> None: ...

    def load(self, folder: Path) -> None: ...


@runtime_checkable
class LearningToolkit(StoredToolkit, Protocol):
    """A toolkit that learns from labels. The booster sees only its scores on pairs that it did not learn."""

    def fit(self, pairs: Sequence[Pair], grades: Grades, seed: int) -> None: ...
