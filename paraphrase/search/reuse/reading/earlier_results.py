"""Telling what an earlier scan wrote from the essays beside it."""

import re
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

_OPENING = 4096
_OWN_REPORT = re.compile(
    rb"\s*<!DOCTYPE html>.{0,200}Content-Security-Policy.{0,300}<title>(?:Matched text|%b)(?:</title>|: )"
    % "Совпадения".encode(),
    re.DOTALL,
)
_OWN_TABLE = re.compile(
    rb"(?:\xef\xbb\xbf)?document([\t,])(?:start\1end\1source\1source_start\1|source\1share\r?\n)"
    rb"|(?:\xef\xbb\xbf)?writer([\t,])own\2borrowed\2"
    rb'|(?:\[\s*)?\{"(?:document|writer)": "[^\n]*, "(?:source_start|share|borrowed)": '
)
_OWN_SHEET = re.compile(rb">document<[^\0]{0,400}>(?:source_start|share)<|>writer<[^\0]{0,400}>borrowed<")
_OWN_COLUMNS = re.compile(rb"document.{0,400}(?:source_start|share)|writer.{0,400}borrowed", re.DOTALL)


def is_earlier_result(path: Path) -> bool:
    """Whether the file is a report or a table that `scan` wrote."""
    with suppress(OSError, BadZipFile):
        if path.is_file() and path.suffix.lower() == ".xlsx":
            with ZipFile(path) as book:
                parts = {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}.intersection(book.namelist())
                return any(_OWN_SHEET.search(book.open(part).read(_OPENING)) for part in parts)
        if path.is_file():
            with path.open("rb") as file:
                opening = file.read(_OPENING)
                if opening.startswith(b"PAR1"):  # Parquet names its columns at its end.
                    file.seek(max(path.stat().st_size - _OPENING, 0))
                    return bool(_OWN_COLUMNS.search(file.read()))
            return bool(_OWN_REPORT.match(opening) or _OWN_TABLE.match(opening))
    return False
