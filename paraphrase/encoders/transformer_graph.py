"""The layers of a BERT-family encoder as an ONNX graph, filled from its weights.

The graph takes summed embeddings of sequences of one length, so there is no padding and no mask.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paraphrase.encoders.architectures import Architecture
from paraphrase.encoders.graph import Graph
from paraphrase.encoders.shortcuts import Shortcuts

Array = NDArray[np.float32]


class TransformerGraph:
    def __init__(
        self,
        architecture: Architecture,
        config: dict[str, Any],
        weight: Callable[[str], Array],
        weight_levels: int | None,
        shortcuts: Shortcuts,
    ) -> None:
        self.names, self.weight, self.shortcuts = architecture, weight, shortcuts
        self.width = len(weight("embeddings.LayerNorm.weight"))
        self.heads = config.get("num_attention_heads") or config["n_heads"]
        self.layers = config.get("num_hidden_layers") or config["n_layers"]
        self.epsilon = float(config.get("layer_norm_eps", 1e-12))
        self.graph = Graph(weight_levels, shortcuts.one_scale)
        self.op = self.graph.op
        self.embeddings = self.graph.input("embeddings", np.float32, ["sequences", "tokens", self.width])
        self.sequence_shape = self._shape_like(self.embeddings)
        if architecture.relative_positions:
            self.distances = self.graph.input("distances", np.int64, ["distances"])
            self.length = self.op("Shape", self.embeddings, start=1, end=2)

    def serialise(self, inner_layers: tuple[int, ...] = ()) -> bytes:
        """A token's output is its state after each of `inner_layers` and after the last, end to end.

        With `first_token_only` they follow as further tokens: the first token's last state, then the rest.
        """
        rows = self._normalise("embeddings.LayerNorm", self._rows(self.embeddings))
        kept = []
        for layer in range(self.layers):
            if layer in inner_layers:
                kept.append(self._sequences(rows))
            if layer and layer == self.shortcuts.shared_layers:
                rows = self._in_each_order(rows)
            asking = rows
            if self.shortcuts.first_token_only and layer == self.layers - 1:
                asking = self.op("Gather", self._sequences(rows), 0, axis=1)
            rows = self._layer(self.names.layer.format(layer), asking, rows)
        last = self._sequences(rows)
        if kept and self.shortcuts.first_token_only:
            return self.graph.serialise(self.op("Concat", last, *kept, axis=1))
        return self.graph.serialise(self.op("Concat", *kept, last, axis=2) if kept else last)

    def _in_each_order(self, rows: str) -> str:
        orders = self.graph.input("orders", np.int64, ["orders", "tokens"])
        self.sequence_shape = self._shape_like(orders)
        return self._rows(self.op("Gather", rows, orders))

    def _layer(self, prefix: str, asking: str, rows: str) -> str:
        names = self.names

        def linear(module: str, value: str) -> str:
            return self.graph.linear(value, *self._parameters(prefix + module))

        def add_and_normalise(module: str, value: str, skipped: str) -> str:
            return self._normalise(prefix + module, self.op("Add", value, skipped))

        query = self._sequences(linear(names.query, asking))
        key = self._sequences(linear(names.key, rows))
        value = self._sequences(linear(names.value, rows))
        terms = 3 if names.relative_positions else 1
        scale = (terms * self.width / self.heads) ** -0.5
        bias = ["", "", self._position_scores(prefix, query, key, scale)] if names.relative_positions else []
        context = self.op("MultiHeadAttention", query, key, value, *bias, num_heads=self.heads, scale=scale)
        attended = linear(names.attention_output, self._rows(context))
        rows = add_and_normalise(names.attention_norm, attended, asking)
        transformed = linear(names.contract, self.op("Gelu", linear(names.expand, rows)))
        return add_and_normalise(names.output_norm, transformed, rows)

    def _position_scores(self, prefix: str, query: str, key: str, scale: float) -> str:
        """DeBERTa's two extra terms: each query against a distance, and each key against it."""
        positions = self.weight("encoder.rel_embeddings.weight")
        gain, shift = self._parameters("encoder.LayerNorm")
        spread = np.sqrt(positions.var(axis=1, keepdims=True) + self.epsilon)
        positions = (positions - positions.mean(axis=1, keepdims=True)) / spread * gain + shift

        def scores(content: str, module: str, distances: str) -> str:
            weight, bias = self._parameters(prefix + module)
            table = ((positions @ weight.T + bias) * scale).reshape(len(positions), self.heads, -1)
            needed = self.op("Gather", table.transpose(1, 0, 2), distances, axis=1)
            by_head = self.op("Reshape", content, [0, 0, self.heads, -1])
            by_head = self.op("Transpose", by_head, perm=[0, 2, 1, 3])
            return self._skew(self.op("MatMul", by_head, self.op("Transpose", needed, perm=[0, 2, 1])))

        falling = self.op("Slice", self.distances, [-2], [np.iinfo(np.int64).min], [0], [-1])
        rising = self.op("Slice", self.distances, [1], [np.iinfo(np.int64).max])
        from_queries = scores(query, self.names.key, falling)
        from_keys = self.op("Transpose", scores(key, self.names.query, rising), perm=[0, 1, 3, 2])
        asking = self.op("Shape", query, start=1, end=2)
        return self.op("Add", from_queries, self.op("Slice", from_keys, [0], asking, [2]))

    def _skew(self, by_distance: str) -> str:
        """Turn rows of 2n distances into rows of n tokens: read again with rows one shorter, they line up."""
        offset = self.op("Sub", self.length, [1])
        shorter = self.op("Add", self.length, offset)
        rows = self.op("Shape", by_distance, start=2, end=3)
        end = self.op("Add", offset, self.op("Mul", rows, shorter))
        flat = self.op("Slice", self.op("Reshape", by_distance, [0, 0, -1]), offset, end, [2])
        lined_up = self.op("Reshape", flat, self.op("Concat", [0, 0], rows, [-1], axis=0))
        return self.op("Slice", lined_up, [0], self.length, [3])

    def _normalise(self, module: str, rows: str) -> str:
        return self.op("LayerNormalization", rows, *self._parameters(module), epsilon=self.epsilon)

    def _parameters(self, module: str) -> tuple[Array, Array]:
        return self.weight(f"{module}.weight"), self.weight(f"{module}.bias")

    def _shape_like(self, sequences: str) -> str:
        return self.op("Concat", self.op("Shape", sequences, end=1), [-1, self.width], axis=0)

    def _rows(self, sequences: str) -> str:
        return self.op("Reshape", sequences, [-1, self.width])

    def _sequences(self, rows: str) -> str:
        return self.op("Reshape", rows, self.sequence_shape)
