"""The shape of the alignment head, and how it is trained. A change of shape needs a new head version."""

from dataclasses import dataclass
from typing import Any

HEAD_VERSION = 1
LAYERS = 3
KEY, CONTENT = 64, 32
HIDDEN = 128  # Of a new head. A stored one has its own, so this may change freely.
DILATIONS = (1, 2)
# For each token: its best cosine in each layer, five attended cosines, and six signs of word order.
SIGNALS = LAYERS + (LAYERS + 2) + 6


@dataclass(frozen=True)
class Schedule:
    epochs: int = 2
    learning_rate: float = 4e-3
    batch_size: int = 64
    dropout: float = 0.2


def inner_layers(config: dict[str, Any]) -> tuple[int, int]:
    """The two layers that are read beside the last: one that knows spellings, and one that knows roles."""
    depth = config.get("num_hidden_layers") or config["n_layers"]
    return depth // 4, max(2 * depth // 3, 1)
