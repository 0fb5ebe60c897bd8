"""Each token's best match in the other text, by the cosine of contextual vectors (Zhang and others, 2020)."""

from collections.abc import Sequence

import numpy as np

from paraphrase.encoders.text_encoder import text_encoder
from paraphrase.encoders.transformer import Array
from paraphrase.features.neural.cosine import EncoderToolkit
from paraphrase.pairs import Floats, Pair, chunked

_TOKENS_AT_ONCE = 512
_PAIRS_AT_ONCE = 256


class BertScore(EncoderToolkit):
    columns = ("mean_1", "worst_1", "lacking_1", "mean_2", "worst_2", "lacking_2")

    def score(self, pairs: Sequence[Pair]) -> Floats:
        encoder, rows = text_encoder(self.checkpoint(), self.quantised), []
        for chunk in chunked(pairs, _PAIRS_AT_ONCE, tuple):
            vectors = list(map(_directions, encoder.token_vectors([text for pair in chunk for text in pair])))
            for first, second in zip(vectors[::2], vectors[1::2], strict=True):
                rows.append(_matched(first, second) + _matched(second, first))
        return np.array(rows, float).reshape(-1, len(self.columns))


def _directions(tokens: Array) -> Array:
    """Of length 1, and without the start and end marks unless the text has no other token."""
    inner = tokens[1:-1] if len(tokens) > 2 else tokens
    return np.asarray(inner / np.maximum(np.linalg.norm(inner, axis=1, keepdims=True), 1e-12))


def _matched(ours: Array, theirs: Array) -> list[float]:
    blocks = np.split(ours, range(_TOKENS_AT_ONCE, len(ours), _TOKENS_AT_ONCE))
    best = np.sort(np.concatenate([(block @ theirs.T).max(axis=1) for block in blocks])).astype(float)
    return [best.mean(), best[: max(len(best) // 4, 1)].mean(), (1 - best).sum()]
