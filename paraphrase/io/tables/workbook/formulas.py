"""Formulas once some rows are gone: their references follow, and no saved value stays that may be wrong."""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from openpyxl.formula.translate import Translator

from paraphrase.io.tables.workbook.package import Element, Package, cells_of, rows_of
from paraphrase.io.tables.workbook.references import PIECE, Area, RemovedRows, column_letters, sheet_of
from paraphrase.messages import Message

Place = tuple[str | None, Area]

_ROW_BOUND = {"ROW", "CELL"}
_UNTRACEABLE = {"INDIRECT", "OFFSET"}
_HAS_FORMULAS = re.compile(rb"<((?:\w+:)?(?:f|formula[12]?|hyperlink))[ >]")
_PASSES, _NAME_DEPTH = 10, 3


@dataclass(slots=True)
class Formula:
    """A cell's formula, at its place before any row has moved. `inputs` are the areas that it reads."""

    sheet: str
    row: int
    column: int
    element: Element
    text: str
    inputs: tuple[Place, ...] = ()
    is_stale: bool = False


class Formulas:
    """Make it while the sheets are whole, since a removed cell may hold a formula that others share."""

    def __init__(self, package: Package, removal: RemovedRows) -> None:
        self._package, self._removal = package, removal
        self.sheets = {
            title.lower(): package.tree(part)
            for title, part in package.sheets.items()
            if title.lower() == removal.title or package.search(part, _HAS_FORMULAS)
        }
        self._names = self._defined_names()
        self._formulas = [
            formula
            for title, sheet in self.sheets.items()
            for formula in self._read(title, sheet)
            if title != removal.title or formula.row not in removal.rows
        ]

    def _defined_names(self) -> dict[str, list[str]]:
        """What each name or table stands for. Several sheets may each define one name."""
        package, names = self._package, defaultdict(list)
        for name in package.tree(package.main).iter("{*}definedName"):
            names[name.get("name", "").lower()].append(name.text or "")
        for title, part in package.sheets.items():
            for table in map(package.tree, package.related(part, "table")):
                quoted = title.replace("'", "''")
                names[table.get("displayName", "").lower()].append(f"'{quoted}'!{table.get('ref')}")
        return dict(names)

    def _read(self, title: str, sheet: Element) -> Iterator[Formula]:
        shared: dict[str, Translator] = {}
        for number, row in rows_of(sheet).items():
            for column, cell in cells_of(row).items() if row.find("{*}c/{*}f") is not None else ():
                if (element := cell.find("{*}f")) is None:
                    continue
                text, at = element.text or "", f"{column_letters(column)}{number}"
                if element.get("t") == "shared":
                    if text:
                        shared[element.get("si")] = Translator(f"={text}", at)
                    text = text or shared[element.get("si")].translate_formula(at)[1:]
                elif title == self._removal.title and element.get("t") in ("array", "dataTable"):
                    area = Area.of(element.get("ref", at))
                    if element.get("t") == "dataTable" or (
                        area.top < area.bottom and self._removal.count_in(area)
                    ):
                        raise self._package.unsound(_spans_rows(at))
                yield Formula(title, number, column, element, text)

    def shifted(self, text: str, home: str | None, place: str, is_rule: bool = False) -> str:
        """In a rule, such as a format's, a relative reference means whichever row it is applied to."""
        removal = self._removal

        def shift(piece: re.Match[str]) -> str:
            if piece["area"] is None:
                return piece[0]
            sheet = sheet_of(piece, home)
            if sheet and ":" in sheet:
                raise self._package.unsound(_untraceable(place))
            if sheet != removal.title:
                return piece[0]
            is_pinned = not is_rule or re.search(r"\$\d", piece["area"])
            if is_pinned and removal.takes_all(Area.of(piece["area"])):
                obstacle = Message("the formula in {place} uses a cell of a duplicate", place=place)
                raise self._package.unsound(obstacle)
            return piece[0].removesuffix(piece["area"]) + removal.shifted(piece["area"])

        return PIECE.sub(shift, text)

    def rewrite(self) -> list[Formula]:
        """Shift the cells' formulas, and give those whose values no longer hold, inputs first."""
        titles = {title.lower(): title for title in self._package.sheets}
        texts, changed = [], {self._removal.title}
        for formula in self._formulas:
            place = f"{titles[formula.sheet]}!{column_letters(formula.column)}{formula.row}"
            self._trace(formula, place)
            texts.append(self.shifted(formula.text, formula.sheet, place))
            if texts[-1] != formula.text:
                changed.add(formula.sheet)
        for formula, text in zip(self._formulas, texts, strict=True):
            if formula.sheet in changed:
                formula.element.text = text
                if formula.element.get("t") == "shared":
                    for attribute in ("t", "si", "ref"):
                        formula.element.attrib.pop(attribute, None)
        stale = self._stale()
        for formula in stale:
            if formula.element.get("t") == "array" and ":" in formula.element.get("ref", ""):
                raise self._package.unsound(_spans_rows(formula.element.get("ref")))
        return stale

    def _pieces(self, text: str, depth: int = _NAME_DEPTH) -> Iterator[re.Match[str]]:
        """With those of the names that it uses."""
        for piece in PIECE.finditer(text):
            yield piece
            if depth and piece["name"] and not piece["call"] and "#This Row" not in (piece["columns"] or ""):
                for meaning in self._names.get(piece["name"].lower(), ()):
                    yield from self._pieces(meaning, depth - 1)

    def _trace(self, formula: Formula, place: str) -> None:
        removal, pieces = self._removal, list(self._pieces(formula.text))
        inputs = [(sheet_of(one, formula.sheet), Area.of(one["area"])) for one in pieces if one["area"]]
        if any("#This Row" in (one["columns"] or "") for one in pieces):
            inputs.append((formula.sheet, Area.of(f"{formula.row}:{formula.row}")))
        calls = {one["name"].upper() for one in pieces if one["call"]}
        here = [area for sheet, area in inputs if sheet == removal.title]
        if "INDIRECT" in calls or (here and calls & _UNTRACEABLE):
            raise self._package.unsound(_untraceable(place))
        # A range that a function ends, or a row's number, may change though no input is removed.
        is_loose = bool(calls & _ROW_BOUND) or any(one["span"] for one in pieces)
        formula.inputs = tuple(inputs)
        formula.is_stale = any(map(removal.count_in, here)) or (
            is_loose and (bool(here) or formula.sheet == removal.title)
        )

    def _stale(self) -> list[Formula]:
        """Those that read a removed row, then those that read them, and so on."""
        rows: defaultdict[str | None, defaultdict[int, list[int]]] = defaultdict(partial(defaultdict, list))

        def has_stale_cell(sheet: str | None, area: Area) -> bool:
            columns = (found for column, found in rows[sheet].items() if area.left <= column <= area.right)
            return any(
                bisect_left(found, area.top) < bisect_left(found, area.bottom + 1) for found in columns
            )

        stale, others = [], self._formulas
        for _ in range(_PASSES):
            waiting, others = others, []
            for formula in waiting:
                if formula.is_stale or any(has_stale_cell(*place) for place in formula.inputs):
                    stale.append(formula)
                    insort(rows[formula.sheet][formula.column], formula.row)
                else:
                    others.append(formula)
            if len(others) == len(waiting):
                return stale
        return stale + others  # A long chain that runs upwards would take a pass for each link.


def _spans_rows(place: str) -> Message:
    return Message("the formula in {place} fills several cells at once", place=place)


def _untraceable(place: str) -> Message:
    return Message("it is unclear which cells the formula in {place} uses", place=place)
