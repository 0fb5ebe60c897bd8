"""Uploads with each zip replaced by the files in it."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import chardet

from paraphrase.server.http.faults import Refusal
from paraphrase.server.limits import Limits
from paraphrase.server.uploads.form import Files, too_many_files
from paraphrase.server.uploads.names import Upload, is_litter, new_path, shown_name

_HAS_PASSWORD, _HAS_UTF8_NAME = 0x1, 0x800
_NAME_ENCODINGS = ("utf-8", "cp866", "cp1251")
# zipfile unpacks the other methods without a bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
# A course system's export may hold a pupil's own zip.
_DEEPEST = 2
_PARTS_OF_A_DOCUMENT = ("[Content_Types].xml", "mimetype")
_UNPACK = "unpack it, and add the files"


def unpacked(files: Files, folder: Path, limits: Limits) -> Files:
    """A zip becomes a folder of its name, unless it is all that its field has."""
    opener = _Opener(folder, limits)
    return {
        field: [
            found
            for upload in uploads
            for found in opener.files(upload, field, 0, is_alone=len(uploads) == 1)
        ]
        for field, uploads in files.items()
    }


class _Opener:
    """Counts and sizes are those that a zip declares, which zipfile never reads past."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        self._folder, self._limits = folder, limits
        self._count = self._bytes = 0

    def files(self, upload: Upload, field: str, depth: int, is_alone: bool = False) -> Iterator[Upload]:
        if is_litter(upload.name):
            return
        self._admit(field, 0 if depth else 1, 0)
        if upload.fault or upload.path.suffix not in (".zip", ".rar", ".7z"):
            yield upload
        elif upload.path.suffix != ".zip":
            yield upload._replace(fault=f"is a rar or 7z archive; {_UNPACK}")
        elif depth == _DEEPEST:
            yield upload._replace(fault=f"is a zip inside two others; {_UNPACK}")
        else:
            try:
                archive = zipfile.ZipFile(upload.path)
            except (*_DAMAGE, OSError):
                yield upload._replace(fault="is a damaged zip, or not a zip; download it again")
                return
            with archive:
                yield from self._members(upload, archive, field, depth, is_alone)

    def _members(
        self, upload: Upload, archive: zipfile.ZipFile, field: str, depth: int, is_alone: bool
    ) -> Iterator[Upload]:
        if any(part in archive.NameToInfo for part in _PARTS_OF_A_DOCUMENT):
            yield upload
            return
        members = [(name, member) for name, member in _named(archive.infolist()) if not is_litter(name)]
        self._admit(field, max(len(members) - 1, 0), sum(member.file_size for _, member in members))
        if not members:
            yield upload._replace(fault="is a zip with no files")
        for name, member in members:
            inner = name if is_alone else shown_name(f"{upload.name[: -len('.zip')]}/{name}")
            path = new_path(self._folder, inner)
            found = Upload(inner, path, _extract(archive, member, path), upload.zip or upload.name)
            yield from self.files(found, field, depth + 1)

    def _admit(self, field: str, count: int, size: int) -> None:
        self._count, self._bytes = self._count + count, self._bytes + size
        if self._count > self._limits.files:
            raise too_many_files(self._limits.files, field)
        if self._bytes > self._limits.unpacked_bytes:
            raise Refusal(413, f"the zips may unpack to at most {self._limits.unpacked_bytes:,} bytes", field)


def _named(members: list[zipfile.ZipInfo]) -> list[tuple[str, zipfile.ZipInfo]]:
    """Russian Windows writes names in cp866, and macOS in UTF-8. Neither says so, and zipfile takes cp437."""
    files = [member for member in members if not member.filename.endswith(("/", "\\"))]
    unsaid = {one: one.orig_filename.encode("cp437") for one in files if not one.flag_bits & _HAS_UTF8_NAME}
    sample = b"\n".join(name for name in unsaid.values() if not name.isascii())
    encoding = chardet.detect(sample, include_encodings=_NAME_ENCODINGS, compat_names=False)["encoding"]
    return [
        (
            shown_name(unsaid[one].decode(encoding or "cp866", "replace") if one in unsaid else one.filename),
            one,
        )
        for one in files
    ]


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> str | None:
    """Returns why it could not."""
    if member.flag_bits & _HAS_PASSWORD:
        return f"is in a zip with a password; {_UNPACK}"
    if member.compress_type not in _METHODS:
        return "is packed in an unusual way; unpack the zip, and add the files"
    damaged = "is damaged in the zip; download that again"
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
