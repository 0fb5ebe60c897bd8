"""What points at a sheet's rows from outside its cells: rules, notes, pictures, names, charts, pivots."""

from collections.abc import Collection

from paraphrase.io.tables.workbook.formulas import Formulas
from paraphrase.io.tables.workbook.package import Element, Package, tag_of
from paraphrase.io.tables.workbook.references import Area, RemovedRows
from paraphrase.messages import Message

UNKNOWN_PART = Message("the sheet has a pivot table, a control or something else that cannot be moved")

_WITH_RANGES = ("table", "comments", "threadedComment")
_KNOWN = {*_WITH_RANGES, "drawing", "vmlDrawing", "hyperlink", "image", "printerSettings", "customProperty"}
_RULES = ("formula", "formula1", "formula2", "f", "calculatedColumnFormula", "totalsRowFormula")
_MAY_BE_EMPTY = ("commentList", "sheetView")


def shift_attachments(
    package: Package, part: str, removal: RemovedRows, formulas: Formulas, moved_cells: Collection[str]
) -> None:
    """`moved_cells` are where merged values stood before they moved down."""
    if any(kind not in _KNOWN for _, kind, _ in package.links(part)):
        raise package.unsound(UNKNOWN_PART)
    sheet, tables = package.tree(part), list(map(package.tree, package.related(part, "table")))
    for table in tables:
        area = Area.of(table.get("ref"))
        top, bottom = (
            area.top + int(table.get("headerRowCount", 1)),
            area.bottom - int(table.get("totalsRowCount", 0)),
        )
        if area.top in removal.rows or removal.takes_all(area._replace(top=top, bottom=bottom)):
            raise package.unsound(
                Message("the table {place} would lose its header or all its rows", place=str(area))
            )
    for selection in list(sheet.iter("{*}selection")):
        _drop(selection)
    for root in (sheet, *map(package.tree, package.related(part, *_WITH_RANGES))):
        _shift_ranges(package, root, removal, moved_cells)
    for merged in list(sheet.iter("{*}mergeCell")):
        if len(set(merged.get("ref").split(":"))) == 1:
            _drop(merged)
    for page_break in sheet.iterfind("{*}rowBreaks/{*}brk"):
        page_break.set("id", str(removal.moved(int(page_break.get("id", 0)) + 1) - 1))
    for drawing in package.related(part, "drawing"):
        _shift_drawings(package, package.tree(drawing), removal)
    for drawing in package.related(part, "vmlDrawing"):
        _shift_note_boxes(package, package.tree(drawing), removal)
    for home, root in [*formulas.sheets.items(), *((removal.title, table) for table in tables)]:
        _shift_rules(root, home, formulas)
    for name in package.tree(package.main).iter("{*}definedName"):
        name.text = formulas.shifted(name.text or "", None, name.get("name", ""), is_rule=True)
    _shift_charts(package, formulas)
    _shift_pivot_sources(package, removal)


def _drop(element: Element) -> None:
    """Excel calls a workbook damaged if a list in it is empty, or has a wrong count."""
    parent = element.getparent()
    parent.remove(element)
    if parent.get("count"):
        parent.set("count", str(len(parent)))
    if not len(parent) and parent.getparent() is not None and tag_of(parent) not in _MAY_BE_EMPTY:
        _drop(parent)


def _shift_ranges(
    package: Package, root: Element, removal: RemovedRows, moved_cells: Collection[str]
) -> None:
    def shifted(references: str) -> str:
        return " ".join(
            removal.shifted(one) for one in references.split() if not removal.takes_all(Area.of(one))
        )

    for element in root.xpath("descendant-or-self::*[@ref or @sqref or local-name()='sqref']"):
        if element.get("ref") in moved_cells:
            raise package.unsound(
                Message("the merged cell {place} would lose its note or link", place=element.get("ref"))
            )
        if tag_of(element) == "sqref":
            element.text = left = shifted(element.text)
            element = element.getparent()
        else:
            attribute = "ref" if element.get("ref") else "sqref"
            element.set(attribute, left := shifted(element.get(attribute)))
        if not left:
            _drop(element)


def _shift_rules(root: Element, home: str, formulas: Formulas) -> None:
    for part in root:
        if tag_of(part) != "sheetData":
            for rule in part.iter(*(f"{{*}}{tag}" for tag in _RULES)):
                rule.text = rule.text and formulas.shifted(
                    rule.text, home, repr(rule.text[:40]), is_rule=True
                )
            for link in part.iterfind("{*}hyperlink[@location]"):
                link.set(
                    "location", formulas.shifted(link.get("location"), home, link.get("ref"), is_rule=True)
                )


def _shift_drawings(package: Package, drawing: Element, removal: RemovedRows) -> None:
    """Their rows count from 0."""
    for anchor in drawing.iter("{*}twoCellAnchor", "{*}oneCellAnchor"):
        corners = anchor.findall("{*}*/{*}row")
        top, bottom = int(corners[0].text) + 1, int(corners[-1].text) + 1
        if top in removal.rows and bottom <= top + 1 and anchor.find("{*}graphicFrame") is None:
            raise package.unsound(Message("a picture stands in row {row}, which is a duplicate", row=top))
        for corner in corners:  # It keeps its height, as it must where the rows under it are gone.
            corner.text = str(int(corner.text) + removal.moved(top) - top)


def _shift_note_boxes(package: Package, drawing: Element, removal: RemovedRows) -> None:
    for box in list(drawing.iter("{*}ClientData")):
        if box.get("ObjectType") != "Note":
            raise package.unsound(UNKNOWN_PART)
        row = int(box.findtext("{*}Row")) + 1
        if row in removal.rows:
            drawing.remove(box.getparent())
            continue
        box.find("{*}Row").text = str(removal.moved(row) - 1)
        for anchor in box.iterfind("{*}Anchor"):
            edges = list(map(int, anchor.text.split(",")))
            for at in (2, 6):  # The top and bottom rows.
                edges[at] = max(0, edges[at] + removal.moved(row) - row)
            anchor.text = ", ".join(map(str, edges))


def _shift_charts(package: Package, formulas: Formulas) -> None:
    drawings = (drawing for sheet in package.sheets.values() for drawing in package.related(sheet, "drawing"))
    for chart in {chart for drawing in drawings for chart in package.related(drawing, "chart", "chartEx")}:
        for series in list(package.tree(chart).iter("{*}f")):
            before = series.text or ""
            series.text = formulas.shifted(before, None, repr(before[:40]))
            for saved in list(series.itersiblings("{*}numCache", "{*}strCache", "{*}multiLvlStrCache")):
                if series.text != before:
                    series.getparent().remove(saved)


def _shift_pivot_sources(package: Package, removal: RemovedRows) -> None:
    for cache in map(package.tree, package.related(package.main, "pivotCacheDefinition")):
        for source in cache.iter("{*}worksheetSource"):
            is_here = source.get("sheet", "").lower() == removal.title
            if is_here and source.get("ref"):
                source.set("ref", removal.shifted(source.get("ref")))
            if is_here or source.get("name"):
                cache.set("refreshOnLoad", "1")
