"""CETE (Laskar and others, 2020), in its feature-based form: a transformer layer over frozen vectors."""

from typing import Any

import torch
from torch import nn
from torch.nn.functional import scaled_dot_product_attention

from paraphrase.networks.bpd_ide.batches import Padded
from paraphrase.networks.rivals.heads import ScaledCosine
from paraphrase.networks.rivals.network import Rival

_HEADS = 6  # As in the authors' program.
# Attention over the whole of a long text would take time in the square of its length.
_TOKENS_A_WINDOW = 128


class TransformerReader(nn.Module):
    """Torch's own layer needs a width that the heads divide, and a table of words may have any."""

    def __init__(self, width: int, hidden_size: int) -> None:
        super().__init__()
        self.attention_norm, self.last_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.to_heads = nn.Linear(width, 3 * _HEADS * hidden_size)
        self.from_heads = nn.Linear(_HEADS * hidden_size, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width)
        )

    def forward(self, group: Padded) -> Any:
        windows = zip(
            group.forwards.split(_TOKENS_A_WINDOW), group.padding.split(_TOKENS_A_WINDOW), strict=True
        )
        states = group.forwards + torch.cat([self._attend(*window) for window in windows])
        states = self.last_norm(states + self.feed_forward(states))
        return states.masked_fill(group.padding, 0).sum(dim=0) / (~group.padding).sum(dim=0)

    def _attend(self, tokens: Any, padding: Any) -> Any:
        projected = self.to_heads(self.attention_norm(tokens)).unflatten(2, (3, _HEADS, -1))
        queries, keys, values = projected.permute(2, 1, 3, 0, 4)  # Each is (texts, heads, tokens, width).
        is_seen = ~padding.permute(1, 2, 0)[:, None]
        is_seen[..., 0] = True  # A window of padding alone must have something to attend to.
        attended = scaled_dot_product_attention(queries, keys, values, is_seen)
        return self.from_heads(attended.permute(2, 0, 1, 3).flatten(2))


class CETE(Rival):
    def __init__(self, width: int, hidden_size: int) -> None:
        super().__init__([TransformerReader(width, hidden_size)], ScaledCosine())
