"""Removing rows from a sheet, as a spreadsheet would, or refusing where that would damage the workbook."""

from collections.abc import Collection, Sequence

from lxml.etree import XMLSyntaxError
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import TranslatorError

from paraphrase.errors import about_file, warn
from paraphrase.io.tables.workbook.attachments import UNKNOWN_PART, shift_attachments
from paraphrase.io.tables.workbook.formulas import Formulas
from paraphrase.io.tables.workbook.package import (
    Element,
    Package,
    Unsound,
    cells_of,
    is_filled,
    place,
    rows_of,
)
from paraphrase.io.tables.workbook.references import Area, RemovedRows, column_letters
from paraphrase.io.tables.workbook.totals import renew_values
from paraphrase.messages import Message, Plural

Cells = dict[int, dict[int, Element]]


def remove_rows(package: Package, title: str, numbers: Collection[int], text_columns: Sequence[int]) -> None:
    """Rows and columns count from 1. After `Unsound`, the package is half changed, and must not be saved."""
    if not numbers:
        return
    try:
        waiting = _remove(package, package.sheets[title], RemovedRows(title, numbers), text_columns)
    except Unsound:
        raise
    except (XMLSyntaxError, TokenizerError, TranslatorError, LookupError, TypeError, ValueError):
        raise package.unsound(UNKNOWN_PART) from None
    if waiting:
        note = Plural(
            "{count:,} formula gets its new value when the workbook is opened for editing",
            "{count:,} formulas get their new values when the workbook is opened for editing",
            waiting,
        )
        warn(about_file(package.name, note))


def _remove(package: Package, part: str, removal: RemovedRows, text_columns: Sequence[int]) -> int:
    sheet = package.tree(part)
    rows = rows_of(sheet)
    cells = {number: cells_of(row) for number, row in rows.items()}
    merged = [Area.of(area.get("ref")) for area in sheet.iter("{*}mergeCell")]
    _check_nothing_beside(package, cells, merged, removal, text_columns)
    formulas = Formulas(package, removal)
    moved = [_save_merged_value(package, area, cells, removal, text_columns) for area in merged]
    for number in removal.rows:
        del cells[number]
        rows[number].getparent().remove(rows[number])
    waiting = renew_values(package, formulas.rewrite(), removal.title, cells)
    for number, row in cells.items():
        place(rows[number], removal.moved(number), row)
    shift_attachments(package, part, removal, formulas, set(filter(None, moved)))
    package.drop("calcChain")  # It lists the formulas by their places, and Excel makes it again.
    return waiting


def _check_nothing_beside(
    package: Package, cells: Cells, merged: list[Area], removal: RemovedRows, text_columns: Sequence[int]
) -> None:
    """What stands beyond an empty column, such as a summary, is no part of the table's row."""
    used = {column for row in cells.values() for column, cell in row.items() if is_filled(cell)}
    for left, right in {(area.left, area.right) for area in merged if removal.count_in(area)}:
        used.update(range(left, right + 1))
    left, right = min(text_columns), max(text_columns)
    while left - 1 in used:
        left -= 1
    while right + 1 in used:
        right += 1
    for number in sorted(removal.rows):
        for column, cell in cells[number].items():
            if not left <= column <= right and is_filled(cell):
                place = f"{column_letters(column)}{number}"
                raise package.unsound(
                    Message("the cell {place}, beside the table, would go too", place=place)
                )


def _save_merged_value(
    package: Package, area: Area, cells: Cells, removal: RemovedRows, text_columns: Sequence[int]
) -> str | None:
    """A merged cell's value stands in its top row. If that goes, move it down, and say where it stood."""
    if not removal.count_in(area) or removal.takes_all(area):
        return None
    if area.left in text_columns:
        raise package.unsound(Message("one text is merged over the rows {place}", place=str(area)))
    if area.top not in removal.rows or (cell := cells[area.top].get(area.left)) is None:
        return None
    heir = next(number for number in range(area.top, area.bottom + 1) if number not in removal.rows)
    if heir not in cells or cell.find("{*}f") is not None:
        raise package.unsound(Message("the merged cell {place} would lose its value", place=str(area)))
    cells[heir][area.left] = cell
    return f"{column_letters(area.left)}{area.top}"
