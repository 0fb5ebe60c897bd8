"""BPD-IDE as a toolkit."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paraphrase.errors import ParaphraseError, require_extra
from paraphrase.networks.bpd_ide.settings import Settings
from paraphrase.networks.bpd_ide.trained import TrainedNetwork
from paraphrase.pairs import Floats, Grades, Pair


class BPDIDEToolkit:
    """The network's log-odds of any kind of paraphrase. The keywords are those of `Settings`.

    They matter to `fit` alone: a loaded toolkit reads its folder, and no path that a setting names.
    """

    columns = ("paraphrase",)

    def __init__(self, **settings: Any) -> None:
        self.settings = Settings(**settings)
        self._network: TrainedNetwork | None = None

    def fit(self, pairs: Sequence[Pair], grades: Grades, seed: int) -> None:
        require_extra("neural", "torch", "training BPD-IDE")
        from paraphrase.networks.bpd_ide.training import train

        self._network = train(pairs, grades > 0, self.settings, seed).scorer

    def score(self, pairs: Sequence[Pair]) -> Floats:
        return self._trained().log_odds(pairs)[:, None]

    def save(self, folder: Path) -> None:
        self._trained().save(folder)

    def load(self, folder: Path) -> None:
        self._network = TrainedNetwork.load(folder)

    def _trained(self) -> TrainedNetwork:
        if self._network is None:
            raise ParaphraseError("BPD-IDE learns from labels: fit it before asking for its scores")
        return self._network
