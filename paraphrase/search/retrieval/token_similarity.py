"""Late interaction: each token of one text against its closest in the other, as in ColBERT and BERTScore.

It ranks short texts better than the cosine of their mean vectors. A stored text keeps only the signs of its
token vectors, a thirty-second of their size, so ranking never has to encode it again.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from paraphrase.encoders.transformer import Array
from paraphrase.pairs import Floats

Signs = NDArray[np.uint8]

TUNING_FILE = Path(__file__).with_name("token_similarity.safetensors")
# The mean cosine of a normally distributed vector with its own signs.
COSINE_WITH_SIGNS = (2 / np.pi) ** 0.5
_MOST_ROWS = 96


class VectorTuning(NamedTuple):
    """What `training/resources/token_similarity.py` learns for one encoder. Stored texts do not depend on it.

    A query's token vector `v` becomes `v + v @ projection`, and any token weighs `exp(v @ salience)`.
    `sentence_projection` does for the sentence vectors of questions what `projection` does for tokens.
    """

    projection: Array
    salience: Array
    sentence_projection: Array


class TokenMatches(NamedTuple):
    """`closest` has, for each of the query's tokens, its best cosine in each text. The `weights` sum to 1."""

    similarities: Floats
    closest: Array
    weights: Array


@cache
def tuning_for(fingerprint: str) -> VectorTuning | None:
    with safe_open(TUNING_FILE, framework="numpy") as file:
        if file.metadata()["fingerprint"] != fingerprint:
            return None
        return VectorTuning(*(file.get_tensor(name).astype(np.float32) for name in VectorTuning._fields))


def token_rows(states: Array) -> Array:
    """Unit vectors for a text's tokens, without the start and end marks. A long text's are pooled in runs."""
    rows = np.asarray(states[1:-1] if len(states) > 2 else states, np.float32)
    if len(rows) > _MOST_ROWS:
        rows = np.add.reduceat(rows, np.arange(_MOST_ROWS) * len(rows) // _MOST_ROWS)
    return unit(rows)


def signs_of(rows: Array) -> Signs:
    return np.packbits(rows > 0, axis=1).ravel()


def token_similarities(query: Array, others: Sequence[Signs], tuning: VectorTuning | None = None) -> Floats:
    """About 1 for the same text, and 0 for unrelated ones. Both directions count equally.

    >>> rows = token_rows(np.random.default_rng(0).normal(size=(12, 384)))
    >>> token_similarities(rows[:5], [signs_of(rows[:5]), signs_of(rows[5:])]).round(1).tolist()
    [1.0, 0.1]
    """
    return token_matches(query, others, tuning).similarities


def token_matches(query: Array, others: Sequence[Signs], tuning: VectorTuning | None) -> TokenMatches:
    dimension = query.shape[1]
    row_bytes = -(-dimension // 8)
    lengths = np.array([len(signs) // row_bytes for signs in others])
    starts = np.cumsum(lengths) - lengths
    bits = np.unpackbits(np.concatenate(others).reshape(-1, row_bytes), axis=1, count=dimension)
    stored = (2 * bits.astype(np.float32) - 1) / dimension**0.5
    our_weights, their_weights = (
        np.exp(rows @ tuning.salience) if tuning else np.ones(len(rows)) for rows in (query, stored)
    )
    cosines = (unit(query + query @ tuning.projection) if tuning else query) @ stored.T / COSINE_WITH_SIGNS
    closest, our_weights = np.maximum.reduceat(cosines, starts, axis=1), our_weights / our_weights.sum()
    theirs = np.add.reduceat(cosines.max(axis=0) * their_weights, starts) / np.add.reduceat(
        their_weights, starts
    )
    return TokenMatches(
        np.asarray((our_weights @ closest + theirs) / 2, float).clip(0, 1), closest, our_weights
    )


def unit(rows: Array) -> Array:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12))
