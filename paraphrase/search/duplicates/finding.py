"""Paraphrases among texts, or between them and other texts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from paraphrase.encoders.cache import on_disk
from paraphrase.errors import ParaphraseError
from paraphrase.features.inputs import as_text
from paraphrase.messages import Message
from paraphrase.search.duplicates.answers.in_memory import best_answers
from paraphrase.search.duplicates.answers.rule import Decision
from paraphrase.search.duplicates.best import best_partners
from paraphrase.search.duplicates.groups import Links, group_heads
from paraphrase.search.duplicates.in_store import accepted_entries, best_entries
from paraphrase.search.duplicates.matching import (
    FIRST_CANDIDATES,
    MOST_CANDIDATES,
    accepted_pairs,
    warn_of_language,
)
from paraphrase.search.duplicates.precision import corroborated, pool_threshold
from paraphrase.search.retrieval.judged_pairs import JudgedPairs, JudgeOptions, ModelSpec
from paraphrase.search.retrieval.ranking import Ranked, checked_top
from paraphrase.search.store.entries import Entry
from paraphrase.search.store.store import HasStore, Store
from paraphrase.text.ragged import Ids

# For each distinct text, by its number, the rows that hold it.
_Rows = dict[int, list[int]]


@dataclass(frozen=True, slots=True)
class Match:
    """A pair of texts. Rows are positions, from 0.

    `group` is the first row of `row_2`'s group; with `against` or `top`, `row_1`. With `top`, `score` is what
    a text's matches are ranked by. Against a kept collection, `entry` has the id and columns of `text_2`.
    With both `against` and `top`, a match has a `confidence` and a `decision`, as in `Collection.match`.
    """

    text_1: str
    text_2: str
    row_1: int
    row_2: int
    probability: float
    group: int
    score: float | None = None
    entry: Entry | None = None
    confidence: float | None = None
    decision: Decision | None = None


@dataclass(frozen=True)
class FindResult:
    """`kept` are the rows that de-duplication leaves: each group's first, or those not in `against`."""

    matches: list[Match]
    kept: list[int]


