"""Choosing between an edited copy of the input and a new table. The input is replaced only by the first."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, Any

from paraphrase.errors import about_file, file_error, warn
from paraphrase.io.tables.cells import Row
from paraphrase.io.tables.editing import text_formats
from paraphrase.io.tables.options import FORMATS
from paraphrase.io.tables.output import (
    distinct_keys,
    format_of,
    open_output,
    open_table_output,
    plain,
    table_writer,
)
from paraphrase.io.tables.parquet import copy_parquet, gathered
from paraphrase.io.tables.table import Table
from paraphrase.io.tables.workbook.package import Package, Unsound
from paraphrase.messages import Language, Message, say

# Each row, with its cells of the new columns.
Extended = Iterable[tuple[Row, Sequence[Any]]]

# These hold more than their cells' text, so even a new file starts as a copy.
_RICH_FORMATS = ("xlsx", "parquet", "json", "jsonl")


def write_kept(
    table: Table, rows: Sequence[Row], kept: Sequence[Row], output: Path | None, format: str | None
) -> None:
    """Write those of the table's `rows` that are `kept`."""
    is_in_place = _is_edited_in_place(table, output, format)
    format = format or format_of(output) or _own_format(table)
    # Excel does not open a copy of a template, or of a workbook with macros, under the name of an xlsx.
    is_copied = format in _RICH_FORMATS and not table.name.lower().endswith((".xlsm", ".xltx", ".xltm"))
    if is_in_place or (format == table.format and is_copied):
        numbers = {row.number for row in kept}
        removed = [row for row in rows if row.number not in numbers]
        try:
            with open_table_output(output, table.format) as stream:
                if is_in_place:
                    copy_without(table, removed, stream)
                else:
                    _remove(table, removed, stream, is_utf8=True)
            return
        except Unsound as obstacle:
            if is_in_place:
                raise
            outcome = Message(
                "only the values of the table are written, because {obstacle}", obstacle=obstacle.cause
            )
            warn(about_file(table.name, outcome))
    if format == "lines":
        with open_output(output) as stream:
            stream.writelines(f"{row.cells[0]}\n".encode() for row in kept)
        return
    table.warn_of_unsaved_formulas(in_texts=False)
    with table_writer(table.column_names, output, format, with_header=table.titles is not None) as writer:
        if format in ("tsv", "csv", "xlsx"):
            writer.write(row.cells for row in table.header_rows[1:])
        writer.write(row.cells for row in kept)


def write_extended(
    table: Table, names: Sequence[str], chunks: Iterable[Extended], output: Path | None, format: str | None
) -> None:
    """Write every row with new columns. A pipe gets each chunk of rows as soon as it is worked out."""
    is_in_place = _is_edited_in_place(table, output, format)
    format = format or format_of(output)
    if (is_in_place and table.format != "lines") or format == table.format == "parquet":
        with open_table_output(output, table.format) as stream:
            copy_with(table, names, chain.from_iterable(chunks), stream)
    else:
        table.warn_of_unsaved_formulas(in_texts=False)
        with table_writer([*table.column_names, *names], output, format) as writer:
            for rows in chunks:
                writer.write([*row.cells, *cells] for row, cells in rows)


def _own_format(table: Table) -> str:
    """For an output that names none, which may be a terminal."""
    return "tsv" if table.format in ("xlsx", "parquet", "xml") else table.format


def _is_edited_in_place(table: Table, output: Path | None, format: str | None) -> bool:
    if output is None or not table.source.file.is_at(output):
        return False
    if format in (None, table.format) and table.format in (*FORMATS, "lines"):
        return True
    if table.format in ("tsv", "csv", "lines") and not table.has_title and len(table.header_rows) < 2:
        return False  # It holds nothing but cells of text, which any format keeps.
    raise file_error(output, Message("is the input, and would lose all but its cells; choose a new file"))


def copy_without(table: Table, removed: Sequence[Row], stream: IO[bytes], language: Language = "en") -> None:
    """Where a workbook would be damaged by that, the rows are marked in a new column instead."""
    try:
        _remove(table, removed, stream)
    except Unsound as obstacle:
        title = say(Message("duplicate row"), language)
        copy_with(table, [title], ((row, [1]) for row in removed), stream)
        outcome = Message(
            "no row is removed, because {obstacle}; the duplicates are marked in the new column '{title}'",
            obstacle=obstacle.cause,
            title=title,
        )
        warn(about_file(table.name, outcome))


def _remove(table: Table, removed: Sequence[Row], stream: IO[bytes], is_utf8: bool = False) -> None:
    if table.format not in ("xlsx", "parquet"):
        text_formats.write(table.source.file, text_formats.without(table, removed), stream, is_utf8)
        return
    numbers = {row.number for row in removed}
    with table.source.file.open() as source:
        if table.sheet is None:
            copy_parquet(source, stream, removed=numbers)
        else:
            from paraphrase.io.tables.workbook.removing import remove_rows

            package = Package(source, table.name)
            remove_rows(package, table.sheet, numbers, [at + 1 for at in table.text_columns])
            package.save(stream)


def copy_with(table: Table, names: Sequence[str], rows: Extended, stream: IO[bytes]) -> None:
    """`rows` are in the file's order. Only a workbook may be given some of them."""
    rows = ((row, list(map(plain, cells))) for row, cells in rows)
    keys = distinct_keys([*table.column_names, *names])[len(table.column_names) :]
    if table.sheet is not None:
        from paraphrase.io.tables.workbook.adding import add_columns

        header = table.header_rows[0].number if table.header_rows else None
        with table.source.file.open() as source:
            package = Package(source, table.name)
            add_columns(package, table.sheet, header, names, ((row.number, cells) for row, cells in rows))
            package.save(stream)
    elif table.format == "parquet":
        added = gathered(keys, (cells for _, cells in rows))
        with table.source.file.open() as source:
            copy_parquet(source, stream, added=added)
    else:
        titles = names if table.source.keys is None else keys
        text_formats.write(table.source.file, text_formats.extended(table, titles, rows), stream)
