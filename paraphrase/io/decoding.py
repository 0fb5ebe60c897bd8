"""From bytes to text: chardet names the encoding, and the standard text wrapper reads it."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import IO

from paraphrase.errors import about_file, file_error, warn
from paraphrase.io.limits import MAX_ROW_CHARACTERS
from paraphrase.messages import Message

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = ("cp1251", "cp1252")
_RARE = ("koi8-r", "cp866", "mac-cyrillic", "iso8859-5")
_SAMPLE_BYTES = 50_000
_CONFIDENT = 0.2

BINARY = Message(
    "expected text, found binary data; save a document as docx or PDF, and a table as xlsx",
    setting="encoding",
)

# The wrapper decodes ahead of the line that it returns, so a bad byte is marked and reported with its line.
_BAD_BYTE = "\udc80"
codecs.register_error("mark-bad-byte", lambda error: (_BAD_BYTE, error.end))


def decode_lines(
    stream: IO[bytes], name: str, encoding: str | None = None, longest: int = MAX_ROW_CHARACTERS
) -> Iterator[str]:
    """The lines of a seekable stream, with their ends as they are and no byte-order mark."""
    encoding = encoding or encoding_of(stream, name)
    stream.seek(0)
    try:
        text = io.TextIOWrapper(stream, encoding, "mark-bad-byte", newline="")
    except (LookupError, ValueError):
        unknown = Message("expected an encoding such as cp1251, found {name}", "encoding", name=encoding)
        raise file_error(name, unknown) from None
    try:
        for number, line in enumerate(iter(partial(text.readline, longest + 1), ""), 1):
            if _BAD_BYTE in line:
                raise file_error(name, _misfit(encoding), number)
            if len(line) > longest:
                cause = Message("a line may have at most {limit:,} characters", limit=longest)
                raise file_error(name, cause, number)
            yield line.removeprefix("\ufeff") if number == 1 else line
    except UnicodeError:  # "utf-16" without a byte-order mark.
        raise file_error(name, _misfit(encoding), 1) from None
    finally:
        if not stream.closed:
            text.detach()  # The stream is the caller's to close.


def decode(data: bytes, name: str) -> str:
    return "".join(decode_lines(io.BytesIO(data), name, longest=len(data)))


def encoding_of(stream: IO[bytes], name: str) -> str:
    """chardet's guess. An unsure one gets a warning if it is a common encoding, and is refused if not."""
    import chardet

    sample = _sample(stream)
    guess = chardet.detect(sample, include_encodings=_UNICODE + _WINDOWS + _RARE, compat_names=False)
    if (encoding := guess["encoding"]) is None:
        raise file_error(name, BINARY)
    if guess["confidence"] < _CONFIDENT and not sample.isascii():
        if encoding not in _WINDOWS:  # Damaged UTF-8 gets such a guess too.
            raise file_error(name, _misfit("utf-8"), _line_of_damage(stream))
        doubt = Message(
            "read as {encoding}, but too few letters show the encoding; check the texts", encoding=encoding
        )
        warn(about_file(name, doubt))
    return encoding


def _misfit(encoding: str) -> Message:
    return Message(
        "not valid {encoding}: the file is damaged or in another encoding; save it again as UTF-8",
        setting="encoding",
        encoding=encoding,
    )


def _line_of_damage(stream: IO[bytes]) -> int | None:
    stream.seek(0)
    lines = (line.decode(errors="mark-bad-byte") for line in stream)
    return next((number for number, line in enumerate(lines, 1) if _BAD_BYTE in line), None)


def _sample(stream: IO[bytes]) -> bytes:
    """The first lines that are not plain ASCII, however far into the file they lie."""
    stream.seek(0)
    sample = bytearray()
    while len(sample) < _SAMPLE_BYTES and (line := stream.readline(_SAMPLE_BYTES)):
        if not line.isascii() or b"\0" in line:
            sample += line
    return bytes(sample).replace(b"\r", b"\n")  # chardet takes a bare CR as a sign of a Macintosh encoding.
