"""References to cells, in formulas and elsewhere, and where they point once some rows are gone."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple, Self

from paraphrase.io.limits import MAX_COLUMNS, MAX_SHEET_ROWS

_CELL, _COLUMN, _ROW = r"\$?[A-Z]{1,3}\$?\d+", r"\$?[A-Z]{1,3}", r"\$?\d+"
_QUOTED = r"'(?:[^']|'')*+'"
# Texts and names are matched whole, so that nothing inside one is taken for a reference.
PIECE = re.compile(
    rf"""
    "(?:[^"]|"")*+"
    | (?:(?P<sheet>{_QUOTED}|(?:\[\d+\])?[\w.]++(?::[\w.]++)?)!)?
      (?P<area>{_CELL}(?::{_CELL})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(!\[])
    | {_QUOTED}
    | (?P<name>[\w.\\]++)(?:(?P<call>\()|(?P<columns>\[(?:'.|[^][]|\[(?:'.|[^][])*+\])*+\]))?
    | (?P<span>:)
    """,
    re.VERBOSE,
)
_DIGITS = re.compile(r"\d+")


class Area(NamedTuple):
    """Its edges count from 1, and belong to it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    @lru_cache(maxsize=4096)
    def of(cls, reference: str) -> Self:
        """
        >>> Area.of("$B$2:C9"), Area.of("B:B").bottom
        (Area(left=2, top=2, right=3, bottom=9), 1048576)
        """
        from openpyxl.utils import range_boundaries

        left, top, right, bottom = range_boundaries(reference)
        left, right = sorted([left or 1, right or MAX_COLUMNS])
        top, bottom = sorted([top or 1, bottom or MAX_SHEET_ROWS])
        return cls(left, top, right, bottom)

    def __str__(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right)}{self.bottom}"


@lru_cache(maxsize=1024)
def column_letters(column: int) -> str:
    from openpyxl.utils import get_column_letter

    return str(get_column_letter(column))


def sheet_of(piece: re.Match[str], home: str | None) -> str | None:
    """The title that a reference points to, in lower case. `home` is the sheet on which it is written."""
    title = piece["sheet"]
    if title is None:
        return home
    return (title[1:-1].replace("''", "'") if title.startswith("'") else title).lower()


class RemovedRows:
    """The rows that go from the sheet `title`, which is kept in lower case."""

    def __init__(self, title: str, rows: Collection[int]) -> None:
        self.title, self.rows = title.lower(), frozenset(rows)
        self._sorted = sorted(self.rows)

    def count_in(self, area: Area) -> int:
        return bisect_right(self._sorted, area.bottom) - bisect_left(self._sorted, area.top)

    def takes_all(self, area: Area) -> bool:
        return self.count_in(area) == area.bottom - area.top + 1

    def moved(self, row: int) -> int:
        """A row's new number. A removed row gives that of the next that stays."""
        return row - bisect_left(self._sorted, row)

    def shifted(self, reference: str) -> str:
        """
        >>> [RemovedRows("a", {3, 8}).shifted(one) for one in ("$D$2:D8", "E4", "B:B", "A3")]
        ['$D$2:D6', 'E3', 'B:B', 'A3']
        """
        area = Area.of(reference)
        top = self.moved(area.top)
        bottom = area.bottom if area.bottom == MAX_SHEET_ROWS else max(top, self.moved(area.bottom + 1) - 1)
        return _DIGITS.sub(lambda row: str(top if int(row[0]) == area.top else bottom), reference)
