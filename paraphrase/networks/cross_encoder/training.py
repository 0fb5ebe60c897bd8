"""Tuning LoRA adapters and a head on labelled pairs."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from paraphrase.encoders.architectures import architecture_of
from paraphrase.encoders.checkpoint import Checkpoint, Weights
from paraphrase.encoders.transformer import Array, torch_encoder
from paraphrase.errors import ParaphraseError, warn
from paraphrase.networks.cross_encoder import head as heads
from paraphrase.networks.cross_encoder.frozen import has_bfloat16
from paraphrase.networks.cross_encoder.lora import Lora, layer_of, scale_of
from paraphrase.networks.cross_encoder.tuned import TunedEncoder, Tuning, longer_first
from paraphrase.networks.resuming import SavedProgress, training_device
from paraphrase.networks.targets import Targets
from paraphrase.networks.word_targets import UNKNOWN_WORDS, DifferingWords, padded_targets, token_targets
from paraphrase.pairs import Grades, Pair
from paraphrase.progress import progress_bar

_SECONDS_BETWEEN_CHECKPOINTS = 60
_FURTHER_LEARNING_RATE = 2e-4
# On one batch in so many, the inference outputs are pulled back to those of the untuned encoder.
_BATCHES_A_REMINDER = 8
# The outputs that learn the first three of `TARGETS`, and how much each counts.
_TAUGHT, _LOSS_WEIGHTS = (
    [heads.PARAPHRASE, heads.PRECISE, heads.SIMILARITY],
    np.array([1, 0.5, 2], np.float32),
)
_WEIGHT_OF_WORDS = 0.12
_ACTIVATIONS = {"tanh": torch.tanh, "relu": torch.relu, "gelu": torch.nn.GELU("tanh")}


def tune(
    checkpoint: Checkpoint,
    pairs: Sequence[Pair],
    taught: Grades | Targets,
    tuning: Tuning,
    seed: int,
    start: Weights | None = None,
    words: Sequence[DifferingWords] | None = None,
) -> TunedEncoder:
    """`start` are the weights of an earlier tuning, with the same rank and frozen layers, to go on from.

    With `words`, it also learns which words differ.
    """
    targets = taught if isinstance(taught, Targets) else Targets.of_grades(taught)
    run = [checkpoint.fingerprint, pairs, targets.digest, tuning, seed, words]
    progress = SavedProgress("cross-encoder", *run, *[part.tobytes() for part in (start or {}).values()])
    torch.manual_seed(seed)
    model = _Model(checkpoint, tuning, seed, marks_words=words is not None)
    if start:
        model.take(heads.with_similarity(start))
    batches = list(_batches(checkpoint, pairs, words or [UNKNOWN_WORDS] * len(pairs), tuning, seed))
    optimiser = torch.optim.AdamW(
        [{"params": model.adapters.values()}, {"params": model.head.values()}], weight_decay=0.01, fused=True
    )
    done = 0
    if state := progress.load():
        done = state["done"]
        for name, parameter in model.trainable.items():
            parameter.data.copy_(state["weights"][name])
        if done < len(batches):
            optimiser.load_state_dict(state["optimiser"])

    saved_at = time.monotonic()
    for step in progress_bar("tuning", range(done, len(batches)), unit="batches"):
        share = (step + 1) / len(batches)
        rate = tuning.learning_rate * min(share / 0.06, (1.02 - share) / 0.96)
        optimiser.param_groups[0]["lr"], optimiser.param_groups[1]["lr"] = rate, rate / 4
        sequences, rows = batches[step]
        wanted = targets.values[rows], targets.weights[rows]
        model.loss(sequences, *wanted, remind=step % _BATCHES_A_REMINDER == 0).backward()
        torch.nn.utils.clip_grad_norm_(model.trainable.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if share == 1 or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            moments = optimiser.state_dict() if share < 1 else None
            progress.save({"done": step + 1, "weights": model.trainable, "optimiser": moments})
            saved_at = time.monotonic()
    return TunedEncoder(checkpoint, model.weights(), one_order=tuning.one_order)


def tune_further(encoder: TunedEncoder, pairs: Sequence[Pair], grades: Grades, seed: int) -> TunedEncoder:
    """Gently, so that it keeps what it knows. Its adapters keep their shape, and it reads pairs as before."""
    factors = {name: part for name, part in encoder.weights.items() if name.endswith(".down")}
    tuning = Tuning(
        learning_rate=_FURTHER_LEARNING_RATE,
        rank=max(map(len, factors.values()), default=0),
        frozen_layers=min(map(layer_of, factors), default=sys.maxsize),
        one_order=encoder.one_order,
    )
    weights = encoder.weights | tune(encoder.checkpoint, pairs, grades, tuning, seed, encoder.weights).weights
    return TunedEncoder(encoder.checkpoint, weights, encoder.quantised, encoder.one_order, encoder.shortcuts)


def _batches(
    checkpoint: Checkpoint, pairs: Sequence[Pair], words: Sequence[DifferingWords], tuning: Tuning, seed: int
) -> Iterator[tuple[list["_Sequence"], NDArray[np.intp]]]:
    """Batches of like length. Unless only one order is read, a pair's order changes with each epoch."""
    encodings = checkpoint.tokenizer.encode_batch([order for pair in pairs for order in (pair, pair[::-1])])
    spans = (order for sides in words for order in (sides, sides[::-1]))
    orders = [_Sequence.of(encoding, sides) for encoding, sides in zip(encodings, spans, strict=True)]
    lengths = np.array([len(order.tokens) for order in orders[::2]])
    rows = np.flatnonzero(lengths <= checkpoint.window)
    if not len(rows):
        raise ParaphraseError(f"every training pair is longer than the encoder's {checkpoint.window} tokens")
    if len(rows) < len(pairs):
        warn(f"{len(pairs) - len(rows)} pairs of over {checkpoint.window} tokens are left out of tuning")
    random = np.random.default_rng(seed)
    flips = random.integers(2, size=len(pairs))
    leads = np.array([not longer_first(pair) for pair in pairs], int)
    for epoch in range(tuning.epochs):
        chosen = leads if tuning.one_order else (flips + epoch) % 2
        by_length = rows[np.argsort(lengths[rows] + random.uniform(0, 4, len(rows)))]
        for start in random.permutation(np.arange(0, len(rows), tuning.batch_size)):
            batch = by_length[start : start + tuning.batch_size]
            yield [orders[2 * row + chosen[row]] for row in batch], batch


