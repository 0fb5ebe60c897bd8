"""The matches of texts in a kept collection."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paraphrase.errors import about_file, warn
from paraphrase.messages import Message
from paraphrase.pairs import chunked
from paraphrase.search.duplicates.groups import Links
from paraphrase.search.duplicates.matching import MOST_CANDIDATES, CandidateBudget, warn_of_language
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, PairScores
from paraphrase.search.retrieval.ranking import Ranked, best_matches, candidates_to_fetch
from paraphrase.search.store.entries import Entry, NewEntry
from paraphrase.search.store.store import Neighbours, Store
from paraphrase.search.store.writer import Splitting, StoreWriter
from paraphrase.text.normalise import normalise

_CANDIDATES_AT_ONCE = 30_000


def _whole_text(entry: NewEntry) -> list[str]:
    return [text] if (text := normalise(entry.text)) else []


WHOLE_TEXTS = Splitting("texts", 1, _whole_text)


class EntryMatch(NamedTuple):
    entry: Entry
    probability: float
    score: float


def best_entries(
    store: Store, model: JudgeOptions, queries: Sequence[str], top: int
) -> list[list[EntryMatch]]:
    """For each normalised query, its `top` best entries. Entries with one text each take a place."""
    matches, unfamiliar = [], 0
    for count, neighbours in _batches(store, model, queries, candidates_to_fetch(top)):
        scores = PairScores(model, neighbours.encoded)
        ranked = best_matches(scores, neighbours.found, neighbours.query_tokens, top)
        matches += _entries(store, neighbours, [ranked.get(query, []) for query in range(count)], top)
        unfamiliar += scores.unfamiliar_pairs
    warn_of_language(unfamiliar)
    return [row[:top] for row in matches]


def accepted_entries(
    store: Store, model: JudgeOptions, queries: Sequence[str], candidates: int
) -> list[list[EntryMatch]]:
    """For each normalised query, the entries that the model accepts. Of entries with one text, the first."""
    matches, unfamiliar = [], 0
    budget = CandidateBudget(max(len(queries), 1), candidates)
    for count, neighbours in _batches(store, model, queries, MOST_CANDIDATES + 1):
        scores = PairScores(model, neighbours.encoded)
        accepted: Links = {}
        budget.accepted(scores, neighbours.found, count, accepted)
        by_query = defaultdict(list)
        for (query, partner), probability in accepted.items():
            by_query[query].append(Ranked(partner, probability, probability))
        matches += _entries(store, neighbours, [by_query[query] for query in range(count)], 1)
        unfamiliar += scores.unfamiliar_pairs
    budget.warn_of_missing_pairs()
    warn_of_language(unfamiliar)
    return matches


def _batches(
    store: Store, model: JudgeOptions, queries: Sequence[str], count: int
) -> Iterator[tuple[int, Neighbours]]:
    StoreWriter(store, WHOLE_TEXTS, model.encoding).catch_up()
    if store.kind is None:
        warn(about_file(store.folder, Message("nothing has been added to this collection")))
    for batch in chunked(queries, _CANDIDATES_AT_ONCE // count, lambda query: [query]):
        yield len(batch), store.neighbours(batch, model.encoding, count)


def _entries(
    store: Store, neighbours: Neighbours, rows: list[list[Ranked]], copies: int
) -> list[list[EntryMatch]]:
    """An entry that was removed during the search is left out."""
    keys = neighbours.keys
    holders = store.rows_holding({keys[match.partner] for row in rows for match in row}, copies)
    entries = store.entries_at({holder for found in holders.values() for holder in found})
    return [
        [
            EntryMatch(entries[holder], match.probability, match.score)
            for match in row
            for holder in holders[keys[match.partner]]
            if holder in entries
            and normalise(entries[holder].text) == neighbours.encoded.texts[match.partner]
        ]
        for row in rows
    ]
