"""The files that a scan reads, and the names that it gives them."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from paraphrase.errors import ParaphraseError, warn
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.reading import document_paths, read_document
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.search.store.database import FILE_NAME, is_part_of_collection

# Files, folders of them, and documents that are already read.
Inputs = str | Path | Document | Iterable[str | Path | Document]
Input = Path | Document

_OPENING = 4096
_OWN_REPORT = re.compile(
    rb"\s*<!DOCTYPE html>.{0,200}Content-Security-Policy.{0,300}<title>(?:Matched text|%b)</title>"
    % "Совпадения".encode(),
    re.DOTALL,
)
_OWN_TABLE = re.compile(
    rb"(?:\xef\xbb\xbf)?document([\t,])(?:start\1end\1source\1source_start\1|source\1share\r?\n)"
    rb'|\{"document": "[^\n]*, "(?:source_start|share)": '
)
_OWN_SHEET = re.compile(rb">document<[^\0]{0,400}>(?:source_start|share)<")


def listed(inputs: Inputs) -> dict[Input, Input]:
    """Files by their real paths, so that one given under two names never matches itself."""
    given = [inputs] if isinstance(inputs, str | os.PathLike | Document) else list(inputs)
    found: dict[Input, Input] = {item: item for item in given if isinstance(item, Document)}
    for path in document_paths(item for item in given if not isinstance(item, Document)):
        if is_part_of_collection(path):
            if path.name == FILE_NAME:
                warn(f"{name_of(path.parent)} is a collection, and is left out unless --sources names it")
        elif is_earlier_result(path):
            warn(f"{name_of(path)} is the result of an earlier scan, and is left out")
        else:
            found[path.resolve()] = path
    return found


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


def name_of(path: Path) -> str:
    r"""The path as text that can be written anywhere: bytes that are not UTF-8 become escapes.

    >>> name_of(Path("\udcff.txt"))
    '\\xff.txt'
    """
    return str(path).encode(errors="surrogateescape").decode(errors="backslashreplace")


def prepared(item: Input) -> PreparedFile:
    if isinstance(item, Document):
        return PreparedFile(item.checked())
    return PreparedFile(replace(read_document(item), name=name_of(item)))


def name_and_cause(item: Input, error: ParaphraseError) -> tuple[str, str]:
    """For an input that could not be read: the error, parted from the name that it opens with."""
    name, written = (item.name, item.name) if isinstance(item, Document) else (name_of(item), str(item))
    return name, str(error).removeprefix(written).removeprefix(name).lstrip(":, ")
