"""What `find` gives."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.search.duplicates.answers.rule import Decision
from paraphrase.search.duplicates.distinct import key_of
from paraphrase.search.duplicates.records import Records, as_list
from paraphrase.search.retrieval.judged_pairs import checked_threshold
from paraphrase.search.store.entries import Entry


@dataclass(frozen=True, slots=True)
class Match:
    """A pair of texts. Rows are positions, from 0. Of several columns, the texts are the first one's.

    `group` is the row that survives in `row_2`'s group; with `against` or `top`, `row_1`. With `top`, `score`
    is what a text's matches are ranked by. Against a kept collection, `entry` has the id and columns of
    `text_2`. With both `against` and `top`, a match has a `confidence` and a `decision`, as in
    `Collection.match`.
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


@dataclass(frozen=True, slots=True)
class Removal:
    """A removed row, and the row that stands for it: its group's survivor, or a row of `against`.

    `probability` is the model's. `confidence` is what was held to the threshold: it is the same, or lower.
    """

    row: int
    kept_row: int
    probability: float
    confidence: float


class Judged(Protocol):
    """The pairs of a finished search. In a pool, both rows of a pair are of the one set."""

    is_pool: bool

    def at(self, threshold: float | None) -> tuple[list[Match], list[Removal]]: ...


@dataclass(frozen=True)
class FindResult:
    """`kept` are the rows that de-duplication leaves: each group's survivor, or those not in `against`."""

    matches: list[Match]
    kept: list[int]
    removed: list[Removal]
    _judged: Judged = field(repr=False, compare=False)
    _records: Records = field(repr=False, compare=False)

    @classmethod
    def of(cls, judged: Judged, records: Records, threshold: float | None) -> "FindResult":
        matches, removed = judged.at(threshold)
        gone = {removal.row for removal in removed}
        return cls(matches, [row for row in range(len(records)) if row not in gone], removed, judged, records)

    @property
    def kept_rows(self) -> Any:
        """The rows themselves, in the kind that was given: a list, a data frame or a `datasets` table."""
        return self._records.take(self.kept)

    def at(self, threshold: float | None) -> "FindResult":
        """The result under another threshold, from the pairs that were judged. None is the default."""
        return self.of(
            self._judged, self._records, None if threshold is None else checked_threshold(threshold)
        )

    def disagreeing(self, labels: str | Iterable[object]) -> list[list[int]]:
        """The groups whose rows have different labels, each as its survivor and then the removed rows.

        `labels` names a column, or has one for each row. An empty label disagrees with none.
        """
        given = self._records.column(labels) if isinstance(labels, str) else as_list(labels, "labels")
        check_count(given, len(self._records), "labels")
        if not self._judged.is_pool:
            raise ParaphraseError(Message("only the rows of one set form groups"))
        groups = defaultdict(list)
        for removal in self.removed:
            groups[removal.kept_row].append(removal.row)
        whole = ([survivor, *rows] for survivor, rows in sorted(groups.items()))
        return [rows for rows in whole if len({key_of(given[row]).casefold() for row in rows} - {""}) > 1]


def check_count(values: list[Any], count: int, name: str) -> None:
    if len(values) != count:
        raise ParaphraseError(
            Message(
                "{name}: expected one for each of the {count:,} texts, got {found:,}",
                name=name,
                count=count,
                found=len(values),
            )
        )
