"""The report of a diff: its changes, then both texts side by side."""

from pathlib import Path
from typing import NamedTuple

from paraphrase.messages import Message
from paraphrase.search.changes.naming import word_edits
from paraphrase.search.changes.result import STATUS_NAMES, DiffResult, DiffRow, in_pieces
from paraphrase.search.pages import templates_in

_MOST_RETOUCHES, _MOST_RETOUCHED = 2, 0.25


class Block(NamedTuple):
    """A change with its `number`, a move, or a paragraph's run of rows that kept their meaning."""

    rows: list[DiffRow]
    number: int | None


def blocks_of(result: DiffResult) -> list[Block]:
    blocks: list[Block] = []
    count = 0
    for row in result.rows:
        last = blocks[-1] if blocks else None
        if row.is_change:
            count += 1
            blocks.append(Block([row], count))
        elif last and not last.number and not row.opens_paragraph and last.rows[0].moved == row.moved:
            last.rows.append(row)
        else:
            blocks.append(Block([row], None))
    return blocks


def retouched(row: DiffRow, side: int) -> list[tuple[str, bool]]:
    """A word or two replaced in a copied sentence are shown, even if they seem harmless."""
    edits = word_edits((row.text_1, row.text_2)) if row.status == "reworded" else []
    touched = sum(end - start for edit in edits for start, end in (edit.first, edit.second))
    is_slight = len(edits) <= _MOST_RETOUCHES and touched <= _MOST_RETOUCHED * len(row.text_1 + row.text_2)
    spans = [(edit.first, edit.second)[side] for edit in edits if is_slight]
    return in_pieces((row.text_1, row.text_2)[side], spans)


def report(result: DiffResult, language: str) -> str:
    page = (
        templates_in(Path(__file__).with_name("templates"), language)
        .get_template("diff.html")
        .render(
            result=result,
            names=_short_names(result.names),
            blocks=blocks_of(result),
            statuses=STATUS_NAMES,
            retouched=retouched,
        )
    )
    return page.encode(errors="replace").decode()  # A name may hold half of a surrogate pair.


def _short_names(names: tuple[str, str]) -> list[str]:
    """Without their folders, unless only those differ."""
    short = [name if isinstance(name, Message) else Path(name).name for name in names]
    return short if short[0] != short[1] else list(names)
