"""Each query's best matches: candidates are reranked by their tokens, and the first few by the model."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from paraphrase.encoders.text_encoder import SentenceEncoder
from paraphrase.encoders.transformer import Array
from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.search.retrieval.candidates import Candidates, EncodedTexts
from paraphrase.search.retrieval.judged_pairs import PairScores
from paraphrase.search.retrieval.token_similarity import token_similarities, tuning_for

MOST_MATCHES = 1_000
_FETCHED = 30
# Chosen on CLINC150's dev file. Without vectors the first ranking is weaker, and the model is cheap.
_JUDGED, _JUDGED_WITHOUT_VECTORS = 3, 10
_WEIGHT_OF_MODEL, _WEIGHT_OF_MODEL_WITHOUT_VECTORS = 0.1, 0.3
_WEIGHT_OF_TOKENS = 0.7


class Ranked(NamedTuple):
    """`partner` is a position among the encoded texts. `score` orders a query's matches."""

    partner: int
    probability: float
    score: float


def checked_top(top: int) -> int:
    if top not in range(1, MOST_MATCHES + 1):
        raise ParaphraseError(
            Message("expected a top from 1 to {most:,}, got {found}", most=MOST_MATCHES, found=repr(top))
        )
    return int(top)


def candidates_to_fetch(top: int) -> int:
    return max(top, _FETCHED)


def best_matches(
    scores: PairScores[Any], found: Candidates, query_tokens: dict[int, Array], top: int
) -> dict[int, list[Ranked]]:
    """Up to `top` for each query, the best first. `query_tokens` is empty for a model with no encoder."""
    judged, weight = _JUDGED_WITHOUT_VECTORS, _WEIGHT_OF_MODEL_WITHOUT_VECTORS
    if encoder := scores.model.encoding.encoder:
        found = _by_tokens(found, query_tokens, scores.index, encoder)
        judged, weight = _JUDGED, _WEIGHT_OF_MODEL
    texts = scores.index.texts
    is_copy = [
        texts[query].lower() == texts[partner].lower()
        for query, partner in zip(found.queries.tolist(), found.partners.tolist(), strict=True)
    ]
    found = found.sorted_by(np.where(is_copy, 1.0, found.likeness.clip(max=0.9999))).best(max(top, judged))
    probabilities = scores.probabilities(found.queries, found.partners)
    mixed = ((1 - weight) * found.likeness + weight * probabilities).round(6)
    matches: dict[int, list[Ranked]] = {}
    for at in np.lexsort((-mixed, found.queries)):
        match = Ranked(int(found.partners[at]), float(probabilities[at]), float(mixed[at]))
        matches.setdefault(int(found.queries[at]), []).append(match)
    return {query: row[:top] for query, row in matches.items()}


def _by_tokens(
    found: Candidates, query_tokens: dict[int, Array], index: EncodedTexts, encoder: SentenceEncoder
) -> Candidates:
    tuning, similarities = tuning_for(encoder.checkpoint.fingerprint), np.zeros(len(found.queries))
    for start, end in pairwise([*np.flatnonzero(found.ranks == 0).tolist(), len(similarities)]):
        others = [index.signs[partner] for partner in found.partners[start:end]]
        similarities[start:end] = token_similarities(query_tokens[int(found.queries[start])], others, tuning)
    return found.sorted_by((found.likeness + _WEIGHT_OF_TOKENS * (similarities - found.likeness)).round(5))
