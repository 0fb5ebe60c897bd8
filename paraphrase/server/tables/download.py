"""The user's own file with fewer rows or more columns. Each function returns the name for the new file."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from paraphrase.io.tables.editing.rewriting import copy_with, copy_without, write_extended, write_kept
from paraphrase.messages import Language, Message
from paraphrase.server.http.faults import Refusal
from paraphrase.server.tables.uploaded import UploadedTable


def write_without(
    uploaded: UploadedTable, removed: Collection[int], output: Path, language: Language = "en"
) -> str:
    """`removed` are positions among the rows, from 0."""
    (table, rows), removed = uploaded.read(), set(removed)
    if any(position >= len(rows) for position in removed):
        raise Refusal(
            422, Message("the table's rows are counted from 0 to {last:,}", last=len(rows) - 1), "remove"
        )
    if table.format == "xml":
        write_kept(table, rows, [row for at, row in enumerate(rows) if at not in removed], output, "tsv")
        return f"{_name(uploaded)}.tsv"
    with output.open("wb") as stream:
        copy_without(table, [rows[at] for at in sorted(removed)], stream, language)
    return _name(uploaded)


def write_with(
    uploaded: UploadedTable, names: Sequence[str], cells: Sequence[Sequence[Any]], output: Path
) -> str:
    """`cells` has those of the new columns for each row."""
    table, rows = uploaded.read()
    extended = zip(rows, cells, strict=True)
    if table.format in ("xml", "lines"):
        write_extended(table, names, [extended], output, "tsv")
        return f"{_name(uploaded)}.tsv"
    with output.open("wb") as stream:
        copy_with(table, names, extended, stream)
    return _name(uploaded)


def _name(uploaded: UploadedTable) -> str:
    return uploaded.upload.name.rpartition("/")[2]
