"""New values for the formulas that read removed rows.

A plain total is worked out here, for programs that only read saved values. Any other formula loses its value,
and the spreadsheet works it out on opening.
"""

import math
import re
from collections.abc import Callable
from statistics import fmean

from paraphrase.io.tables.workbook.formulas import Formula
from paraphrase.io.tables.workbook.package import Element, Package, child, is_filled, tag_of
from paraphrase.io.tables.workbook.references import PIECE

_OF_NUMBERS: dict[str, Callable[[list[float]], float]] = {
    "SUM": math.fsum,
    "COUNT": len,
    "AVERAGE": fmean,
    "MIN": min,
    "MAX": max,
}
_CALL = re.compile(rf"({'|'.join(_OF_NUMBERS)}|COUNTA)\((.*)\)")
_MOST_TOTALS = 100  # A running total on each row would take quadratic time.
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


def renew_values(
    package: Package, stale: list[Formula], title: str, rows: dict[int, dict[int, Element]]
) -> int:
    """Returns how many lack a value. `rows` are the cells that stay on the sheet, by their old places."""
    for formula in stale:
        cell = formula.element.getparent()
        cell[:] = [formula.element]
        cell.attrib.pop("t", None)
    totals = [(formula, call[1]) for formula in stale if (call := _plain_call(formula, title))]
    renewed = 0
    for formula, function in totals[:_MOST_TOTALS]:
        if (value := _total(function, formula, rows)) is not None:
            child(formula.element.getparent(), "v").text = f"{value:.15g}"
            renewed += 1
    if stale:
        _calculate_on_opening(package.tree(package.main))
    return len(stale) - renewed


def _plain_call(formula: Formula, title: str) -> re.Match[str] | None:
    """A known function of one area of the edited sheet."""
    call = _CALL.fullmatch(formula.text)
    argument = PIECE.fullmatch(call[2]) if call else None
    return call if argument and argument["area"] and formula.inputs[0][0] == title else None


def _total(function: str, formula: Formula, rows: dict[int, dict[int, Element]]) -> float | None:
    area = formula.inputs[0][1]
    cells = [
        cell
        for number, row in rows.items()
        if area.top <= number <= area.bottom
        for column, cell in row.items()
        if area.left <= column <= area.right and is_filled(cell)
    ]
    if function == "COUNTA":
        return len(cells)
    values = [cell.findtext("{*}v") for cell in cells if cell.get("t", "n") == "n"]
    if not values or not all(values) or any(cell.get("t") in ("e", "d") for cell in cells):
        return None
    return _OF_NUMBERS[function](list(map(float, values)))


def _calculate_on_opening(workbook: Element) -> None:
    settings = workbook.find("{*}calcPr")
    if settings is None:
        settings = child(workbook, "calcPr")
        [part for part in workbook if tag_of(part) in _BEFORE_CALCULATION][-1].addnext(settings)
    settings.set("fullCalcOnLoad", "1")
