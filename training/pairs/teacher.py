"""A large public model's graded similarity, for distillation.

Its scores are slow, so they are committed: by a hash of the pair, in a file named after its weights.
"""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from pathlib import Path

import numpy as np

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.runtime import map_on_threads
from paraphrase.encoders.shortcuts import Shortcuts
from paraphrase.encoders.transformer import load_transformer
from paraphrase.networks.cross_encoder.head import apply_head
from paraphrase.pairs import Floats, Pair, chunked
from paraphrase.progress import progress_bar
from training.data.corpora import is_sample

TEACHER = "cross-encoder/stsb-roberta-large"
SCORES = Path(__file__).with_name("teacher_scores")


def similarities(pairs: list[Pair]) -> Floats:
    """From 0 to 1, for English pairs."""
    file = SCORES / f"{TEACHER.rpartition('/')[2]}-{find_checkpoint(TEACHER).fingerprint[:12]}.tsv"
    SCORES.mkdir(exist_ok=True)
    known = dict(line.split() for line in file.read_text().splitlines()) if file.exists() else {}
    missing = [pair for pair in dict.fromkeys(pairs) if _key(pair) not in known]
    for new in progress_bar("asking the teacher", list(chunked(missing, 200, tuple)), unit="chunks"):
        scores = {
            _key(pair): f"{score:.3f}"
            for pair, score in zip(new, map_on_threads(_teacher(), new), strict=True)
        }
        if not is_sample():
            with file.open("a") as out:
                out.write("".join(f"{key}\t{score}\n" for key, score in scores.items()))
        known |= scores
    return np.array([float(known[_key(pair)]) for pair in pairs])


def _key(pair: Pair) -> str:
    return blake2b("\t".join(pair).encode(), digest_size=6).hexdigest()


@cache
def _teacher() -> Callable[[Pair], float]:
    checkpoint = find_checkpoint(TEACHER)
    transformer = load_transformer(checkpoint, {}, shortcuts=Shortcuts(first_token_only=True))
    head = {
        f"{ours}.{part}": checkpoint.weight(f"classifier.{theirs}.{part}")
        for ours, theirs in (("dense", "dense"), ("output", "out_proj"))
        for part in ("weight", "bias")
    }

    def similarity(pair: Pair) -> float:
        tokens = np.array([checkpoint.tokenizer.encode(*pair).ids])
        odds = apply_head(head, "tanh", transformer(tokens, np.zeros_like(tokens))[:, 0]).item()
        return float(1 / (1 + np.exp(-odds)))

    return similarity
