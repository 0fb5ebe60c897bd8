"""Vectors for single texts: one a token, or one a text."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from paraphrase.encoders.checkpoint import Checkpoint
from paraphrase.encoders.network import Array, Network, load_network
from paraphrase.encoders.runtime import map_on_threads

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_TOKENS_A_PASS = 256
_TOKENS_A_PIECE = 128


class TextEncoder:
    """A text's vectors do not depend on its batch. A long text is read piece by piece, never cut."""

    def __init__(self, checkpoint: Checkpoint, quantised: bool = True) -> None:
        self.checkpoint, self.quantised = checkpoint, quantised

    @property
    def dimension(self) -> int:
        return int(self.checkpoint.config.get("hidden_size") or self.checkpoint.config["dim"])

    def token_vectors(self, texts: Sequence[str]) -> list[Array]:
        """For each text, a row a token, the encoder's start and end marks included."""
        return self._encode(texts, lambda vectors: vectors)

    def sentence_vectors(self, texts: Sequence[str]) -> Array:
        """The mean of each text's token vectors, scaled to length 1."""
        sums = self._encode(texts, lambda vectors: vectors.sum(axis=0, keepdims=True))
        vectors = np.array([pieces.sum(axis=0) for pieces in sums], np.float32).reshape(-1, self.dimension)
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12))

    @cached_property
    def _network(self) -> Network:
        return load_network(self.checkpoint, {}, quantised=self.quantised)

    def _encode(self, texts: Sequence[str], reduce: Callable[[Array], Array]) -> list[Array]:
        distinct = list(dict.fromkeys(texts))
        pieces = {text: self._pieces(text) for text in distinct}
        by_length = defaultdict(list)
        for piece in dict.fromkeys(piece for text in distinct for piece in pieces[text]):
            by_length[len(piece)].append(piece)
        batches = [
            same[start : start + _TOKENS_A_PASS // length]
            for length, same in by_length.items()
            for start in range(0, len(same), _TOKENS_A_PASS // length)
        ]
        network = self._network

        def run(batch: list[tuple[int, ...]]) -> list[Array]:
            tokens = np.array(batch, np.int64)
            return [reduce(vectors) for vectors in network(tokens, np.zeros_like(tokens))]

        results = {
            piece: vectors
            for batch, outputs in zip(batches, map_on_threads(run, batches), strict=True)
            for piece, vectors in zip(batch, outputs, strict=True)
        }
        joined = {text: np.concatenate([results[piece] for piece in pieces[text]]) for text in distinct}
        return [joined[text] for text in texts]

    def _pieces(self, text: str) -> list[tuple[int, ...]]:
        tokens = self.checkpoint.tokenizer.encode(text).ids
        limit = min(_TOKENS_A_PIECE, self.checkpoint.window)
        if len(tokens) <= limit:
            return [tuple(tokens or [0])]
        start, *inner, end = tokens
        parts = np.array_split(inner, -(-len(inner) // (limit - 2)))
        return [(start, *part.tolist(), end) for part in parts]


def text_encoder(checkpoint: Checkpoint, quantised: bool = True) -> TextEncoder:
    """One encoder for all the sources that name the same weights."""
    return _shared(checkpoint.name, checkpoint.folder, checkpoint.fingerprint, quantised)


@lru_cache(maxsize=2)
def _shared(name: str | None, folder: Path, fingerprint: str, quantised: bool) -> TextEncoder:
    return TextEncoder(Checkpoint(name, folder), quantised)
