"""The layer between a cross-encoder's first token and its outputs."""

import numpy as np

from paraphrase.encoders.architectures import ARCHITECTURES
from paraphrase.encoders.checkpoint import Checkpoint, Weights
from paraphrase.encoders.transformer import Array

PARAPHRASE, PRECISE, ENTAILMENT, NEUTRAL, CONTRADICTION, SIMILARITY = range(6)
INFERENCE = slice(ENTAILMENT, SIMILARITY)
_INFERENCE_LABELS = ("entailment", "neutral", "contradiction")


def activation_of(checkpoint: Checkpoint) -> str:
    architecture = ARCHITECTURES.get(checkpoint.config.get("model_type", ""))
    return architecture.head[1] if architecture else "tanh"


def inference_rows(checkpoint: Checkpoint) -> list[int] | None:
    """Where the encoder's own head has entailment, neutral and contradiction, if it was trained on them."""
    rows = {label.lower(): int(row) for row, label in checkpoint.config.get("id2label", {}).items()}
    if set(rows) != set(_INFERENCE_LABELS) or checkpoint.config.get("model_type") not in ARCHITECTURES:
        return None
    return [rows[label] for label in _INFERENCE_LABELS]


def starting_head(checkpoint: Checkpoint, width: int, seed: int) -> Weights:
    """An inference model's own head, with "paraphrase" starting as entailment against the rest."""
    rows = inference_rows(checkpoint)
    if rows is None:
        noise = np.random.default_rng(seed).normal(0, 0.02, (width, width)).astype(np.float32)
        shapes = {"dense.bias": (width,), "output.weight": (6, width), "output.bias": (6,)}
        return {"dense.weight": noise} | {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
    dense, _, output = ARCHITECTURES[checkpoint.config["model_type"]].head
    mixing = np.vstack([[0.3, -0.05, -0.25], [0.2, -0.2, 0], np.eye(3), [0.15, 0, -0.15]]).astype(np.float32)
    head = {}
    for part in ("weight", "bias"):
        head[f"dense.{part}"] = checkpoint.weight(f"{dense}.{part}")
        head[f"output.{part}"] = mixing @ checkpoint.weight(f"{output}.{part}")[rows]
    return head


def starting_word_head(width: int) -> Weights:
    """It reads each token below the last layer, and starts out sure that no word differs."""
    return {"words.weight": np.zeros((1, width), np.float32), "words.bias": np.full(1, -3, np.float32)}


def with_similarity(weights: Weights) -> Weights:
    """A head that was stored without the similarity output gets one, as a weaker copy of the verdict."""
    if len(weights["output.bias"]) > SIMILARITY:
        return weights
    parts = {name: weights[name] for name in ("output.weight", "output.bias")}
    return weights | {name: np.concatenate([part, 0.3 * part[[PARAPHRASE]]]) for name, part in parts.items()}


def apply_head(head: Weights, activation: str, first_tokens: Array) -> Array:
    hidden = first_tokens @ head["dense.weight"].T + head["dense.bias"]
    if activation == "gelu":
        hidden = hidden * (1 + np.tanh(0.7978846 * (hidden + 0.044715 * hidden**3))) / 2
    else:
        hidden = np.tanh(hidden) if activation == "tanh" else np.maximum(hidden, 0)
    return np.asarray(hidden @ head["output.weight"].T + head["output.bias"])
