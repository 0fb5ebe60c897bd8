"""Paraphrases among texts, or between them and other texts."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from paraphrase.encoders.cache import on_disk
from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.search.duplicates import lookups
from paraphrase.search.duplicates.deleting import rule_for
from paraphrase.search.duplicates.distinct import Distinct, Side
from paraphrase.search.duplicates.judging import verdicts_on
from paraphrase.search.duplicates.matching import FIRST_CANDIDATES, MOST_CANDIDATES
from paraphrase.search.duplicates.pool import Pool
from paraphrase.search.duplicates.records import ColumnNames, Records, as_list, listed
from paraphrase.search.duplicates.result import FindResult, check_count
from paraphrase.search.duplicates.survivors import KEEP_RULES, standings
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, ModelSpec, checked_threshold
from paraphrase.search.retrieval.ranking import checked_top
from paraphrase.search.store.store import HasStore


def find(
    texts: Any,
    against: Any = None,
    *,
    column: ColumnNames = None,
    within: ColumnNames = None,
    keep: str = "first",
    model: ModelSpec = "default",
    threshold: float | None = None,
    top: int | None = None,
    answers: str | Iterable[object] | None = None,
    candidates: int = 6,
    index: str | Path | None = None,
    translators: Sequence[str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> FindResult:
    """The pairs of `texts` that `model` accepts, or those of one of `texts` with one of `against`.

    Both are lists of texts or of records, data frames, or `datasets` tables; `against` may be a `Collection`.
    `column` names the texts' column, or several that must all match. Only rows that agree in the columns
    `within` are compared. A group's survivor is its "first", "longest" or most "central" row, or the one
    with the highest value in the column that `keep` names.

    Without `against`, a shipped model removes a row only if a fitted rule agrees. `top` gives each text's
    best matches instead, held only to a `threshold` that you give. `answers` names a column of `against`,
    or has one for each of its rows: texts with the same answer then count together.

    `candidates` is the budget of pairs to judge for the average text of a large collection. `index` is a
    folder that keeps encodings and scores for later runs. `jobs` is the number of processes for a model that
    has no network; a network uses every core anyway. `scheduler` is the address of a Dask cluster.

    >>> texts = ["How do I reset my password?", "Where is my order?", "How can I reset my password?"]
    >>> find(texts, model="fast").kept
    [0, 1]
    """
    top, candidates = None if top is None else checked_top(top), _checked_candidates(candidates)
    _check_combination(against, len(listed(column)) > 1, within, keep, top, answers, index)
    judge = JudgeOptions(model, None, translators, jobs, scheduler)
    rule, usual = rule_for(model, judge) if against is None else None, judge.threshold
    # Matches are followed at the model's own threshold, so every higher one chooses from the same pairs.
    judge.threshold = min(usual, usual if threshold is None else checked_threshold(threshold))
    records, distinct = Records(texts, "texts"), Distinct()
    others = None if against is None or isinstance(against, HasStore) else Records(against, "against")
    # Bare texts on one side may be looked for in one column of a table on the other.
    is_mixed = (
        others is not None and len(listed(column)) == 1 and bool(records.columns) != bool(others.columns)
    )
    ours = Side(records, distinct, None if is_mixed and not records.columns else column, within)

    with on_disk(index):
        if against is None and not top:
            order = keep if keep in KEEP_RULES else standings(records.column(keep))
            verdicts = verdicts_on(judge, distinct, ours.numbers, None, candidates, rule)
            return FindResult.of(Pool(distinct, ours, verdicts, order, usual, bool(rule)), records, threshold)
        if against is None and top:
            matches, copies = lookups.best_in_pool(judge, distinct, ours, top), ours.copies
        elif others is None:
            matches, copies = lookups.in_collection(judge, distinct, ours, against.store, top, candidates)
        else:
            theirs = Side(others, distinct, None if is_mixed and not others.columns else column, within)
            copies = theirs.copies
            if top:
                matches = lookups.best_against(judge, distinct, ours, theirs, _answers(answers, others), top)
            else:
                verdicts = verdicts_on(judge, distinct, ours.numbers, theirs.numbers, candidates)
                matches = lookups.judged_matches(verdicts, ours, theirs)
    return FindResult.of(
        lookups.Lookups(matches, distinct, ours, copies, usual, bool(top)), records, threshold
    )


def _checked_candidates(candidates: int) -> int:
    if candidates not in range(FIRST_CANDIDATES, MOST_CANDIDATES + 1):
        raise ParaphraseError(
            Message(
                "expected from {least} to {most} candidates, got {found}",
                least=FIRST_CANDIDATES,
                most=MOST_CANDIDATES,
                found=repr(candidates),
            )
        )
    return int(candidates)


def _check_combination(
    against: Any,
    has_several: bool,
    within: object,
    keep: str,
    top: int | None,
    answers: object,
    index: object,
) -> None:
    is_kept = isinstance(against, HasStore)
    if answers is not None and (top is None or against is None or is_kept):
        raise ParaphraseError(Message("answers are only for the best matches against a list or a table"))
    if keep != "first" and (top or against is not None):
        raise ParaphraseError(Message("a survivor is chosen only among the duplicates of one set", "keep"))
    if has_several and (top or is_kept):
        raise ParaphraseError(Message("best matches and kept collections take one column of texts", "column"))
    if is_kept and within:
        raise ParaphraseError(Message("a kept collection is searched as a whole", "within"))
    if is_kept and index is not None:
        raise ParaphraseError(Message("a kept collection has an index of its own, so give none", "index"))


def _answers(answers: str | Iterable[object] | None, faq: Records) -> list[Any] | None:
    if answers is None:
        return None
    given = faq.column(answers) if isinstance(answers, str) else as_list(answers, "answers")
    check_count(given, len(faq), "answers")
    return given
