"""Each of BPD-IDE's rivals as a toolkit."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paraphrase.errors import ParaphraseError, require_extra
from paraphrase.networks.rivals.settings import RivalSettings
from paraphrase.pairs import Floats, Grades, Pair

if TYPE_CHECKING:
    from paraphrase.networks.rivals.trained import TrainedRival


class RivalToolkit:
    """The log-odds of any kind of paraphrase. The keywords are those of `RivalSettings`, for `fit` alone."""

    columns = ("paraphrase",)

    def __init__(self, name: str, /, **settings: Any) -> None:
        self.name, self.settings = name, RivalSettings(**settings)
        self._rival: TrainedRival | None = None

    def fit(self, pairs: Sequence[Pair], grades: Grades, seed: int) -> None:
        require_extra("neural", "torch", f"training the toolkit {self.name}")
        from paraphrase.networks.rivals.training import train_rival

        self._rival, _ = train_rival(self.name, pairs, grades > 0, self.settings, seed)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        return self._trained().log_odds(pairs)[:, None]

    def save(self, folder: Path) -> None:
        self._trained().files.write(folder)

    def load(self, folder: Path) -> None:
        require_extra("neural", "torch", f"scoring with the toolkit {self.name}")
        from paraphrase.networks.rivals.trained import TrainedRival

        self._rival = TrainedRival.load(folder, self.name)

    def _trained(self) -> "TrainedRival":
        if self._rival is None:
            raise ParaphraseError(f"{self.name} learns from labels: fit it before asking for its scores")
        return self._rival
