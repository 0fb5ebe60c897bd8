"""Scores of stronger models, for distillation. They cost hours, so each pair's is kept in the cache."""

import json
from collections.abc import Callable
from functools import cache

import numpy as np

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.runtime import map_on_threads
from paraphrase.encoders.shortcuts import Shortcuts
from paraphrase.encoders.transformer import load_transformer
from paraphrase.features.neural.cross_encoder import CrossEncoder
from paraphrase.models.folder import SHIPPED
from paraphrase.networks.cross_encoder.head import apply_head
from paraphrase.pairs import Floats, Pair, chunked
from paraphrase.storage import cache_folder
from training.pairs.kept_vectors import sentence_vectors

SIMILARITY_TEACHER = "cross-encoder/stsb-roberta-large"


def cosines(pairs: list[Pair]) -> Floats:
    vectors = sentence_vectors([text for pair in pairs for text in pair])
    return (vectors[::2] * vectors[1::2]).sum(axis=1)


def verdict_odds(pairs: list[Pair]) -> Floats:
    """The log-odds of a paraphrase, by the cross-encoders of the shipped `default`."""
    return _kept("verdict", pairs, lambda new: _cross_encoder().score(new)[:, 0])


def similarities(pairs: list[Pair]) -> Floats:
    """From 0 to 1, for English pairs."""
    return _kept("similarity", pairs, lambda new: map_on_threads(_similarity_teacher(), new))


@cache
def _cross_encoder() -> CrossEncoder:
    source = CrossEncoder()
    source.load(SHIPPED / "default" / "sources" / "cross-encoder")
    return source


@cache
def _similarity_teacher() -> Callable[[Pair], float]:
    checkpoint = find_checkpoint(SIMILARITY_TEACHER)
    transformer = load_transformer(checkpoint, {}, shortcuts=Shortcuts(first_token_only=True))
    tokenizer = checkpoint.tokenizer
    head = {
        f"{ours}.{part}": checkpoint.weight(f"classifier.{theirs}.{part}")
        for ours, theirs in (("dense", "dense"), ("output", "out_proj"))
        for part in ("weight", "bias")
    }

    def similarity(pair: Pair) -> float:
        tokens = np.array([tokenizer.encode(*pair).ids])
        odds = apply_head(head, "tanh", transformer(tokens, np.zeros_like(tokens))[:, 0]).item()
        return float(1 / (1 + np.exp(-odds)))

    return similarity


def _kept(teacher: str, pairs: list[Pair], score: Callable[[list[Pair]], Floats | list[float]]) -> Floats:
    file = cache_folder() / "training" / f"teacher-{teacher}.jsonl"
    file.parent.mkdir(parents=True, exist_ok=True)
    lines = map(json.loads, file.read_text().splitlines()) if file.exists() else []
    known = {(first, second): value for first, second, value in lines}
    for new in chunked([pair for pair in dict.fromkeys(pairs) if pair not in known], 200, tuple):
        known.update(zip(new, map(float, score(new)), strict=True))
        with file.open("a") as out:
            out.write("".join(json.dumps([*pair, known[pair]]) + "\n" for pair in new))
    return np.array([known[pair] for pair in pairs])