class _Sequence(NamedTuple):
    tokens: list[int]
    segments: list[int]
    differs: Array

    @classmethod
    def of(cls, encoding: Any, words: DifferingWords) -> "_Sequence":
        spans = [None if text is None else words[text] for text in encoding.sequence_ids]
        return cls(encoding.ids, encoding.type_ids, token_targets(encoding.offsets, spans))


class _Model:
    """Stays in evaluation mode: dropout is slow on a CPU, and small adapters do well without it."""

    def __init__(self, checkpoint: Checkpoint, tuning: Tuning, seed: int, marks_words: bool = False) -> None:
        self.checkpoint, self.device = checkpoint, training_device()
        self.in_bfloat16 = has_bfloat16(self.device)
        self.encoder = encoder = torch_encoder(checkpoint).requires_grad_(False).to(self.device)
        self.architecture = architecture_of(checkpoint.config)
        self.lora = Lora(encoder, tuning.rank, tuning.frozen_layers)
        self.adapters = self.lora.factors
        if self.architecture:  # Past the last attention, only the first token matters.
            last = self.architecture.layer.format(encoder.config.num_hidden_layers - 1)
            norm = encoder.get_submodule(last + self.architecture.attention_norm)
            norm.register_forward_hook(lambda _module, _inputs, tokens: tokens[:, :1])
        head = heads.starting_head(checkpoint, encoder.config.hidden_size, seed)
        if marks_words:
            head |= heads.starting_word_head(encoder.config.hidden_size)
        self.first_head = {name: torch.tensor(part, device=self.device) for name, part in head.items()}
        self.head = {name: torch.nn.Parameter(part.clone()) for name, part in self.first_head.items()}
        self.trainable = self.adapters | self.head

    def loss(self, sequences: list[_Sequence], values: Array, weights: Array, remind: bool) -> Any:
        inputs = self._padded(sequences)
        outputs, states = self._outputs(inputs, self.head)
        wanted = (
            torch.as_tensor(part, device=self.device)
            for part in (values[:, :3], weights[:, :3] * _LOSS_WEIGHTS)
        )
        loss = functional.binary_cross_entropy_with_logits(outputs[:, _TAUGHT], *wanted).mul(len(_TAUGHT))
        if "words.weight" in self.head:
            loss = loss + _WEIGHT_OF_WORDS * self._word_loss(sequences, states)
        if remind and heads.inference_rows(self.checkpoint):
            with torch.no_grad(), self.lora.switched_off():
                taught = self._outputs(inputs, self.first_head)[0][:, heads.INFERENCE].softmax(dim=1)
            loss = loss + 0.5 * functional.cross_entropy(outputs[:, heads.INFERENCE], taught)
        return loss

    def _word_loss(self, sequences: list[_Sequence], states: Any) -> Any:
        odds = functional.linear(states.float(), self.head["words.weight"], self.head["words.bias"])[:, :, 0]
        wanted = padded_targets([sequence.differs for sequence in sequences], odds.shape[1])
        targets, weights = (torch.as_tensor(part, device=self.device) for part in wanted)
        return functional.binary_cross_entropy_with_logits(odds, targets, weights, reduction="sum") / len(
            odds
        )

    def weights(self) -> Weights:
        """In half precision, as they are stored, so that a model scores the same before and after saving."""
        weights = self.head | self.lora.scaled_factors()
        return {name: part.detach().half().float().cpu().numpy() for name, part in weights.items()}

    @torch.no_grad()
    def take(self, weights: Weights) -> None:
        for name, parameter in self.trainable.items():
            parameter.copy_(torch.tensor(weights[name]) / scale_of(name))

    def _padded(self, sequences: list[_Sequence]) -> dict[str, Any]:
        def pad(rows: list[list[int]], filler: int = 0) -> Any:
            width = max(map(len, rows))
            return torch.tensor([row + [filler] * (width - len(row)) for row in rows], device=self.device)

        config = self.checkpoint.config
        inputs = {
            "input_ids": pad([each.tokens for each in sequences], config.get("pad_token_id") or 0),
            "attention_mask": pad([[1] * len(each.tokens) for each in sequences]),
        }
        if config.get("type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = pad([each.segments for each in sequences])
        return inputs

    def _outputs(self, inputs: dict[str, Any], head: dict[str, Any]) -> tuple[Any, Any]:
        """The head's outputs, and every token's state below the last layer."""
        self._narrow_distances(inputs["input_ids"].shape[1])
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.in_bfloat16):
            states = self.encoder(**inputs, output_hidden_states=True).hidden_states
        first_tokens = states[-1][:, 0].float()
        hidden = functional.linear(first_tokens, head["dense.weight"], head["dense.bias"])
        hidden = _ACTIVATIONS[heads.activation_of(self.checkpoint)](hidden)
        return functional.linear(hidden, head["output.weight"], head["output.bias"]), states[-2]

    def _narrow_distances(self, length: int) -> None:
        """DeBERTa scores every token against all 512 distances. Keep only those that this batch has."""
        if self.architecture is None or not self.architecture.relative_positions:
            return
        stack, middle = self.encoder.encoder, self.checkpoint.config["position_buckets"]
        reach = min(length, middle)
        stack.get_rel_embedding = lambda: type(stack).get_rel_embedding(stack)[
            middle - reach : middle + reach
        ]
        for layer in stack.layer:
            layer.attention.self.pos_ebd_size = reach
