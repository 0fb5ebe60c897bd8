"""The files that a scan reads, and the names that it gives them."""

import filecmp
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from paraphrase.errors import ParaphraseError, about_file, collected_warnings, file_error, warn
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.reading import document_paths, read_document
from paraphrase.io.exports.files import NamedFile
from paraphrase.io.exports.zips import TooMuchToUnpack, ZipOpener, is_zip
from paraphrase.messages import Message
from paraphrase.progress import progress_bar
from paraphrase.search.reuse.reading.earlier_results import is_earlier_result
from paraphrase.search.store.database import FILE_NAME, is_part_of_collection


class Unread(NamedTuple):
    name: str
    cause: str


Read = Document | Unread
Input = str | Path | Read
# Files, folders and zips of them, and documents that are already read.
Inputs = Input | Iterable[Input]

_EARLIER_RESULT = Message("is the result of an earlier scan, and is left out")


class InputReader:
    """Reads a file once, under the first of its names, so that one given twice never matches itself."""

    def __init__(self) -> None:
        self._read: dict[Path, list[Read]] = {}

    def read(self, inputs: Inputs) -> list[Read]:
        """A file that cannot be read gets a warning, and the rest go on."""
        given = [inputs] if isinstance(inputs, str | os.PathLike | Read) else list(inputs)
        found = [item for item in given if isinstance(item, Read)]
        paths = document_paths(item for item in given if not isinstance(item, Read))
        listed = {path.resolve() for path in paths}
        for path in progress_bar("reading", paths, unit="files"):
            if (real := path.resolve()) not in self._read:
                self._read[real] = list(_read_path(path, listed))
                for unread in (one for one in self._read[real] if isinstance(one, Unread)):
                    warn_of(unread)
            found += self._read[real]
        return list(dict.fromkeys(found))


def read_named(file: NamedFile) -> Read:
    """Its warnings bear its name, and not its path."""
    if file.fault or is_earlier_result(file.path):
        return Unread(file.name, file.fault or _EARLIER_RESULT)
    try:
        with collected_warnings() as messages:
            document = read_document(file.path)
    except ParaphraseError as error:
        return Unread(file.name, error.cause)
    for message in messages:
        warn(about_file(file.name, ParaphraseError(message).cause))
    return replace(document, name=file.name)


def warn_of(unread: Unread) -> None:
    warn(about_file(unread.name, Message("{cause}; the file is left out", cause=unread.cause)))


def name_of(path: Path) -> str:
    r"""The path as text that can be written anywhere: bytes that are not UTF-8 become escapes.

    >>> name_of(Path("\udcff.txt"))
    '\\xff.txt'
    """
    return str(path).encode(errors="surrogateescape").decode(errors="backslashreplace")


def _read_path(path: Path, listed: set[Path]) -> Iterator[Read]:
    if is_part_of_collection(path):
        if path.name == FILE_NAME:
            cause = Message(
                "is a collection, and is left out unless it is named as a source", setting="sources"
            )
            warn(about_file(name_of(path.parent), cause))
    elif is_earlier_result(path):
        warn(about_file(name_of(path), _EARLIER_RESULT))
    elif is_zip(path):
        yield from _read_zip(path, listed)
    else:
        yield read_named(NamedFile(name_of(path), path))


def _read_zip(path: Path, listed: set[Path]) -> Iterator[Read]:
    """A file that was also unpacked beside its zip is read there, and not here."""
    name = name_of(path)
    with TemporaryDirectory() as folder:
        try:
            for file in ZipOpener(Path(folder)).unpacked([NamedFile(name, path)]):
                twins = {
                    (place / file.name).resolve() for place in (path.parent, path.with_suffix(""))
                } & listed
                if file.path == path:
                    yield read_named(file)
                elif file.fault or not any(filecmp.cmp(twin, file.path, shallow=False) for twin in twins):
                    yield read_named(file._replace(name=str(Path(name, file.name))))
        except TooMuchToUnpack as error:
            raise file_error(name, error.message) from None
