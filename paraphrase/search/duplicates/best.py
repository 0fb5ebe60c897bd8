"""Each text's best matches among texts in memory."""

from collections.abc import Sequence

import numpy as np

from paraphrase.encoders.transformer import Array
from paraphrase.search.duplicates.matching import warn_of_language
from paraphrase.search.retrieval.judged_pairs import JudgedPairs, JudgeOptions
from paraphrase.search.retrieval.ranking import Ranked, best_matches, candidates_to_fetch
from paraphrase.text.ragged import Ids

_CANDIDATES_AT_ONCE = 30_000


def best_partners(
    model: JudgeOptions, texts: Sequence[str], queries: Ids, collection: Ids, top: int
) -> dict[int, list[Ranked]]:
    """Up to `top` other texts of the collection for each query."""

    def tokens_of(batch: Ids) -> dict[int, Array]:
        asked = [texts[query] for query in batch] if model.encoding.encoder else []
        embeddings = zip(batch.tolist(), model.encoding.embeddings(asked, are_queries=True), strict=False)
        return {query: one.tokens for query, one in embeddings if one.tokens is not None}

    # Whole token vectors are bulky, so only a batch of queries has them in memory at a time.
    count = candidates_to_fetch(top)
    batches = np.array_split(queries, -(-len(queries) * count // _CANDIDATES_AT_ONCE))
    for batch in batches:  # First, so that the index finds the queries in the cache.
        tokens_of(batch)
    judged_pairs = JudgedPairs(model, texts, with_signs=True)
    found = judged_pairs.index.candidates(queries, collection, count)
    matches: dict[int, list[Ranked]] = {}
    for batch in batches:
        matches |= best_matches(
            judged_pairs, found.where(np.isin(found.queries, batch)), tokens_of(batch), top
        )
    warn_of_language(judged_pairs.unfamiliar_pairs)
    return matches
