"""The cosine of two texts' sentence vectors."""

import json
from collections.abc import Sequence
from pathlib import Path

from paraphrase.encoders.checkpoint import Checkpoint, find_checkpoint, recorded_checkpoint
from paraphrase.encoders.runtime import LOADING
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, text_encoder
from paraphrase.pairs import Floats, Pair


class EncoderToolkit:
    """A toolkit that reads the vectors of one encoder, and stores which weights those were."""

    def __init__(self, encoder: str = DEFAULT_ENCODER, quantised: bool = True) -> None:
        self.encoder, self.quantised = encoder, quantised
        self._stored: tuple[dict[str, str], Path] | None = None
        self._found: Checkpoint | None = None

    def save(self, folder: Path) -> None:
        (folder / "encoder.json").write_text(json.dumps(self.checkpoint().record(folder), indent=1))

    def load(self, folder: Path) -> None:
        self._stored = json.loads((folder / "encoder.json").read_bytes()), folder

    def checkpoint(self) -> Checkpoint:
        with LOADING:
            if self._found is None:
                self._found = (
                    recorded_checkpoint(*self._stored) if self._stored else find_checkpoint(self.encoder)
                )
            return self._found


class Cosine(EncoderToolkit):
    columns = ("similarity",)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        encoder = text_encoder(self.checkpoint(), self.quantised)
        vectors = encoder.sentence_vectors([text for pair in pairs for text in pair]).astype(float)
        return (vectors[::2] * vectors[1::2]).sum(axis=1, keepdims=True)
