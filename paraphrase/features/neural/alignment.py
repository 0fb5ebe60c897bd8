"""The alignment head as a toolkit."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from paraphrase.encoders.checkpoint import Weights
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER
from paraphrase.errors import ParaphraseError, require_extra
from paraphrase.features.neural.cosine import EncoderToolkit
from paraphrase.networks import alignment
from paraphrase.networks.alignment.settings import HEAD_VERSION, Schedule
from paraphrase.networks.alignment.token_vectors import TrainingVectors, training_disk
from paraphrase.networks.alignment.trained import COLUMNS, TrainedHead, trained_head
from paraphrase.networks.targets import Targets
from paraphrase.pairs import Floats, Grades, Pair

SHIPPED_HEAD = Path(alignment.__file__).with_name("shipped")


class Alignment(EncoderToolkit):
    """The other keywords are those of `Schedule`. With `shipped`, it is the head of `small`, as it is.

    A saved model holds its own copy of the head, so that it scores the same under a later release. Only the
    shipped models are saved with `refers_to_shipped` set, which leaves a reference in place of the copy.
    """

    columns = COLUMNS
    refers_to_shipped = False

    def __init__(
        self, encoder: str = DEFAULT_ENCODER, quantised: bool = True, shipped: bool = False, **schedule: Any
    ) -> None:
        if shipped and encoder != DEFAULT_ENCODER:
            raise ParaphraseError("the shipped alignment head reads only the default encoder")
        super().__init__(encoder, quantised)
        self.shipped, self.schedule = shipped, Schedule(**schedule)
        self.weights: Weights | None = None
        self._head: TrainedHead | None = None
        self._disk = training_disk()  # Each fold of a fit asks for most of the same texts.

    def fit(self, pairs: Sequence[Pair], grades: Grades, seed: int) -> None:
        require_extra("neural", "torch", "training the alignment head")
        from paraphrase.networks.alignment.training import train

        texts = (text for pair in pairs for text in pair)
        kept = TrainingVectors(self.checkpoint(), self.quantised, texts, self._disk)
        self.weights, self._head = train(pairs, Targets.of_grades(grades), kept, self.schedule, seed), None

    def score(self, pairs: Sequence[Pair]) -> Floats:
        return self.head().score(pairs)

    def head(self) -> TrainedHead:
        if self._head is None:
            weights = self._trained_weights()
            self._head = trained_head(self.checkpoint(), weights, self.quantised)
        return self._head

    def save(self, folder: Path) -> None:
        if self.refers_to_shipped:
            (folder / "head.json").write_text(json.dumps({"shipped": True}))
            return
        halved = {name: part.astype(np.float16) for name, part in self._trained_weights().items()}
        super().save(folder)
        save_file(halved, folder / "head.safetensors")
        (folder / "head.json").write_text(json.dumps({"version": HEAD_VERSION}))

    def load(self, folder: Path) -> None:
        head = json.loads((folder / "head.json").read_bytes())
        if head.get("shipped"):
            self.load(SHIPPED_HEAD)
            return
        super().load(folder)
        if head["version"] != HEAD_VERSION:
            raise ParaphraseError("the alignment head is of a later release; upgrade paraphrase")
        self.weights = {
            name: part.astype(np.float32) for name, part in load_file(folder / "head.safetensors").items()
        }

    def _trained_weights(self) -> Weights:
        if self.weights is None and self.shipped:
            self.load(SHIPPED_HEAD)
        if self.weights is None:
            raise ParaphraseError(
                "the alignment head learns from labels: fit it before scoring, or set shipped = true"
            )
        return self.weights
