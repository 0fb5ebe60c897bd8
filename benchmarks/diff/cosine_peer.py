"""The plain way: list each sentence whose best MiniLM cosine in the other text is under a threshold."""

import numpy as np

from benchmarks.diff.planting import Planted
from paraphrase.models.folder import load_model
from paraphrase.search.retrieval.vectors import encoder_for


class CosinePeer:
    def __init__(self) -> None:
        self.encoder = encoder_for(load_model("small").judge)

    def cosines(self, document: Planted) -> np.ndarray:
        ours, theirs = map(self.encoder.sentence_vectors, document.sentences)
        return ours @ theirs.T

    def best(self, document: Planted) -> list[np.ndarray]:
        """For each side's sentences."""
        cosines = self.cosines(document)
        return [cosines.max(axis=1), cosines.max(axis=0)]

    def at_edit(self, document: Planted, kind: str, side: int, place: int) -> float:
        """A move is found, at any threshold, if the sentence's best partner is far from its neighbours'."""
        if kind != "moved":
            return float(self.best(document)[side][place])
        partners = self.cosines(document).argmax(axis=0)
        gaps = np.abs(partners[max(place - 1, 0) : place + 2] - partners[place])
        return -np.inf if (gaps > 1).sum() == len(gaps) - 1 else np.inf
