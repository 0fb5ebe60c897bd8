"""One encoder with its adapters and head, scoring without torch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from paraphrase.encoders.architectures import architecture_of
from paraphrase.encoders.checkpoint import Checkpoint, Weights
from paraphrase.encoders.runtime import loaded_once, map_on_threads
from paraphrase.encoders.shortcuts import NO_SHORTCUTS, Shortcuts
from paraphrase.encoders.transformer import Array, Tokens, Transformer, load_transformer
from paraphrase.networks.cross_encoder import head as heads
from paraphrase.networks.word_targets import marked_runs
from paraphrase.pairs import Floats, Pair, Span

COLUMNS = (
    *("paraphrase", "precise", "first_entails_second", "second_entails_first", "contradiction"),
    *("similarity_odds", "differing_word"),
)
ENGLISH_ENCODER = "cross-encoder/nli-deberta-v3-xsmall"
MULTILINGUAL_ENCODER = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
# For new tunings. They were measured on the dev parts, so other encoders take none. A fifth shared layer
# blurs the direction of entailment. The multilingual encoder loses swapped roles to either shortcut.
SHORTCUTS = {ENGLISH_ENCODER: Shortcuts(shared_layers=4, one_scale=True)}


@dataclass(frozen=True)
class Tuning:
    epochs: int = 2
    rank: int = 16
    learning_rate: float = 4e-4
    batch_size: int = 16
    frozen_layers: int = 0
    one_order: bool = False


def longer_first(pair: Pair) -> bool:
    """Whether the pair is in the order that leads, which is the same whichever way it came."""
    return (len(pair[0]), pair[0]) >= (len(pair[1]), pair[1])


class TunedEncoder:
    """With `one_order`, only the order with the longer text first is read. Shortcuts need `quantised`."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        weights: Weights,
        quantised: bool = True,
        one_order: bool = False,
        shortcuts: Shortcuts | None = None,
    ) -> None:
        self.checkpoint, self.quantised, self.one_order = checkpoint, quantised, one_order
        self.weights = heads.with_similarity(weights)
        self.shortcuts = shortcuts or SHORTCUTS.get(checkpoint.name or "", NO_SHORTCUTS)
        if one_order:
            self.shortcuts = replace(self.shortcuts, shared_layers=0)
        self._shortcuts = self.shortcuts if quantised else NO_SHORTCUTS

    def __reduce__(self) -> tuple[Any, ...]:
        return TunedEncoder, (self.checkpoint, self.weights, self.quantised, self.one_order, self.shortcuts)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        """`COLUMNS` for each pair: two log-odds, three probabilities, and two log-odds again."""
        network, _ = self._network, self.checkpoint.tokenizer  # Loaded here, before the threads want them.
        return np.array(map_on_threads(lambda pair: self._score(network, pair), pairs)).reshape(
            -1, len(COLUMNS)
        )

    def differing_words(self, pair: Pair) -> tuple[list[Span], ...] | None:
        """Each text's runs of words that make it differ from the other. None if it cannot tell."""
        if not self._marks_words or len(self.checkpoint.tokenizer.encode(*pair)) > self.checkpoint.window:
            return None
        lead = int(not longer_first(pair))
        encoding = self.checkpoint.tokenizer.encode(*pair[:: -1 if lead else 1])
        odds = self._word_odds(self._states(self._network, pair)[1], encoding, lead)
        sides = [-1 if side is None else side ^ lead for side in encoding.sequence_ids]
        return tuple(
            marked_runs(
                text,
                [
                    (span, each)
                    for span, each, own in zip(encoding.offsets, odds, sides, strict=True)
                    if own == side
                ],
                odds.max(),
            )
            for side, text in enumerate(pair)
        )

    @property
    def _marks_words(self) -> bool:
        return "words.weight" in self.weights and architecture_of(self.checkpoint.config) is not None

    def _word_odds(self, states: Array, encoding: Any, lead: int) -> Floats:
        """For each token of the leading order."""
        odds = (
            states[min(lead, len(states) - 1), 1:] @ self.weights["words.weight"][0]
            + self.weights["words.bias"]
        )
        return np.where([side is None for side in encoding.sequence_ids], -np.inf, odds)

    @loaded_once
    def _network(self) -> Transformer:
        shortcuts = replace(self._shortcuts, first_token_only=True)
        below_last = (self.checkpoint.config["num_hidden_layers"] - 1,) if self._marks_words else ()
        return load_transformer(
            self.checkpoint,
            self.weights,
            quantised=self.quantised,
            shortcuts=shortcuts,
            inner_layers=below_last,
        )

    def _states(self, network: Transformer, pair: Pair) -> tuple[list[Any], Array]:
        """The two orders have one length, so they make a pass with no padding, and no other pair is in it.

        There are no states for a pair that is longer than the window.
        """
        lead = int(not longer_first(pair))
        read = [lead] if self.one_order else [0, 1]
        orders = [self.checkpoint.tokenizer.encode(*(pair, pair[::-1])[order]) for order in read]
        if len(orders[0]) > self.checkpoint.window:
            return orders, np.empty(0, np.float32)
        tokens = np.array([order.ids for order in orders], np.int64)
        segments = np.array([order.type_ids for order in orders], np.int64)
        if self._shortcuts.shared_layers:
            return orders, network(tokens[[lead]], segments[[lead]], _places_in(orders, lead))
        return orders, network(tokens, segments)

    def _score(self, network: Transformer, pair: Pair) -> Floats:
        lead, (orders, states) = int(not longer_first(pair)), self._states(network, pair)
        if not states.size:
            starts, ends = zip(*map(_halves, pair), strict=True)
            halves = self._score(network, starts), self._score(network, ends)
            return min(halves, key=lambda scores: float(scores[0]))
        outputs = heads.apply_head(self.weights, heads.activation_of(self.checkpoint), states[:, 0])
        inference = np.exp(outputs[:, heads.INFERENCE] - outputs[:, heads.INFERENCE].max(1, keepdims=True))
        entailed, _, contradiction = (inference / inference.sum(axis=1, keepdims=True)).T
        entailment, odds = np.zeros(2), outputs.mean(axis=0)
        entailment[[lead] if self.one_order else [0, 1]] = entailed
        word = (
            self._word_odds(states, orders[min(lead, len(orders) - 1)], lead).max(initial=-30)
            if self._marks_words
            else 0
        )
        return np.array(
            [*odds[: heads.ENTAILMENT], *entailment, contradiction.mean(), odds[heads.SIMILARITY], word],
            float,
        )


def _places_in(orders: list[Any], lead: int) -> Tokens:
    """For each token of both orders, its place in the leading one."""

    def by_text(order: int) -> Tokens:
        """The places of the marks, of the pair's first text, and of its second."""
        texts = [-1 if text is None else text ^ order for text in orders[order].sequence_ids]
        return np.argsort(texts, kind="stable")

    places = np.empty((2, len(orders[0])), np.int64)
    for order in (0, 1):
        places[order, by_text(order)] = by_text(lead)
    return places


def _halves(text: str) -> tuple[str, str]:
    """Cut near the middle, at a space if there is one."""
    cut = text.find(" ", len(text) // 2, 3 * len(text) // 4)
    cut = cut if cut > 0 else len(text) // 2
    return text[:cut], text[cut:].lstrip()
