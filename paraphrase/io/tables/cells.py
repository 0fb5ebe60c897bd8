"""Rows as the readers give them, and cells as text."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from paraphrase.io.limits import MAX_ROW_CHARACTERS

HEAD_ROWS = 1000


@dataclass(slots=True)
class Row:
    """`line` is where it starts. `number` is as a spreadsheet shows it, however many lines it takes."""

    line: int
    number: int
    cells: list[Any]


class InputFloat(float):
    """A number from the user's file. The writers round computed numbers, but never this one."""


def cell_text(cell: object) -> str:
    """The cell as it stands in a TSV file.

    >>> [cell_text(cell) for cell in ("007", None, 7, True, ["да"])]
    ['007', '', '7', 'true', '["да"]']
    """
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False)
    return "" if cell is None else str(cell)


def filled(cells: list[Any]) -> int:
    """How many cells hold more than white space."""
    return sum(bool(cell_text(cell).strip()) for cell in cells)


def is_code(cell: object) -> bool:
    """Whether the cell is an id, a date or an address rather than words, in any language.

    >>> [is_code(cell) for cell in ("R_1", "1 Mar 2026, 10:02", "ann@example.org", "Room 7", "Hello")]
    [True, True, True, False, False]
    """
    text = cell_text(cell).strip()[:200]
    digits = sum(map(str.isdigit, text))
    if len(text.split()) == 1:
        return digits > 0 or "@" in text or "://" in text
    return digits >= max(sum(map(str.isalpha, text)), 1)


def take_head(items: Iterator[Any]) -> list[Any]:
    """The first lines or rows, from which the file's layout is worked out."""
    head, size = [], 0
    for item in items:
        head.append(item)
        size += len(str(item))
        if len(head) == HEAD_ROWS or size > MAX_ROW_CHARACTERS:
            break
    return head
