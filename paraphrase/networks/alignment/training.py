"""Training the alignment head on token vectors that were worked out beforehand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from paraphrase.encoders.checkpoint import Weights
from paraphrase.networks.alignment.network import AlignmentNetwork
from paraphrase.networks.alignment.settings import LAYERS, Schedule
from paraphrase.networks.resuming import SavedProgress
from paraphrase.networks.targets import Targets
from paraphrase.networks.word_targets import padded_targets
from paraphrase.pairs import Pair
from paraphrase.progress import progress_bar

TokenVectors = Mapping[str, NDArray[np.float16]]

_MOST_TOKENS = 256
_TEXTS_FOR_THE_START = 2_000
_FEWEST_STEPS = 200
_LOSS_WEIGHTS = (1.0, 0.4, 2.0, 0.15, 0.15)
_WEIGHT_OF_WORDS = 0.04
# Gentle, so that a trained head keeps what it knows.
_FURTHER = Schedule(epochs=4, learning_rate=1e-3, batch_size=16)


def train(
    pairs: Sequence[Pair],
    targets: Targets,
    vectors: TokenVectors,
    schedule: Schedule,
    seed: int,
    after_epoch: Callable[[Weights], None] | None = None,
    start: Weights | None = None,
    differs: Sequence[Sequence[NDArray[np.float32]]] | None = None,
) -> Weights:
    """Without a `start`, a small set gets more epochs than the schedule says, to have steps enough.

    `differs` has the `token_targets` of each pair's two texts. They shape the tokens' states, which the
    verdict then reads; the layer that learns them is not kept.
    """
    run = [pairs, targets.digest, schedule, seed, vectors[pairs[0][0]].tobytes(), differs is None]
    progress = SavedProgress(
        "alignment", *run, *[part.tobytes() for _, part in sorted((start or {}).items())]
    )
    torch.manual_seed(seed)
    network = _network_with(start, schedule) if start else _new_network(pairs, vectors, schedule, seed)
    # The projections see a thousand numbers a token, and would learn the texts by heart at the full rate.
    projections = [*network.keys.parameters(), *network.content.parameters(), *network.sentences.parameters()]
    rest = [part for part in network.parameters() if all(part is not other for other in projections)]
    marker = torch.nn.Linear(network.token.out_features, 1)
    rest += marker.parameters()
    optimiser = torch.optim.AdamW([{"params": projections}, {"params": rest}], weight_decay=0.05, fused=True)
    lengths = np.array([[len(vectors[text]) for text in pair] for pair in pairs]).clip(max=_MOST_TOKENS)
    batches = -(-len(pairs) // schedule.batch_size)
    epochs = schedule.epochs and max(schedule.epochs, 0 if start else -(-_FEWEST_STEPS // batches))
    done = 0
    if state := progress.load():
        done = state["done"]
        network.load_state_dict(state["weights"])
        marker.load_state_dict(state["marker"])
        optimiser.load_state_dict(state["optimiser"])

    for epoch in progress_bar("training", range(done, epochs), unit="epochs"):
        torch.manual_seed(seed + epoch + 1)
        random = np.random.default_rng([seed, epoch])
        for step, rows in enumerate(_batches(lengths, schedule.batch_size, random), epoch * batches + 1):
            share = step / (epochs * batches)
            rate = schedule.learning_rate * min(share / 0.04, (1.01 - share) / 0.97)
            optimiser.param_groups[0]["lr"], optimiser.param_groups[1]["lr"] = rate / 12, rate
            outputs, states = network.with_states(*padded([pairs[row] for row in rows], vectors))
            loss = _loss(outputs, targets.values[rows], targets.weights[rows])
            if differs:
                for side, tokens in enumerate(states):
                    loss = loss + _word_loss(marker(tokens)[:, :, 0], [differs[row][side] for row in rows])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
        parts = {"weights": network, "marker": marker, "optimiser": optimiser}
        progress.save({"done": epoch + 1} | {name: part.state_dict() for name, part in parts.items()})
        if after_epoch:
            after_epoch(_weights(network))
    return _weights(network)


def train_further(
    start: Weights, pairs: Sequence[Pair], targets: Targets, vectors: TokenVectors, seed: int
) -> Weights:
    return train(pairs, targets, vectors, _FURTHER, seed, start=start)


def padded(pairs: Sequence[Pair], vectors: TokenVectors) -> Iterator[Any]:
    """The four inputs of `AlignmentNetwork`."""
    for side in zip(*pairs, strict=True):
        texts = [vectors[text][:_MOST_TOKENS] for text in side]
        lengths = np.array([len(text) for text in texts])
        tokens = np.zeros((len(texts), lengths.max(), texts[0].shape[1]), np.float16)
        for row, text in enumerate(texts):
            tokens[row, : len(text)] = text
        yield torch.from_numpy(tokens)
        yield torch.from_numpy(np.arange(lengths.max()) < lengths[:, None]).float()


def _network_with(weights: Weights, schedule: Schedule) -> AlignmentNetwork:
    width, hidden = weights["content.weight"].shape[1] // LAYERS, len(weights["token.weight"])
    network = AlignmentNetwork(width, schedule.dropout, hidden)
    network.load_state_dict({name: torch.tensor(part) for name, part in weights.items()})
    return network


def _new_network(
    pairs: Sequence[Pair], vectors: TokenVectors, schedule: Schedule, seed: int
) -> AlignmentNetwork:
    rows = np.random.default_rng(seed).permutation(len(pairs))[:_TEXTS_FOR_THE_START]
    tokens = np.concatenate([vectors[pairs[row][row % 2]][:_MOST_TOKENS] for row in rows])
    network = AlignmentNetwork(tokens.shape[1] // LAYERS, schedule.dropout)
    network.start_from(torch.from_numpy(tokens).float())
    return network


def _batches(lengths: NDArray[Any], size: int, random: np.random.Generator) -> Iterator[NDArray[np.intp]]:
    """Pairs of like length go together, so that little is padding."""
    order = np.argsort(np.log(lengths.max(axis=1)) + random.uniform(0, 0.25, len(lengths)))
    for start in random.permutation(np.arange(0, len(order), size)):
        yield order[start : start + size]


def _loss(outputs: Any, values: NDArray[np.float32], weights: NDArray[np.float32]) -> Any:
    weighted = torch.from_numpy(weights) * torch.tensor(_LOSS_WEIGHTS)
    entropy = functional.binary_cross_entropy_with_logits
    return entropy(outputs, torch.from_numpy(values), weighted, reduction="sum") / len(values)


def _word_loss(odds: Any, rows: list[NDArray[np.float32]]) -> Any:
    targets, weights = map(torch.from_numpy, padded_targets(rows, odds.shape[1]))
    loss = functional.binary_cross_entropy_with_logits(odds, targets, weights, reduction="sum")
    return _WEIGHT_OF_WORDS * loss / len(rows)


def _weights(network: AlignmentNetwork) -> Weights:
    """In half precision, as they are stored, so that a model scores the same before and after saving."""
    return {name: part.half().float().numpy() for name, part in network.state_dict().items()}
