"""What `paraphrase find` writes: its pairs, its removed rows, and the note that closes a --dedupe."""

from collections.abc import Iterator, Sequence
from typing import Any

from paraphrase.cli.text_files import TextFile, distinct_names
from paraphrase.search import Collection, FindResult, Match
from paraphrase.text.markup import shown_text

Table = tuple[list[str], Iterator[list[Any]]]

_COLUMNS = ("text_1", "text_2", "row_1", "row_2", "probability", "group")
_REMOVALS_SHOWN, _GROUPS_NAMED, _CHARACTERS_SHOWN = 5, 5, 80


class _Side:
    """One row of each pair. `names` are its columns beside the first text, with the others if `is_whole`."""

    def __init__(self, rows: TextFile | Collection, is_whole: bool) -> None:
        self._rows, self._is_whole = rows, is_whole
        if isinstance(rows, TextFile):
            self.names = [*rows.text_names[1:], *list(rows.other_columns) * is_whole]
        else:
            self.names = ["id", *rows.column_names * is_whole]

    def number(self, row: int) -> int:
        return self._rows.number(row) if isinstance(self._rows, TextFile) else row + 1

    def cells(self, row: int, match: Match | None = None) -> list[Any]:
        if isinstance(self._rows, TextFile):
            return [*self._rows.rows[row].texts[1:], *self._rows.other_cells(row) * self._is_whole]
        assert match and match.entry
        return [match.entry.id, *map(match.entry.columns.get, self.names[1:])]


def pairs_table(
    result: FindResult, ours: TextFile, theirs: TextFile | Collection, is_ranked: bool, keep_columns: bool
) -> Table:
    first, second = _Side(ours, keep_columns), _Side(theirs, keep_columns)
    is_answering = is_ranked and theirs is not ours
    kept = [*(f"{name}_1" for name in first.names), *(f"{name}_2" for name in second.names)]
    header = [*_COLUMNS, *["score"] * is_ranked, *kept, *["confidence", "decision"] * is_answering]
    return distinct_names(header), (
        [
            *(match.text_1, match.text_2, first.number(match.row_1), second.number(match.row_2)),
            *(match.probability, first.number(match.group), *[match.score] * is_ranked),
            *(*first.cells(match.row_1), *second.cells(match.row_2, match)),
            *[match.confidence, match.decision] * is_answering,
        ]
        for match in result.matches
    )


class Removals:
    def __init__(self, result: FindResult, ours: TextFile, theirs: TextFile | Collection) -> None:
        self._result, self._ours, self._theirs = result, ours, theirs
        self._removed, self._kept = _Side(ours, True), _Side(theirs, True)
        self._entries = {match.row_2: match for match in result.matches if match.entry}

    def table(self) -> Table:
        """Both rows are given whole, so nothing that was removed is lost."""
        removed, kept = self._removed, self._kept
        header = ["removed_text", "kept_text", "removed_row", "kept_row", "probability", "confidence"]
        header += [*(f"removed_{name}" for name in removed.names), *(f"kept_{name}" for name in kept.names)]
        return distinct_names(header), (
            [
                *(self._ours.rows[one.row].text, self._kept_text(one.kept_row)),
                *(removed.number(one.row), kept.number(one.kept_row), one.probability, one.confidence),
                *(*removed.cells(one.row), *kept.cells(one.kept_row, self._entries.get(one.kept_row))),
            ]
            for one in self._result.removed
        )

    def note(self, labels: Sequence[object] | None) -> str:
        result, ours = self._result, self._ours
        lines = [f"Kept {len(result.kept):,} of {len(ours.rows):,} rows."]
        unsure = sorted((one for one in result.removed if one.confidence < 1), key=lambda one: one.confidence)
        lines += ["The least sure removals:"] * bool(unsure)
        for one in unsure[:_REMOVALS_SHOWN]:
            lines += [
                f"  {one.confidence:.2f}  row {ours.number(one.row)}: {_brief(ours.rows[one.row].text)}",
                f"    for row {self._kept.number(one.kept_row)}: {_brief(self._kept_text(one.kept_row))}",
            ]
        if labels is not None and result.removed:
            survivors = [ours.number(rows[0]) for rows in result.disagreeing(labels)]
            named = ", ".join(map(str, survivors[:_GROUPS_NAMED])) + ", …" * (len(survivors) > _GROUPS_NAMED)
            plural = "s" * (len(survivors) != 1)
            where = f" (row{plural} {named})" if survivors else ""
            lines.append(f"The labels disagree in {len(survivors):,} group{plural}{where}.")
        return "\n".join(lines)

    def _kept_text(self, row: int) -> str:
        return (
            self._theirs.rows[row].text if isinstance(self._theirs, TextFile) else self._entries[row].text_2
        )


def _brief(text: str) -> str:
    """One line, with no code that a terminal would obey."""
    line = "".join(filter(str.isprintable, " ".join(shown_text(text).split())))
    return line[:_CHARACTERS_SHOWN] + "…" * (len(line) > _CHARACTERS_SHOWN)
