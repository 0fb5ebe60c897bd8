"""Questions against an FAQ that is a list in memory."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from paraphrase.encoders.transformer import Array
from paraphrase.search.duplicates.answers.answering import Answer, Answerer
from paraphrase.search.duplicates.answers.faq import Faq, answer_key, background_of, first_rows
from paraphrase.search.duplicates.answers.rule import shipped_rule, tuning_of
from paraphrase.search.duplicates.answers.shortlists import Shortlister
from paraphrase.search.duplicates.matching import warn_of_language
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.judged_pairs import JudgeOptions
from paraphrase.search.retrieval.ranking import candidates_to_fetch
from paraphrase.search.retrieval.token_similarity import VectorTuning
from paraphrase.search.store.store import Neighbours
from paraphrase.search.store.texts import CANDIDATES_AT_ONCE
from paraphrase.text.ragged import Ids


def best_answers(
    model: JudgeOptions,
    texts: Sequence[str],
    queries: Ids,
    rows: Mapping[int, Sequence[int]],
    answers: Sequence[object] | None,
    top: int,
) -> dict[int, list[Answer]]:
    """Against an FAQ in memory. `rows` has the rows of each of its texts, by position in `texts`.

    `answers` has each row's answer, or is None if every row stands alone.
    """
    held = sorted((row, text) for text, own in rows.items() for row in own)
    groups = first_rows(
        [row for row, _ in held], [answer_key(answers[row]) if answers else "" for row, _ in held]
    )
    faq = Faq([(text, group, row) for (row, text), group in zip(held, groups, strict=True)])
    batches = np.array_split(queries, -(-len(queries) * candidates_to_fetch(top) // CANDIDATES_AT_ONCE))
    for batch in batches:  # First, so that the index finds the queries in the cache.
        _tokens(model.encoding, texts, batch)
    index = CandidateIndex(texts, model.encoding, with_signs=True)
    encoder = model.encoding.encoder
    answerer = Answerer(model, shortlister_in(index, faq, tuning_of(encoder)), shipped_rule(encoder), top)
    found: dict[int, list[Answer]] = {}
    for near in neighbours_in(index, model.encoding, faq, batches, candidates_to_fetch(top)):
        found |= answerer.answers(near)
    warn_of_language(answerer.unfamiliar_pairs)
    return found


def shortlister_in(index: CandidateIndex, faq: Faq, tuning: VectorTuning | None) -> Shortlister:
    """For an FAQ whose keys are positions in `index`."""
    typical = faq.typical_keys
    vectors = None if index.vectors is None else index.vectors[typical]
    return Shortlister(faq, background_of([index.texts[key] for key in typical], vectors), tuning)


def neighbours_in(
    index: CandidateIndex, encoding: Encoding, faq: Faq, batches: Sequence[Ids], count: int
) -> Iterator[Neighbours]:
    """Whole token vectors are bulky, so only a batch of queries has them at a time."""
    queries, keys = np.concatenate(batches), np.unique(faq.keys)
    found, copies = index.candidates(queries, keys, count), np.intersect1d(queries, keys)
    found = index.ranked(np.append(found.queries, copies), np.append(found.partners, copies))
    places = {key: key for key in keys.tolist()}
    for batch in batches:
        own = found.where(np.isin(found.queries, batch))
        yield Neighbours(index, own, places, _tokens(encoding, index.texts, batch))


def _tokens(encoding: Encoding, texts: Sequence[str], queries: Ids) -> dict[int, Array]:
    asked = [texts[query] for query in queries] if encoding.encoder else []
    embeddings = zip(queries.tolist(), encoding.embeddings(asked, are_queries=True), strict=False)
    return {query: one.tokens for query, one in embeddings if one.tokens is not None}
