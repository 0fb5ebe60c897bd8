"""An encoder ready to run: token numbers in, hidden states out."""

import hashlib
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from paraphrase.encoders.architectures import Architecture, architecture_of
from paraphrase.encoders.checkpoint import Checkpoint, Weights
from paraphrase.encoders.runtime import exact_weight_levels, has_gpu, open_session
from paraphrase.encoders.shortcuts import NO_SHORTCUTS, Shortcuts
from paraphrase.errors import ParaphraseError, require_extra
from paraphrase.messages import Message
from paraphrase.storage import cached

Array = NDArray[np.float32]
Tokens = NDArray[np.int64]

_GRAPH_VERSION = 1
_WORDS = "embeddings.word_embeddings.weight"


class Transformer(Protocol):
    def __call__(self, tokens: Tokens, segments: Tokens, orders: Tokens | None = None) -> Array:
        """Token and segment numbers are (sequences, tokens), with no padding.

        A network with shared layers takes one sequence, and the `orders` to read it in above those layers.
        """


def load_transformer(
    checkpoint: Checkpoint,
    adapter: Weights,
    *,
    quantised: bool = True,
    shortcuts: Shortcuts = NO_SHORTCUTS,
    inner_layers: tuple[int, ...] = (),
) -> Transformer:
    """`adapter` holds `NAME.up` and `NAME.down` for each changed module; their product is added.

    The states after `inner_layers` (0 is the embeddings) come before the last layer's in each token's row.
    """
    architecture = architecture_of(checkpoint.config)
    if architecture is None:
        return _torch_transformer(checkpoint, adapter, inner_layers)
    try:
        return _OnnxTransformer(checkpoint, architecture, adapter, quantised, shortcuts, inner_layers)
    except (KeyError, ValueError) as error:
        raise ParaphraseError(
            Message(
                "the weights in {folder} do not fit their model: {reason}",
                folder=checkpoint.folder,
                reason=error,
            )
        ) from error


def _adapted(name: str, weight: Array, adapter: Weights) -> Array:
    module = name.removesuffix(".weight")
    return (
        weight + adapter[f"{module}.up"] @ adapter[f"{module}.down"] if f"{module}.up" in adapter else weight
    )


class _OnnxTransformer:
    def __init__(
        self,
        checkpoint: Checkpoint,
        architecture: Architecture,
        adapter: Weights,
        quantised: bool,
        shortcuts: Shortcuts,
        inner_layers: tuple[int, ...],
    ) -> None:
        self._config, self._architecture = checkpoint.config, architecture
        prefix = next((name.removesuffix(_WORDS) for name in checkpoint.tensors if name.endswith(_WORDS)), "")

        def weight(name: str) -> Array:
            stored = prefix + name
            if stored not in checkpoint.tensors:  # The first BERT checkpoints use older names.
                stored = stored.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")
            return _adapted(name, checkpoint.weight(stored), adapter)

        def optional(name: str) -> Array | None:
            return weight(name) if prefix + name in checkpoint.tensors else None

        # The vocabulary is most of the weights. It stays on disk, and rows are read as they are needed.
        self._word = lru_cache(maxsize=1 << 12)(checkpoint.row_reader(prefix + _WORDS))
        self._positions = optional("embeddings.position_embeddings.weight")
        if not self._config.get("position_biased_input", True):
            self._positions = None
        self._segments = optional("embeddings.token_type_embeddings.weight")

        levels = exact_weight_levels() if quantised and not has_gpu() else None
        key = hashlib.sha256(f"{checkpoint.fingerprint} {self._config} {levels} {shortcuts}".encode())
        key.update(bytes(inner_layers))
        for name in sorted(adapter):
            key.update(name.encode() + adapter[name].tobytes())

        def build(path: Any) -> None:
            from paraphrase.encoders.transformer_graph import TransformerGraph

            path.write_bytes(
                TransformerGraph(architecture, self._config, weight, levels, shortcuts).serialise(
                    inner_layers
                )
            )

        self._session = cached(f"encoders/{key.hexdigest()[:24]}-v{_GRAPH_VERSION}.onnx", build, open_session)

    def __call__(self, tokens: Tokens, segments: Tokens, orders: Tokens | None = None) -> Array:
        length = tokens.shape[1]
        embeddings = np.array([[self._word(token) for token in row] for row in tokens.tolist()])
        if self._positions is not None:
            first = self._config["pad_token_id"] + 1 if self._architecture.positions_follow_padding else 0
            embeddings += self._positions[first : first + length]
        if self._segments is not None:
            embeddings += self._segments[np.minimum(segments, len(self._segments) - 1)]
        inputs: dict[str, Any] = {"embeddings": embeddings}
        if self._architecture.relative_positions:
            inputs["distances"] = distance_buckets(length, self._config)
        if orders is not None:
            inputs["orders"] = orders
        return np.asarray(self._session.run(None, inputs)[0])


def distance_buckets(length: int, config: dict[str, Any]) -> Tokens:
    """DeBERTa's position row for each distance from -length to length: exact when near, coarser when far."""
    buckets, exact = config["position_buckets"], config["position_buckets"] // 2
    farthest = config.get("max_relative_positions", -1)
    farthest = farthest if farthest > 0 else config["max_position_embeddings"]
    distances = np.arange(-length, length + 1)
    growth = np.log(np.maximum(np.abs(distances), exact) / exact) / np.log((farthest - 1) / exact)
    far = np.sign(distances) * (np.ceil(growth * (exact - 1)) + exact)
    rows = np.where(np.abs(distances) <= exact, distances, far) + buckets
    return np.asarray(np.clip(rows, 0, 2 * buckets - 1), np.int64)


def torch_encoder(checkpoint: Checkpoint) -> Any:
    """The encoder as transformers builds it, without a head."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    safely = {"use_safetensors": True, "trust_remote_code": False}
    return transformers.AutoModel.from_pretrained(checkpoint.folder, dtype=torch.float32, **safely).eval()


def _torch_transformer(
    checkpoint: Checkpoint, adapter: Weights, inner_layers: tuple[int, ...]
) -> Transformer:
    require_extra(
        "neural",
        "transformers",
        Message("an encoder of type {type}", type=checkpoint.config.get("model_type")),
    )
    import torch

    encoder = torch_encoder(checkpoint).requires_grad_(False)
    for name, parameter in encoder.named_parameters():
        parameter.copy_(torch.from_numpy(_adapted(name, parameter.numpy(), adapter)))
    has_segments = checkpoint.config.get("type_vocab_size", 0) > 1

    def run(tokens: Tokens, segments: Tokens, orders: Tokens | None = None) -> Array:
        extra = {"token_type_ids": torch.from_numpy(segments)} if has_segments else {}
        states = encoder(input_ids=torch.from_numpy(tokens), output_hidden_states=True, **extra)
        inner = [states.hidden_states[layer] for layer in inner_layers]
        return np.asarray(torch.cat([*inner, states.last_hidden_state], dim=2).numpy())

    return run
