"""What `diff` gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from paraphrase.messages import Message, Plural, joined
from paraphrase.pairs import Span

Status = Literal["changed", "dropped", "added", "same", "reworded"]
COLUMNS = (
    *("status", "text_1", "text_2", "start_1", "end_1", "start_2", "end_2"),
    *("moved", "differences", "probability", "sure"),
)
KIND_NAMES = {
    "number": Message("number"),
    "date": Message("date"),
    "code": Message("code"),
    "sign": Message("sign"),
    "name": Message("name"),
    "negation": Message("negation"),
    "qualifier": Message("qualifier"),
    "opposites": Message("opposites"),
    "emoji": Message("emoji"),
    "wording": Message("wording"),
    "detail": Message("detail"),
}
STATUS_NAMES = {
    "changed": Message("changed"),
    "dropped": Message("dropped"),
    "added": Message("added"),
    "same": Message("same"),
    "reworded": Message("reworded"),
}
# Documents are unrelated when neither has this share of its text in the other.
_LEAST_SHARE_KEPT = 0.1


@dataclass(frozen=True)
class Difference:
    """The words of each text, one of which may have none, and their spans in the row's two texts."""

    kind: str
    first: str
    second: str
    span_1: Span
    span_2: Span

    @property
    def description(self) -> Message:
        kind = KIND_NAMES[self.kind]
        if self.first and self.second:
            return Message("{kind}: {first} → {second}", kind=kind, first=self.first, second=self.second)
        if self.first:
            return Message("{kind}: “{words}” dropped", kind=kind, words=self.first)
        return Message("{kind}: “{words}” added", kind=kind, words=self.second)


@dataclass(frozen=True)
class DiffRow:
    """A sentence, or a few that were split or joined. A document that lacks it has no text and no offsets.

    `probability` is that the meaning is kept, so the likeliest changes have the lowest.
    """

    status: Status
    text_1: str
    text_2: str
    start_1: int | None
    end_1: int | None
    start_2: int | None
    end_2: int | None
    moved: bool
    differences: tuple[Difference, ...]
    probability: float
    sure: bool
    opens_paragraph: bool

    @property
    def is_change(self) -> bool:
        return self.status not in ("same", "reworded")

    def pieces(self, side: int) -> list[tuple[str, bool]]:
        """The text of side 0 or 1 in pieces, each with whether it differs."""
        spans = [(each.span_1, each.span_2)[side] for each in self.differences]
        return in_pieces((self.text_1, self.text_2)[side], spans)


def in_pieces(text: str, spans: list[Span]) -> list[tuple[str, bool]]:
    """
    >>> in_pieces("up to ten", [(6, 9), (0, 0)])
    [('up to ', False), ('ten', True)]
    """
    pieces, done = [], 0
    for start, end in sorted(spans):
        pieces += [(text[done:start], False), (text[max(start, done) : end], True)]
        done = max(done, end)
    return [piece for piece in (*pieces, (text[done:], False)) if piece[0]]


@dataclass(frozen=True)
class DiffResult:
    """`rows` cover both documents, in the new one's order. Iterating gives the `changes`."""

    names: tuple[str, str]
    rows: list[DiffRow]

    def __iter__(self) -> Iterator[DiffRow]:
        return iter(self.changes)

    @property
    def changes(self) -> list[DiffRow]:
        return [row for row in self.rows if row.is_change]

    @property
    def differs(self) -> bool:
        """Whether a change is sure."""
        return any(row.sure for row in self.rows)

    @property
    def related(self) -> bool:
        kept = [row for row in self.rows if row.text_1 and row.text_2]
        return len(self.rows) <= 2 or any(
            sum(len(getattr(row, side)) for row in kept)
            >= _LEAST_SHARE_KEPT * sum(len(getattr(row, side)) for row in self.rows)
            for side in ("text_1", "text_2")
        )

    @property
    def summary(self) -> Message:
        """The answer in one sentence."""
        if not self.related:
            return Message("The two documents have almost nothing in common.")
        if all(row.status == "same" and not row.moved for row in self.rows):
            return Message("The two documents are the same, word for word.")
        sure, moved = sum(row.sure for row in self.rows), sum(row.moved for row in self.rows)
        unsure = len(self.changes) - sure
        parts = [
            Plural("{count:,} change of meaning", "{count:,} changes of meaning", sure)
            if sure
            else Message("No sure change of meaning")
            if unsure
            else Message("No change of meaning found")
        ]
        if unsure:
            parts.append(Plural("{count:,} possible change", "{count:,} possible changes", unsure))
        if moved:
            parts.append(Plural("{count:,} passage moved", "{count:,} passages moved", moved))
        return Message("{counts}.", counts=joined(parts))

    def table(self, all_rows: bool = False) -> list[list[Any]]:
        """A cell for each of `COLUMNS`."""
        return [
            [
                "; ".join(each.description for each in row.differences)
                if name == "differences"
                else getattr(row, name)
                for name in COLUMNS
            ]
            for row in (self.rows if all_rows else self.changes)
        ]

    def to_html(self, language: str = "en") -> str:
        """A page with no script, which fetches nothing."""
        from paraphrase.search.changes.report import report

        return report(self, language)
