"""From two texts' vectors to log-odds, in two steps so that dropout can fall on the `terms` between."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import nn
from torch.nn.functional import normalize

# Equal vectors would have infinite log-odds.
_LEAST_DISTANCE = 1e-4
# A cosine spans too little to serve as log-odds, and Adam moves a weight too slowly to make up for that.
_COSINE_GAIN = 10


class Manhattan(nn.Module):
    """The probability is exp(-distance)."""

    def terms(self, first: Any, second: Any) -> Any:
        return (first - second).abs()

    def forward(self, terms: Any) -> Any:
        distance = terms.sum(dim=1) + _LEAST_DISTANCE
        return -distance - (-(-distance).expm1()).log()


class ScaledCosine(nn.Module):
    """The log-odds are a learned line of the cosine."""

    def __init__(self) -> None:
        super().__init__()
        self.slope, self.midpoint = nn.Parameter(torch.ones(1)), nn.Parameter(torch.full((1,), 0.5))

    def terms(self, first: Any, second: Any) -> Any:
        return normalize(first, dim=1) * normalize(second, dim=1)

    def forward(self, terms: Any) -> Any:
        return _COSINE_GAIN * self.slope * (terms.sum(dim=1) - self.midpoint)


class FeedForward(nn.Module):
    """One hidden layer, over `inputs` among first, second, difference and product."""

    def __init__(self, width: int, inputs: Sequence[str]) -> None:
        super().__init__()
        self.inputs = inputs
        self.hidden, self.output = nn.Linear(len(inputs) * width, width), nn.Linear(width, 1)

    def terms(self, first: Any, second: Any) -> Any:
        terms = {
            "first": first,
            "second": second,
            "difference": (first - second).abs(),
            "product": first * second,
        }
        return torch.cat([terms[name] for name in self.inputs], dim=1)

    def forward(self, terms: Any) -> Any:
        return self.output(self.hidden(terms).relu())[:, 0]
