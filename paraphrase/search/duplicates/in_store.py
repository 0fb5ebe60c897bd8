"""The matches of texts in a kept collection."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paraphrase.search.duplicates.answers.answering import Answerer
from paraphrase.search.duplicates.answers.kept_faq import shortlister_of
from paraphrase.search.duplicates.answers.rule import Decision
from paraphrase.search.duplicates.answers.teaching import rule_of
from paraphrase.search.duplicates.matching import MOST_CANDIDATES, CandidateBudget, warn_of_language
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, PairScores
from paraphrase.search.retrieval.ranking import candidates_to_fetch
from paraphrase.search.store.entries import Entry
from paraphrase.search.store.store import Store
from paraphrase.search.store.texts import batches_of, prepare_for_search, searched_text
from paraphrase.text.normalise import normalise


class EntryMatch(NamedTuple):
    """Only best matches have a `confidence` and a `decision`."""

    entry: Entry
    probability: float
    score: float
    confidence: float | None = None
    decision: Decision | None = None


def best_entries(
    store: Store, model: JudgeOptions, queries: Sequence[str], top: int
) -> list[list[EntryMatch]]:
    """For each normalised query, its `top` best answers, each as the entry with its nearest wording."""
    encoding, count, matches = model.encoding, candidates_to_fetch(top), []
    prepare_for_search(store, encoding)
    rule = rule_of(store, encoding)
    answerer = Answerer(model, shortlister_of(store, encoding), rule, top)
    for batch in batches_of(queries, count):
        answers = answerer.answers(store.neighbours(batch, encoding, count, with_tokens=True))
        entries = store.entries_at({one.row for own in answers.values() for one in own})
        matches += [
            [
                EntryMatch(entries[one.row], one.probability, one.score, one.confidence, one.decision)
                for one in answers.get(query, [])
                if _still_holds(entries.get(one.row), one.text)
            ]
            for query in range(len(batch))
        ]
    warn_of_language(answerer.unfamiliar_pairs)
    return matches


def judged_entries(
    store: Store, model: JudgeOptions, queries: Sequence[str], candidates: int
) -> list[list[EntryMatch]]:
    """For each normalised query, the entries that were judged. Of entries with one text, the first."""
    matches, unfamiliar = [], 0
    budget = CandidateBudget(max(len(queries), 1), candidates)
    prepare_for_search(store, model.encoding)
    for batch in batches_of(queries, MOST_CANDIDATES + 1):
        near = store.neighbours(batch, model.encoding, MOST_CANDIDATES + 1)
        holders = store.rows_holding(near.keys.values(), 1)
        rows = {place: row for place, key in near.keys.items() for row in holders[key]}
        scores = PairScores(model, near.encoded)
        # A text that no entry holds is a correction's.
        budget.accepted(scores, near.found.where(np.isin(near.found.partners, list(rows))), len(batch), {})
        judged = list(zip(*(part.tolist() for part in scores.judged()), strict=True))
        entries = store.entries_at({rows[partner] for _, partner, _ in judged})
        found: list[list[EntryMatch]] = [[] for _ in batch]
        for query, partner, probability in judged:
            if _still_holds(entries.get(rows[partner]), near.encoded.texts[partner]):
                found[query].append(EntryMatch(entries[rows[partner]], probability, probability))
        matches += found
        unfamiliar += scores.unfamiliar_pairs
    budget.doubts(unfamiliar).warn(candidates)
    return matches


def _still_holds(entry: Entry | None, text: str) -> bool:
    """An entry may have been removed or changed during the search. Format 1 kept HTML as it came."""
    return entry is not None and text in (searched_text(entry.text), normalise(entry.text))
