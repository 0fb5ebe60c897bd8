"""New columns on a sheet, to the right of all that it holds."""

from collections.abc import Iterable, Sequence
from typing import Any

from paraphrase.io.tables.workbook.package import Element, Package, cells_of, child, is_filled, place, rows_of
from paraphrase.io.tables.workbook.references import Area
from paraphrase.io.tables.workbook.writing import as_stored, check_room

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def add_columns(
    package: Package,
    title: str,
    header: int | None,
    names: Sequence[str],
    new: Iterable[tuple[int, Sequence[Any]]],
) -> None:
    """`header` is the row that takes the `names`, and `new` gives other rows' numbers and cells."""
    part = package.sheets[title]
    sheet = package.tree(part)
    rows = rows_of(sheet)
    cells = {number: cells_of(row) for number, row in rows.items()}
    added = dict([(header, names), *new] if header else new)
    merged = (Area.of(area.get("ref")) for area in sheet.iter("{*}mergeCell"))
    top = min(added, default=1)
    edges = [column for row in cells.values() for column, cell in row.items() if is_filled(cell)]
    last = max(edges + [area.right for area in merged if area.bottom >= top])
    check_room(max(rows), last + len(names), package.name)
    for number, values in added.items():
        neighbour = cells[number].get(last)
        for column, value in enumerate(values, last + 1):
            cell = cells[number][column] = _cell(rows[number], as_stored(value, package.name, number))
            if number == header and neighbour is not None and neighbour.get("s"):
                cell.set("s", neighbour.get("s"))
        place(rows[number], number, cells[number])
    for size in sheet.iterfind("{*}dimension"):
        size.set("ref", str(Area(1, 1, max(last + len(names), Area.of(size.get("ref")).right), max(rows))))
    # Outside the filter or the table, the new cells would stay behind when the rows are sorted.
    for area in sheet.iterfind("{*}autoFilter"):
        _widen(area, header, last, len(names))
    for table in map(package.tree, package.related(part, "table")):
        _widen_table(table, header, last, names)


def _cell(row: Element, value: str | float | None) -> Element:
    cell = child(row, "c")
    if isinstance(value, str):
        cell.set("t", "inlineStr")
        child(child(cell, "is"), "t", **{_XML_SPACE: "preserve"}).text = value
    elif value is not None:
        child(cell, "v").text = repr(value)
    return cell


def _widen(element: Element, header: int | None, last: int, count: int) -> bool:
    area = Area.of(element.get("ref", "A1"))
    if fits := (area.top, area.right) == (header, last):
        element.set("ref", str(area._replace(right=last + count)))
    return fits


def _widen_table(table: Element, header: int | None, last: int, names: Sequence[str]) -> None:
    columns = table.find("{*}tableColumns")
    titles = [title.lower() for title in (*(column.get("name") for column in columns), *names)]
    if len(set(titles)) == len(titles) and _widen(table, header, last, len(names)):
        for area in table.iterfind("{*}autoFilter"):
            _widen(area, header, last, len(names))
        for number, name in enumerate(names, max(int(column.get("id")) for column in columns) + 1):
            child(columns, "tableColumn", id=str(number), name=name)
        columns.set("count", str(len(columns)))
