"""Files with each zip replaced by those in it."""

import re
import shutil
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import chardet

from paraphrase.errors import ParaphraseError
from paraphrase.io.exports.files import NamedFile, is_litter, new_path, shown_name
from paraphrase.messages import Message

MAX_FILES, MAX_UNPACKED_BYTES = 5_000, 4_000_000_000

_HAS_PASSWORD, _HAS_UTF8_NAME = 0x1, 0x800
_RUSSIAN_ENCODINGS, _WESTERN_ENCODINGS = ("utf-8", "cp866", "cp1251"), ("cp437", "cp850")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
# zipfile unpacks the other methods without a bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
# A course system's export may hold a pupil's own zip.
_DEEPEST = 2
_PARTS_OF_A_DOCUMENT = ("[Content_Types].xml", "mimetype")


class TooMuchToUnpack(ParaphraseError):
    pass


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


class ZipOpener:
    """Unpacks into `folder`. Sizes are those that a zip declares, which zipfile never reads past."""

    def __init__(
        self, folder: Path, most_files: int = MAX_FILES, most_bytes: int = MAX_UNPACKED_BYTES
    ) -> None:
        self._folder, self._most_files, self._most_bytes = folder, most_files, most_bytes
        self._count = self._bytes = 0

    def unpacked(self, files: Sequence[NamedFile]) -> Iterator[NamedFile]:
        """A zip becomes a folder of its name, unless it is the only one and holds most of the files."""
        files = [file for file in files if not is_litter(file.name)]
        self._admit(len(files), 0)
        beside = len(files) - 1 if sum(is_zip(file.path) for file in files) == 1 else None
        for file in files:
            yield from self._files(file, 0, beside)

    def _files(self, file: NamedFile, depth: int, beside: int | None = None) -> Iterator[NamedFile]:
        if file.fault or not is_zip(file.path):
            yield file
        elif depth == _DEEPEST:
            yield file._replace(fault=Message("is a zip inside two others; unpack it, and add the files"))
        else:
            try:
                archive = zipfile.ZipFile(file.path)
            except (*_DAMAGE, OSError):
                yield file._replace(fault=Message("is a damaged zip, or not a zip; download it again"))
                return
            with archive:
                yield from self._members(file, archive, depth, beside)

    def _members(
        self, file: NamedFile, archive: zipfile.ZipFile, depth: int, beside: int | None
    ) -> Iterator[NamedFile]:
        if any(part in archive.NameToInfo for part in _PARTS_OF_A_DOCUMENT):
            yield file
            return
        members = [(name, member) for name, member in _named(archive.infolist()) if not is_litter(name)]
        self._admit(max(len(members) - 1, 0), sum(member.file_size for _, member in members))
        if not members:
            yield file._replace(fault=Message("is a zip with no files"))
        is_bare = beside is not None and len(members) > beside
        seen = Counter[str]()
        for name, member in members:
            inner = name if is_bare else shown_name(f"{file.name[: -len('.zip')]}/{name}")
            path = new_path(self._folder, inner)
            seen[inner] += 1
            inner += f" ({seen[inner]})" * (seen[inner] > 1)
            found = NamedFile(inner, path, _extract(archive, member, path), file.zip or file.name)
            yield from self._files(found, depth + 1)

    def _admit(self, count: int, size: int) -> None:
        self._count, self._bytes = self._count + count, self._bytes + size
        if self._count > self._most_files:
            raise TooMuchToUnpack(
                Message(
                    "there may be at most {limit:,} files, those in zips included", limit=self._most_files
                )
            )
        if self._bytes > self._most_bytes:
            raise TooMuchToUnpack(
                Message("the zips may unpack to at most {limit:,} bytes", limit=self._most_bytes)
            )


def _named(members: list[zipfile.ZipInfo]) -> list[tuple[str, zipfile.ZipInfo]]:
    """Windows writes names in its DOS code page, and macOS in UTF-8. Neither says so."""
    files = [member for member in members if not member.filename.endswith(("/", "\\"))]
    unsaid = {one: one.orig_filename.encode("cp437") for one in files if not one.flag_bits & _HAS_UTF8_NAME}
    words = [word for name in unsaid.values() for word in _WORD.findall(name) if not word.isascii()]
    # An accented letter stands among plain ones. Without this, the «Б» of «9Б» would pass for one.
    encodings = _RUSSIAN_ENCODINGS + _WESTERN_ENCODINGS * any(min(word) < 0x80 for word in words)
    encoding = chardet.detect(
        b" ".join(words), include_encodings=encodings, no_match_encoding="cp866", compat_names=False
    )["encoding"]
    return [
        (
            shown_name(unsaid[one].decode(encoding or "cp866", "replace") if one in unsaid else one.filename),
            one,
        )
        for one in files
    ]


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> Message | None:
    """Returns why it could not."""
    if member.flag_bits & _HAS_PASSWORD:
        return Message("is in a zip with a password; unpack it, and add the files")
    if member.compress_type not in _METHODS:
        return Message("is packed in an unusual way; unpack the zip, and add the files")
    damaged = Message("is damaged in the zip; download that again")
    try:
        content = archive.open(member)
    except (*_DAMAGE, OSError):
        return damaged
    try:
        with content, path.open("wb") as stored:
            shutil.copyfileobj(content, stored)
    except _DAMAGE:
        return damaged
    return None
