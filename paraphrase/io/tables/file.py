"""A table's bytes, which are read more than once: for the encoding, for the rows, and for an edit."""

import gzip
import io
import os
import shutil
import sys
import tempfile
import weakref
import zlib
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from paraphrase.errors import file_error
from paraphrase.io.decoding import decode_lines, encoding_of
from paraphrase.io.limits import MAX_GZIP_RATIO, MAX_ROW_CHARACTERS
from paraphrase.messages import Message

_GZIP = b"\x1f\x8b"


class TableFile:
    """The path "-" is standard input. Messages call the file `name`; `opening` is its first bytes."""

    def __init__(self, path: str | Path, encoding: str | None, name: str | None = None) -> None:
        self.name = name or ("standard input" if str(path) == "-" else str(path))
        self._path, self._given_encoding = Path(path), encoding
        self._copy: IO[bytes] | None = None
        try:
            with ExitStack() as stack:
                stream = sys.stdin.buffer if str(path) == "-" else stack.enter_context(self._path.open("rb"))
                if str(path) == "-" or not stream.seekable():
                    self._copy = tempfile.TemporaryFile()  # noqa: SIM115
                    weakref.finalize(self, self._copy.close)
                    shutil.copyfileobj(stream, self._copy)
                    stream = self._copy
                stream.seek(0)
                self.opening, self._state = stream.read(4), os.fstat(stream.fileno())
        except OSError as error:
            raise file_error(self.name, error.strerror or str(error)) from None
        self.is_packed = self.opening.startswith(_GZIP)

    def is_at(self, path: Path | None) -> bool:
        """Whether the path leads to this file, however it is spelled."""
        if path is None or str(path) == "-" or not path.exists():
            return False
        return os.path.samestat(path.stat(), self._state)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The contents from their start, unpacked. A pipe's copy serves one reader at a time."""
        with ExitStack() as stack:
            stream = self._copy or stack.enter_context(self._path.open("rb"))
            now = os.fstat(stream.fileno())
            if (now.st_size, now.st_mtime_ns) != (self._state.st_size, self._state.st_mtime_ns):
                raise file_error(self.name, Message("was changed during the work; start again"))
            stream.seek(0)
            if self.is_packed:
                stream = stack.enter_context(io.BufferedReader(_Unpacked(stream, self.name)))
            yield stream

    @cached_property
    def encoding(self) -> str:
        with self.open() as stream:
            return self._given_encoding or encoding_of(stream, self.name)

    def lines(self, longest: int = MAX_ROW_CHARACTERS) -> Generator[str]:
        encoding = self.encoding
        with self.open() as stream:
            yield from decode_lines(stream, self.name, encoding, longest)


class _Unpacked(io.RawIOBase):
    """A gzip archive's contents, with a limit on their size and errors that name the file."""

    def __init__(self, packed: IO[bytes], name: str) -> None:
        self._packed, self._name = packed, name
        self._archive = gzip.GzipFile(fileobj=packed, mode="rb")

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._archive.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._archive.readinto(buffer)
        except (OSError, EOFError, zlib.error):
            raise file_error(self._name, Message("is a damaged gzip archive; get another copy")) from None
        if self.tell() > MAX_GZIP_RATIO * max(self._packed.tell(), 20_000):
            raise file_error(
                self._name,
                Message("unpacks to over {ratio} times its size; unpack it first", ratio=MAX_GZIP_RATIO),
            )
        return count
