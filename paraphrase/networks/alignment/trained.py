"""A trained alignment head with its encoder, scoring without torch."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraphrase.encoders.cache import CACHE
from paraphrase.encoders.checkpoint import Checkpoint, Weights
from paraphrase.encoders.runtime import LOADING, map_on_threads, open_session
from paraphrase.encoders.text_encoder import TextEncoder, mean_vector
from paraphrase.encoders.transformer import Array
from paraphrase.networks.alignment.settings import CONTENT, KEY, LAYERS, inner_layers
from paraphrase.networks.targets import TARGETS
from paraphrase.pairs import Floats, Pair, chunked
from paraphrase.storage import cached

COLUMNS = (*TARGETS, "cosine", "similarity_odds")

_GRAPH_VERSION = 1
_PAIRS_A_TASK = 16
_PAIRS_AT_ONCE = 1024
# Aligning is quadratic, so longer texts are compared piece by piece.
_MOST_TOKENS = 512


class HeadInput(NamedTuple):
    """All that the head needs of one text. It is a fifth of the size of the encoder's own vectors."""

    sentence: Array
    tokens: NDArray[np.float16]

    def packed(self) -> NDArray[np.float16]:
        return np.concatenate([self.sentence.view(np.float16), self.tokens.ravel()])

    @classmethod
    def unpacked(cls, packed: NDArray[np.float16], dimension: int) -> "HeadInput":
        tokens = packed[2 * dimension :].reshape(-1, LAYERS * KEY + CONTENT)
        return cls(packed[: 2 * dimension].view(np.float32), tokens)


class TrainedHead:
    """Each text and each pair has a pass of its own, so a score is the same in any batch.

    It is also a sentence encoder, with the vectors of `TextEncoder`. A text that a search encodes is
    then in the cache for scoring.
    """

    def __init__(self, checkpoint: Checkpoint, weights: Weights, quantised: bool = True) -> None:
        self.checkpoint, self.weights, self.quantised = checkpoint, weights, quantised
        self._encoder = TextEncoder(checkpoint, quantised, inner_layers(checkpoint.config))
        self.dimension, self.name = self._encoder.dimension, self._encoder.name
        self._kind = f"head_{_digest(weights)[:16]}_{self.name}"
        self._text_session, self._pair_session = _sessions(weights)

    def __reduce__(self) -> tuple[Any, ...]:
        return trained_head, (self.checkpoint, self.weights, self.quantised)

    def sentence_vectors(self, texts: Sequence[str]) -> Array:
        vectors = {}
        for batch in chunked(dict.fromkeys(texts), _PAIRS_AT_ONCE, lambda text: [text]):
            for text, packed in self._packed(batch).items():
                vectors[text] = HeadInput.unpacked(packed, self.dimension).sentence.copy()
        return np.array([vectors[text] for text in texts], np.float32).reshape(-1, self.dimension)

    def token_vectors(self, texts: Sequence[str]) -> list[Array]:
        """The last layer's."""
        found: dict[str, Array] = {}
        for block in self._encoder.blocks(texts):
            self._remembered(block)
            found |= {text: vectors[:, -self.dimension :].copy() for text, vectors in block.items()}
        return [found[text] for text in texts]

    def score(self, pairs: Sequence[Pair]) -> Floats:
        """`COLUMNS` for each pair."""
        parts = [np.empty((0, len(COLUMNS)))]
        for batch in chunked(pairs, _PAIRS_AT_ONCE, tuple):
            packed = self._packed(text for pair in batch for text in pair)
            encodings = {text: HeadInput.unpacked(array, self.dimension) for text, array in packed.items()}
            parts.append(self.compare([(encodings[first], encodings[second]) for first, second in batch]))
        return np.concatenate(parts)

    def encoding(self, token_vectors: Array) -> HeadInput:
        rows = self._text_session.run(None, {"tokens": token_vectors})[0]
        return HeadInput(mean_vector(token_vectors[:, -self.dimension :]), rows.astype(np.float16))

    def compare(self, pairs: Sequence[tuple[HeadInput, HeadInput]]) -> Floats:
        tasks = [pairs[start : start + _PAIRS_A_TASK] for start in range(0, len(pairs), _PAIRS_A_TASK)]
        results = map_on_threads(lambda task: [self._log_odds(*pair) for pair in task], tasks)
        odds = np.array([row for result in results for row in result], float).clip(-30, 30)
        sentences = np.array([[first.sentence, second.sentence] for first, second in pairs], float)
        cosines = (sentences[:, 0] * sentences[:, 1]).sum(axis=1)
        return np.column_stack([odds[:, :2], 1 / (1 + np.exp(-odds[:, 2:])), cosines, odds[:, 2]])

    def _packed(self, texts: Iterable[str]) -> dict[str, NDArray[np.float16]]:
        wanted = list(dict.fromkeys(texts))
        found = CACHE.find(self._kind, wanted)
        for block in self._encoder.blocks(text for text in wanted if text not in found):
            found |= self._remembered(block)
        return found

    def _remembered(self, block: dict[str, Array]) -> dict[str, NDArray[np.float16]]:
        new = {text: self.encoding(vectors).packed() for text, vectors in block.items()}
        CACHE.add(self._kind, new)
        return new

    def _log_odds(self, first: HeadInput, second: HeadInput) -> Array:
        sentences = {"first_sentence": first.sentence[None], "second_sentence": second.sentence[None]}

        def run(ours: NDArray[np.float16], theirs: NDArray[np.float16]) -> Array:
            return np.asarray(
                self._pair_session.run(None, {"first": ours, "second": theirs, **sentences})[0][0]
            )

        counts = [-(-len(text.tokens) // _MOST_TOKENS) for text in (first, second)]
        if (most := max(counts)) == 1:
            return run(first.tokens, second.tokens)
        ours, theirs = np.array_split(first.tokens, counts[0]), np.array_split(second.tokens, counts[1])
        pieces = (run(ours[at * counts[0] // most], theirs[at * counts[1] // most]) for at in range(most))
        return min(pieces, key=lambda odds: float(odds[0]))


def _digest(weights: Weights) -> str:
    return hashlib.sha256(
        b"".join(name.encode() + weights[name].tobytes() for name in sorted(weights))
    ).hexdigest()


def _sessions(weights: Weights) -> list[Any]:
    """The graphs are kept in the cache, which spares later runs the import of `onnx`."""

    def builder(part: str) -> Callable[[Any], None]:
        def build(path: Any) -> None:
            from paraphrase.networks.alignment.graphs import PairGraph, text_graph

            path.write_bytes(text_graph(weights) if part == "text" else PairGraph(weights).serialise())

        return build

    name = f"encoders/{_digest(weights)[:24]}-v{_GRAPH_VERSION}"
    return [cached(f"{name}-{part}.onnx", builder(part), open_session) for part in ("text", "pair")]


_latest: dict[tuple[str, str, bool], TrainedHead] = {}


def trained_head(checkpoint: Checkpoint, weights: Weights, quantised: bool = True) -> TrainedHead:
    """Models with the same head share it, and with it the encoder's session."""
    key = checkpoint.fingerprint, _digest(weights), quantised
    with LOADING:
        if key not in _latest:
            _latest.clear()
            _latest[key] = TrainedHead(checkpoint, weights, quantised)
        return _latest[key]
