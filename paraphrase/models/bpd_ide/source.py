"""BPD-IDE as a feature source."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paraphrase.errors import ParaphraseError, require_extra
from paraphrase.models.bpd_ide.scorer import Scorer
from paraphrase.models.bpd_ide.settings import Settings
from paraphrase.pairs import Floats, Grades, Pair


class BPDIDESource:
    """The network's log-odds of any kind of paraphrase. The keywords are those of `Settings`.

    They matter to `fit` alone: a loaded source reads its folder, and no path that a setting names.
    """

    columns = ("paraphrase",)

    def __init__(self, **settings: Any) -> None:
        self.settings = Settings(**settings)
        self._scorer: Scorer | None = None

    def fit(self, pairs: Sequence[Pair], grades: Grades, seed: int) -> None:
        require_extra("neural", "torch", "training BPD-IDE")
        from paraphrase.models.bpd_ide.training import train

        self._scorer = train(pairs, grades > 0, self.settings, seed).scorer

    def score(self, pairs: Sequence[Pair]) -> Floats:
        return self._trained().log_odds(pairs)[:, None]

    def save(self, folder: Path) -> None:
        self._trained().save(folder)

    def load(self, folder: Path) -> None:
        self._scorer = Scorer.load(folder)

    def _trained(self) -> Scorer:
        if self._scorer is None:
            raise ParaphraseError("BPD-IDE learns from labels: fit it before asking for its scores")
        return self._scorer
