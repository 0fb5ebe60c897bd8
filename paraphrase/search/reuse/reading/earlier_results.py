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
    rb'|\{"document": "[^\n]*, "(?:source_start|share)": |\{"writer": "[^\n]*, "borrowed": '
)
_OWN_SHEET = re.compile(rb">document<[^\0]{0,400}>(?:source_start|share)<|>writer<[^\0]{0,400}>borrowed<")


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
            return bool(_OWN_REPORT.match(opening) or _OWN_TABLE.match(opening))
    return False
