"""Vectors for single texts: one a token, or one a text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from paraphrase.encoders.cache import CACHE
from paraphrase.encoders.checkpoint import Checkpoint
from paraphrase.encoders.runtime import LOADING, loaded_once, map_on_threads
from paraphrase.encoders.transformer import Array, Transformer, load_transformer

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_TOKENS_A_PASS = 128
_TOKENS_A_PIECE = 128
_CHARACTERS_A_BLOCK = 12_000
_BYTES_REMEMBERED = 128 << 20
_MOST_BYTES_REMEMBERED = 2 << 30


class SentenceEncoder(Protocol):
    """What a search needs of an encoder."""

    checkpoint: Checkpoint
    quantised: bool

    @property
    def name(self) -> str: ...

    @property
    def dimension(self) -> int: ...

    def sentence_vectors(self, texts: Sequence[str]) -> Array: ...

    def token_vectors(self, texts: Sequence[str]) -> list[Array]: ...


class TextEncoder:
    """A text's vectors do not depend on its batch. A long text is read piece by piece, never cut.

    Token vectors come from the cache, so they are read-only. They are too bulky for its disk.
    """

    def __init__(
        self, checkpoint: Checkpoint, quantised: bool = True, inner_layers: tuple[int, ...] = ()
    ) -> None:
        self.checkpoint, self.quantised, self.inner_layers = checkpoint, quantised, inner_layers

    def __reduce__(self) -> tuple[Any, ...]:
        """The session stays out of pickles and copies."""
        return TextEncoder, (self.checkpoint, self.quantised, self.inner_layers)

    @property
    def name(self) -> str:
        """The kind of its sentence vectors in the cache. Only vectors of one kind may be compared."""
        return f"{'int8' if self.quantised else 'float'}_{self.checkpoint.fingerprint[:16]}"

    @property
    def token_kind(self) -> str:
        return "_".join(["layers", *map(str, self.inner_layers), self.name])

    @property
    def dimension(self) -> int:
        return int(self.checkpoint.config.get("hidden_size") or self.checkpoint.config["dim"])

    def token_vectors(self, texts: Sequence[str]) -> list[Array]:
        """For each text, a row a token, the encoder's start and end marks included."""
        vectors = dict(self.each_text(texts))
        return [vectors[text] for text in texts]

    def sentence_vectors(self, texts: Sequence[str]) -> Array:
        means = CACHE.find(self.name, texts)
        unknown = self.each_text([text for text in texts if text not in means])
        new = {text: mean_vector(tokens[:, -self.dimension :]) for text, tokens in unknown}
        CACHE.add(self.name, new)
        means |= new
        return np.array([means[text] for text in texts], np.float32).reshape(-1, self.dimension)

    def each_text(self, texts: Sequence[str]) -> Iterator[tuple[str, Array]]:
        """Each distinct text with its token vectors, in no set order, without holding them all at once."""
        CACHE.make_room(_BYTES_REMEMBERED)
        known = CACHE.find(self.token_kind, texts, memory_only=True)
        yield from known.items()
        for vectors in self.blocks(text for text in texts if text not in known):
            CACHE.add(self.token_kind, vectors, memory_only=True)
            yield from vectors.items()

    def blocks(self, texts: Iterable[str]) -> Iterator[dict[str, Array]]:
        """The token vectors of the distinct texts, a block at a time. Nothing is remembered."""
        return map(self._encode, _blocks(dict.fromkeys(texts)))

    def make_room_for(self, texts: Sequence[str]) -> None:
        """Remember these training texts and twice as many again: the other folds will ask for them."""
        tokens = sum(map(len, self.checkpoint.tokenizer.encode_batch(list(set(texts)))))
        wanted = 3 * tokens * self.dimension * np.float32().nbytes
        CACHE.make_room(min(wanted, _MOST_BYTES_REMEMBERED))

    @loaded_once
    def _network(self) -> Transformer:
        return load_transformer(self.checkpoint, {}, quantised=self.quantised, inner_layers=self.inner_layers)

    def _encode(self, texts: list[str]) -> dict[str, Array]:
        pieces = {text: self._pieces(text) for text in texts}
        by_length = defaultdict(list)
        for piece in dict.fromkeys(piece for text in texts for piece in pieces[text]):
            by_length[len(piece)].append(piece)
        batches = [
            same[start : start + _TOKENS_A_PASS // length]
            for length, same in by_length.items()
            for start in range(0, len(same), _TOKENS_A_PASS // length)
        ]
        network = self._network

        def run(batch: list[tuple[int, ...]]) -> Array:
            tokens = np.array(batch, np.int64)
            return network(tokens, np.zeros_like(tokens))

        results = {
            piece: vectors
            for batch, outputs in zip(batches, map_on_threads(run, batches), strict=True)
            for piece, vectors in zip(batch, outputs, strict=True)
        }
        return {text: np.concatenate([results[piece] for piece in pieces[text]]) for text in texts}

    def _pieces(self, text: str) -> list[tuple[int, ...]]:
        tokens = self.checkpoint.tokenizer.encode(text).ids
        limit = min(_TOKENS_A_PIECE, self.checkpoint.window)
        if len(tokens) <= limit:
            return [tuple(tokens or [0])]
        start, *inner, end = tokens
        parts = np.array_split(inner, -(-len(inner) // (limit - 2)))
        return [(start, *part.tolist(), end) for part in parts]


def mean_vector(tokens: Array) -> Array:
    """The mean of a text's token vectors, scaled to length 1."""
    total = tokens.sum(axis=0, keepdims=True)
    return np.asarray(total / np.maximum(np.linalg.norm(total, axis=1, keepdims=True), 1e-12))[0]


def _blocks(texts: Iterable[str]) -> Iterator[list[str]]:
    """Texts of like length go together, so that a block's passes are full."""
    block, characters = [], 0
    for text in sorted(texts, key=len):
        block.append(text)
        characters += len(text)
        if characters >= _CHARACTERS_A_BLOCK:
            yield block
            block, characters = [], 0
    if block:
        yield block


def text_encoder(checkpoint: Checkpoint, quantised: bool = True) -> TextEncoder:
    """One encoder for all the toolkits that name the same weights."""
    with LOADING:
        return _shared(checkpoint.name, checkpoint.folder, checkpoint.fingerprint, quantised)


@lru_cache(maxsize=2)
def _shared(name: str | None, folder: Path, fingerprint: str, quantised: bool) -> TextEncoder:
    return TextEncoder(Checkpoint(name, folder), quantised)
