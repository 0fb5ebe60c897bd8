"""The alignment head in torch, for training. graphs.py runs the same weights without it."""

from typing import Any

import torch
from torch import nn
from torch.nn import functional

from paraphrase.networks.alignment.settings import CONTENT, DILATIONS, HIDDEN, KEY, LAYERS, SIGNALS
from paraphrase.networks.cross_encoder.frozen import has_bfloat16

_MASKED = -1e4


class AlignmentNetwork(nn.Module):
    """Inputs are padded (pairs, tokens, LAYERS * width) arrays with their masks. Outputs are log-odds."""

    def __init__(self, width: int, dropout: float = 0.0, hidden: int = HIDDEN) -> None:
        super().__init__()
        self.width, self.dropout = width, dropout
        self.keys = nn.ModuleList(nn.Linear(width, KEY) for _ in range(LAYERS))
        self.content = nn.Linear(LAYERS * width, CONTENT)
        # How much each layer's cosine, and that of the neighbouring tokens, draws the attention.
        self.sharpness = nn.Parameter(torch.tensor([1.0, 1.0, 0.5, 0.2]))
        self.token = nn.Linear(SIGNALS + 3 * CONTENT, hidden)
        self.context = nn.ModuleList(nn.Linear(3 * hidden, hidden) for _ in DILATIONS)
        self.importance = nn.Linear(CONTENT, 1)
        self.side = nn.Linear(2 * hidden + LAYERS + 1, hidden)
        self.sentences = nn.Linear(2 * width, CONTENT)
        self.pair = nn.Linear(2 * hidden + CONTENT + 2, hidden)
        self.verdict = nn.Linear(hidden + 2, 3)
        self.covered = nn.Linear(2 * hidden, 1)

    @torch.no_grad()
    def start_from(self, tokens: Any) -> None:
        """Keys start as each layer's principal components, partly whitened, so their cosines make sense."""
        for keys, states in zip(self.keys, tokens.split(self.width, dim=1), strict=True):
            mean = states.mean(dim=0)
            variances, axes = torch.linalg.eigh(torch.cov(states.T))
            weight = (axes * variances.clamp(min=1e-6) ** -0.25).T.flip(0)[:KEY]
            keys.weight[: len(weight)] = weight / weight.norm(dim=1).mean()
            keys.bias.copy_(-keys.weight @ mean)
        self.content.bias.copy_(-self.content.weight @ tokens.mean(dim=0))
        self.verdict.weight[:, -2:], self.verdict.bias[:] = torch.tensor([1.0, 1.0]), -1.7

    def forward(self, *inputs: Any) -> Any:
        return self.with_states(*inputs)[0]

    def with_states(self, first: Any, first_mask: Any, second: Any, second_mask: Any) -> tuple[Any, Any]:
        """The outputs, and each text's states of its tokens."""
        (our_keys, ours, u), (their_keys, theirs, v) = (
            self._read(first, first_mask),
            self._read(second, second_mask),
        )
        both = first_mask[:, :, None] * second_mask[:, None]
        cosines = our_keys @ their_keys.transpose(2, 3) * both[:, None]
        before = functional.pad(cosines[:, 0, :-1, :-1], (1, 0, 1, 0))
        after = functional.pad(cosines[:, 0, 1:, 1:], (0, 1, 0, 1))
        grids = torch.cat([cosines, before[:, None], after[:, None]], dim=1)
        weights = 10 * self.sharpness[[*range(LAYERS), LAYERS, LAYERS]]
        pull = (grids * weights[:, None, None]).sum(dim=1) + _MASKED * (1 - both)
        there, back = pull.softmax(dim=2), pull.softmax(dim=1)
        one, our_states = self._side(grids, there, back, ours, theirs, first_mask, second_mask)
        other, their_states = self._side(grids.mT, back.mT, there.mT, theirs, ours, second_mask, first_mask)

        cosine = (u * v).sum(dim=1, keepdim=True)
        direct = torch.cat([cosine, -0.5 * torch.log(1.02 - cosine)], dim=1)
        compared = torch.cat([(u - v).abs() * self.width**0.5, u * v * self.width], dim=1) * 0.25
        sentences = self.sentences(functional.dropout(compared, 2 * self.dropout, self.training)).relu()
        joined = torch.cat([one + other, (one - other).abs(), sentences], dim=1)
        joined = functional.dropout(joined, self.dropout, self.training)
        pair = self.pair(torch.cat([joined, direct], dim=1)).relu()
        covered = [self.covered(torch.cat([side, pair], dim=1)) for side in (one, other)]
        verdict = self.verdict(torch.cat([pair, direct], dim=1))
        return torch.cat([verdict, *covered], dim=1), (our_states, their_states)

    @property
    def _precision(self) -> Any:
        """Of the maps over tokens, which are most of the work of training."""
        return torch.bfloat16 if self.training and has_bfloat16(self.sharpness.device) else torch.float32

    def _mapped(self, layer: Any, rows: Any) -> Any:
        parts = (part.to(self._precision) for part in (rows, layer.weight, layer.bias))
        return functional.linear(*parts).float()

    def _read(self, tokens: Any, mask: Any) -> tuple[Any, Any, Any]:
        sentence = functional.normalize((mask[:, None] @ tokens[:, :, -self.width :].float())[:, 0], dim=1)
        tokens = tokens.to(self._precision)
        states = zip(self.keys, tokens.split(self.width, dim=2), strict=True)
        keys = torch.stack([self._mapped(keys, layer) for keys, layer in states], dim=1)
        content = self._mapped(self.content, tokens).tanh()
        if self.training:
            content = content * functional.dropout(torch.ones_like(content[:, :1]), self.dropout)
        return functional.normalize(keys, dim=3), content, sentence

    def _side(
        self, grids: Any, attention: Any, answer: Any, ours: Any, theirs: Any, mask: Any, their_mask: Any
    ) -> tuple[Any, Any]:
        """One text's vector, from how each token finds a partner in the other; and the tokens' states."""
        count, their_count = mask.sum(dim=1, keepdim=True), their_mask.sum(dim=1, keepdim=True)
        own_place = torch.arange(mask.shape[1], dtype=ours.dtype, device=ours.device)
        place = attention @ torch.arange(their_mask.shape[1], dtype=ours.dtype, device=ours.device)
        best = grids[:, :LAYERS].max(dim=3).values.clamp(min=0).mT
        previous = _shifted(attention, 1)
        mutual = (attention * answer).sum(dim=2) * mask
        # The share of the other tokens whose order with this one is reversed in the other text.
        reversed_order = (
            (place[:, :, None] - place[:, None]) * (own_place - own_place[:, None]).sign()
        ).clamp(0, 1)
        signals = [
            mutual,
            (previous[:, :, :-1] * attention[:, :, 1:]).sum(dim=2),
            (previous * (attention.cumsum(dim=2) - attention)).sum(dim=2),
            ((place - _shifted(place[:, :, None], 1)[:, :, 0] - 1) / 4).tanh(),
            2 * (place / their_count - own_place / count),
            4 * (reversed_order @ mutual[:, :, None])[:, :, 0] / count,
        ]
        attended, partner = (grids * attention[:, None]).sum(dim=3).mT, attention @ theirs
        inputs = [
            3 * best - 2,
            3 * attended - 2,
            torch.stack(signals, dim=2),
            ours,
            ours - partner,
            ours * partner,
        ]
        states = self._mapped(self.token, torch.cat(inputs, dim=2)).relu() * mask[:, :, None]
        for layer, reach in zip(self.context, DILATIONS, strict=True):
            window = torch.cat([_shifted(states, reach), states, _shifted(states, -reach)], dim=2)
            states = states + self._mapped(layer, window).relu() * mask[:, :, None]
        importance = (self.importance(ours)[:, :, 0] + _MASKED * (1 - mask)).softmax(dim=1)
        mean = (importance[:, None] @ torch.cat([states, 5 * best - 3.5], dim=2))[:, 0]
        return self.side(torch.cat([mean, states.max(dim=1).values, count.log() - 3], dim=1)).relu(), states


def _shifted(rows: Any, by: int) -> Any:
    """Each token gets the row of the token `by` places before it, or zeros."""
    padded = functional.pad(rows, (0, 0, max(by, 0), max(-by, 0)))
    return padded[:, : rows.shape[1]] if by > 0 else padded[:, -by:]
