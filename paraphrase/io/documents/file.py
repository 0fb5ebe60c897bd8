"""What every document reader takes: a file on disk, or one inside another."""

import io
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Self

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.messages import Message, joined

MAX_FILE_BYTES = 500_000_000  # For the formats that hold pictures.
MAX_TEXT_BYTES = 50_000_000  # For the others, and for the markup inside a file.

ZIP = "zip\0"
_OPENING_BYTES = 4096


@dataclass
class Spent:
    """A file and all the files inside it share their limits."""

    text_bytes: int = 0
    pixels: int = 0
    recognitions: int = 0


@dataclass
class File:
    """`name` is the one for messages, so an inner file bears its outer one's."""

    name: str
    suffix: str
    content: Path | bytes
    spent: Spent = field(default_factory=Spent)

    @property
    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)

    def open(self) -> IO[bytes]:
        return self.content.open("rb") if isinstance(self.content, Path) else io.BytesIO(self.content)

    def read(self) -> bytes:
        return self.content.read_bytes() if isinstance(self.content, Path) else self.content

    @cached_property
    def opening(self) -> str:
        """The first bytes as Latin-1. For a zip archive: `ZIP`, its media type, and its parts, one a line."""
        with self.open() as stream:
            opening = stream.read(_OPENING_BYTES)
            if opening.startswith(b"PK\3\4"):
                with suppress(zipfile.BadZipFile), zipfile.ZipFile(stream) as archive:
                    parts = archive.namelist()
                    media_type = archive.open("mimetype").read(100) if "mimetype" in parts else b""
                    return "\n".join([ZIP + media_type.decode("latin-1"), *parts])
        return opening.removeprefix(b"\xef\xbb\xbf").decode("latin-1")

    def opens_with(self, pattern: str) -> bool:
        return re.match(pattern, self.opening) is not None

    def inner(self, suffix: str, content: bytes) -> Self:
        return type(self)(self.name, suffix, content, self.spent)

    def count_text(self, size: int) -> None:
        self.spent.text_bytes += size
        if self.spent.text_bytes > MAX_TEXT_BYTES:
            cause = Message(
                "its text unpacks to over {limit:,} bytes; split it into several files", limit=MAX_TEXT_BYTES
            )
            raise file_error(self.name, cause)


def damaged(name: str, *details: Message) -> ParaphraseError:
    advice = Message("open it and save it again, or ask for a new copy")
    return file_error(name, joined([Message("damaged, or not of its format"), *details, advice]))


def locked(name: str) -> ParaphraseError:
    return file_error(name, Message("needs a password; save a copy without one"))
