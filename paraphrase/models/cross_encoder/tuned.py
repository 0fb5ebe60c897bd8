"""One encoder with its adapters and head, scoring without torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from paraphrase.encoders.checkpoint import Checkpoint, Weights
from paraphrase.encoders.network import Network, load_network
from paraphrase.encoders.runtime import map_on_threads
from paraphrase.models.cross_encoder import head as heads
from paraphrase.pairs import Floats, Pair

COLUMNS = ("paraphrase", "precise", "first_entails_second", "second_entails_first", "contradiction")


@dataclass(frozen=True)
class Tuning:
    epochs: int = 2
    rank: int = 16
    learning_rate: float = 4e-4
    batch_size: int = 16
    frozen_layers: int = 0


class TunedEncoder:
    def __init__(self, checkpoint: Checkpoint, weights: Weights, quantised: bool = True) -> None:
        self.checkpoint, self.weights, self.quantised = checkpoint, weights, quantised

    def __reduce__(self) -> tuple[Any, ...]:
        return TunedEncoder, (self.checkpoint, self.weights, self.quantised)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        """`COLUMNS` for each pair: two log-odds, then three probabilities."""
        network, _ = self._network, self.checkpoint.tokenizer  # Loaded here, before the threads want them.
        return np.array(map_on_threads(lambda pair: self._score(network, pair), pairs)).reshape(
            -1, len(COLUMNS)
        )

    @cached_property
    def _network(self) -> Network:
        return load_network(self.checkpoint, self.weights, quantised=self.quantised, first_token_only=True)

    def _score(self, network: Network, pair: Pair) -> Floats:
        """The two orders have one length, so they make a batch with no padding."""
        orders = [self.checkpoint.tokenizer.encode(*texts) for texts in (pair, pair[::-1])]
        if len(orders[0]) > self.checkpoint.window:
            starts, ends = zip(*map(_halves, pair), strict=True)
            halves = self._score(network, starts), self._score(network, ends)
            return min(halves, key=lambda scores: float(scores[0]))
        tokens = np.array([order.ids for order in orders], np.int64)
        segments = np.array([order.type_ids for order in orders], np.int64)
        first_tokens = network(tokens, segments)[:, 0]
        outputs = heads.apply_head(self.weights, heads.activation_of(self.checkpoint), first_tokens)
        inference = np.exp(
            outputs[:, heads.ENTAILMENT :] - outputs[:, heads.ENTAILMENT :].max(1, keepdims=True)
        )
        entailment, _, contradiction = (inference / inference.sum(axis=1, keepdims=True)).T
        return np.array(
            [*outputs[:, : heads.ENTAILMENT].mean(axis=0), *entailment, contradiction.mean()], float
        )


def _halves(text: str) -> tuple[str, str]:
    """Cut near the middle, at a space if there is one."""
    cut = text.find(" ", len(text) // 2, 3 * len(text) // 4)
    cut = cut if cut > 0 else len(text) // 2
    return text[:cut], text[cut:].lstrip()
