"""The user's own file without some of its rows. Its title, separator, encoding and formats stay."""

import gzip
from collections.abc import Collection
from itertools import pairwise
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from paraphrase.io.decoding import decode_lines, encoding_of
from paraphrase.io.tables.formats import open_source
from paraphrase.messages import Message
from paraphrase.server.http.faults import Refusal
from paraphrase.server.tables.uploaded import UploadedTable


def write_without(uploaded: UploadedTable, removed: Collection[int], output: Path) -> str:
    """`removed` are positions among the rows, from 0. Returns the name for the new file."""
    table, rows = uploaded.read()
    if any(row >= len(rows) for row in removed):
        raise Refusal(
            422, Message("the table's rows are counted from 0 to {last:,}", last=len(rows) - 1), "remove"
        )
    name, source = uploaded.upload.name.rpartition("/")[2], uploaded.upload.path
    with open_source(source, uploaded.options, 1) as opened:
        format = opened.format
    if format == "xml":  # Its records need not have lines of their own.
        table.write_back((row for at, row in enumerate(rows) if at not in removed), output, "tsv")
        return f"{name}.tsv"
    if format == "xlsx":
        _without_sheet_rows(source, uploaded.sheets()[1], {rows[row].line for row in removed}, output)
    else:
        spans = list(pairwise([*(row.line - 1 for row in rows), None]))
        _without_lines(source, uploaded.options.encoding, [slice(*spans[row]) for row in removed], output)
    return name


def _without_lines(source: Path, encoding: str | None, spans: list[slice], output: Path) -> None:
    with source.open("rb") as file:
        opener: Any = gzip.open if file.read(2) == b"\x1f\x8b" else open
    with opener(source, "rb") as file:
        encoding = encoding or encoding_of(file, "")
        lines = list(decode_lines(file, "", encoding))
    for span in spans:
        lines[span] = [""] * len(lines[span])
    with opener(output, "wb") as file:
        file.write("".join(lines).encode(encoding))


def _without_sheet_rows(source: Path, title: str | None, numbers: set[int], output: Path) -> None:
    """Formulas become their values, since a moved row would leave them pointing at other cells."""
    with source.open("rb") as file:
        book = load_workbook(file, data_only=True, keep_links=False)
    if numbers:
        _close_up(book[title], numbers)
    book.save(output)


def _close_up(sheet: Any, numbers: set[int]) -> None:
    """openpyxl's `delete_rows` moves the whole sheet for each row, and leaves heights and links behind."""
    first = min(numbers)
    for merged in [area for area in sheet.merged_cells.ranges if area.max_row >= first]:
        sheet.unmerge_cells(merged.coord)
    last = sheet.max_row
    places = dict(
        zip((row for row in range(1, last + 1) if row not in numbers), range(1, last + 1), strict=False)
    )
    heights = {places[row]: size.height for row, size in sheet.row_dimensions.items() if row in places}
    cells = [cell for (row, _), cell in sheet._cells.items() if row in places]
    sheet._cells.clear()
    for cell in cells:
        cell.row = places[cell.row]
        sheet._cells[cell.row, cell.column] = cell
        if cell.hyperlink:
            cell.hyperlink.ref = cell.coordinate
    sheet.row_dimensions.clear()
    for row, height in heights.items():
        sheet.row_dimensions[row].height = height