def find(
    texts: Iterable[str],
    against: Iterable[str] | HasStore | None = None,
    *,
    model: ModelSpec = "default",
    threshold: float | None = None,
    top: int | None = None,
    answers: Iterable[object] | None = None,
    candidates: int = 6,
    index: str | Path | None = None,
    translators: Sequence[str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> FindResult:
    """The pairs of `texts` that `model` accepts, or those of one of `texts` with one of `against`.

    `against` is a list or a `Collection`. Without it, a shipped model is stricter by default than in
    `classify`. `top` gives each text's best matches instead, held only to a `threshold` that you give.
    `answers` has one for each of a list `against`: texts with the same answer then count together.

    `candidates` is the budget of pairs to judge for the average text of a large collection. `index` is a
    folder that keeps each text's encoding for later runs. `jobs` is the number of processes for a model that
    has no network; a network uses every core anyway. `scheduler` is the address of a Dask cluster.

    >>> texts = ["How do I reset my password?", "Where is my order?", "How can I reset my password?"]
    >>> find(texts, model="fast").kept
    [0, 1]
    """
    if candidates not in range(FIRST_CANDIDATES, MOST_CANDIDATES + 1):
        raise ParaphraseError(
            f"expected from {FIRST_CANDIDATES} to {MOST_CANDIDATES} candidates, got {candidates!r}"
        )
    top = None if top is None else checked_top(top)
    judge = JudgeOptions(model, threshold, translators, jobs, scheduler)
    strict = pool_threshold(model, judge) if against is None and threshold is None else None
    if strict is not None:
        judge.threshold = strict
    ours = as_list(texts, "texts")
    if answers is not None and (top is None or against is None or isinstance(against, HasStore)):
        raise ParaphraseError(Message("answers are only for the best matches against a list or a table"))
    if isinstance(against, HasStore):
        if index is not None:
            raise ParaphraseError("a kept collection has an index of its own; leave out --index")
        with on_disk():
            matches = _in_store(ours, against.store, judge, top, int(candidates))
    else:
        search = _Search(ours, None if against is None else as_list(against, "against"), judge)
        with on_disk(index):
            if top and against is not None:
                matches = search.answered(top, None if answers is None else as_list(answers, "answers"))
            else:
                matches = search.best(top) if top else search.accepted(int(candidates), strict is not None)
    kept = _kept(matches, len(ours), judge.threshold, against is None, top)
    if top and threshold is not None:
        matches = [match for match in matches if match.probability >= threshold]
    return FindResult(matches, kept)


def as_list(texts: Any, name: str) -> list[Any]:
    if (
        isinstance(texts, str | bytes | Mapping)
        or not isinstance(texts, Iterable)
        or getattr(texts, "ndim", 1) != 1
    ):
        raise ParaphraseError(f"{name}: expected a list or one column of texts, got {type(texts).__name__}")
    return list(texts)


class _Search:
    """Texts in memory against each other, or against `theirs`."""

    def __init__(self, ours: list[Any], theirs: list[Any] | None, judge: JudgeOptions) -> None:
        self._ours, self._theirs, self._is_pool = ours, ours if theirs is None else theirs, theirs is None
        self._judge = judge
        distinct: dict[str, tuple[int, str]] = {}
        self._our_rows = _rows_by_text(ours, distinct)
        self._their_rows = self._our_rows if theirs is None else _rows_by_text(theirs, distinct)
        self._texts = [text for _, text in distinct.values()]

    def accepted(self, candidates: int, is_strict: bool) -> list[Match]:
        our_rows, their_rows = self._our_rows, self._their_rows
        if not our_rows or not their_rows:
            return []
        judged_pairs = JudgedPairs(self._judge, self._texts)
        accepted = accepted_pairs(
            judged_pairs, _numbers(our_rows), None if self._is_pool else _numbers(their_rows), candidates
        )
        warn_of_language(judged_pairs.unfamiliar_pairs)
        if self._is_pool:
            links, groups = _within(
                our_rows, corroborated(accepted) if is_strict else accepted, len(self._ours)
            )
        else:
            accepted |= {(text, text): 1.0 for text in our_rows.keys() & their_rows.keys()}
            links = {
                (row, their_rows[other][0]): probability
                for (text, other), probability in accepted.items()
                for row in our_rows[text]
            }
        matches = [
            Match(
                self._ours[row],
                self._theirs[other],
                row,
                other,
                probability,
                groups[other] if self._is_pool else row,
            )
            for (row, other), probability in links.items()
        ]
        return sorted(matches, key=lambda match: (match.group, match.row_1, match.row_2))

    def answered(self, top: int, answers: list[Any] | None) -> list[Match]:
        if answers is not None and len(answers) != len(self._theirs):
            raise ParaphraseError(
                Message(
                    "{name}: expected one for each of the {count:,} texts, got {found:,}",
                    name="answers",
                    count=len(self._theirs),
                    found=len(answers),
                )
            )
        if not self._our_rows or not self._their_rows:
            return []
        found = best_answers(
            self._judge, self._texts, _numbers(self._our_rows), self._their_rows, answers, top
        )
        matches = [
            Match(
                self._ours[row],
                self._theirs[one.row],
                row,
                one.row,
                one.probability,
                row,
                one.score,
                None,
                one.confidence,
                one.decision,
            )
            for text, rows in self._our_rows.items()
            for row in rows
            for one in found.get(text, [])
        ]
        return sorted(matches, key=lambda match: match.row_1)

    def best(self, top: int) -> list[Match]:
        our_rows, their_rows = self._our_rows, self._their_rows
        if not our_rows or not their_rows:
            return []
        ranked = best_partners(self._judge, self._texts, _numbers(our_rows), _numbers(their_rows), top)
        matches: list[Match] = []
        for text, rows in our_rows.items():
            partners = [Ranked(text, 1.0, 1.0)] * (text in their_rows) + ranked.get(text, [])
            for row in rows:
                found = (
                    Match(self._ours[row], self._theirs[other], row, other, probability, row, score)
                    for partner, probability, score in partners
                    for other in their_rows[partner]
                    if other != row or not self._is_pool
                )
                matches += islice(found, top)
        return sorted(matches, key=lambda match: match.row_1)


def _in_store(
    ours: list[Any], store: Store, judge: JudgeOptions, top: int | None, candidates: int
) -> list[Match]:
    distinct: dict[str, tuple[int, str]] = {}
    rows = _rows_by_text(ours, distinct)
    queries = [text for _, text in distinct.values()]
    found = (
        best_entries(store, judge, queries, top)
        if top
        else accepted_entries(store, judge, queries, candidates)
    )
    matches = [
        Match(
            ours[row],
            entry.text,
            row,
            entry.row,
            probability,
            row,
            score if top else None,
            entry,
            confidence,
            decision,
        )
        for query, entries in enumerate(found)
        for row in rows[query]
        for entry, probability, score, confidence, decision in entries
    ]
    return sorted(matches, key=lambda match: (match.row_1, 0 if top else match.row_2))


def _kept(matches: list[Match], count: int, threshold: float, is_pool: bool, top: int | None) -> list[int]:
    accepted = [match for match in matches if match.probability >= threshold]
    if not is_pool:
        dropped = {match.row_1 for match in accepted}
    elif top:
        heads = group_heads({(match.row_1, match.row_2): match.probability for match in accepted}, count)
        dropped = {row for row, head in enumerate(heads) if row != head}
    else:
        dropped = {match.row_2 for match in accepted if match.row_2 != match.group}
    return [row for row in range(count) if row not in dropped]


def _numbers(rows: _Rows) -> Ids:
    return np.fromiter(rows, np.int64)


def _rows_by_text(texts: list[Any], distinct: dict[str, tuple[int, str]]) -> _Rows:
    """Number the new texts in `distinct`. Like every model, this ignores letter case and white space."""
    rows = defaultdict(list)
    for row, value in enumerate(texts):
        if text := as_text(value, row):
            rows[distinct.setdefault(text.lower(), (len(distinct), text))[0]].append(row)
    return dict(rows)


def _within(rows: _Rows, accepted: Links, count: int) -> tuple[Links, list[int]]:
    """The links between rows, and each row's group."""
    links = {(rows[min(pair)][0], rows[max(pair)][0]): probability for pair, probability in accepted.items()}
    groups = group_heads(links, count)
    for first, *copies in rows.values():
        for copy in copies:
            links[first, copy], groups[copy] = 1.0, groups[first]
    return links, groups
