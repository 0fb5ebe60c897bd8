"""From bytes to text, and the guard on archives."""

import codecs
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from paraphrase.errors import file_error, warn
from paraphrase.io.limits import MAX_ROW_CHARACTERS, MAX_UNPACKED_BYTES

_SAMPLE_BYTES = 50_000
_LOOKAHEAD_BYTES = 16_000_000
_AMPLE_LETTERS = 40
_ASCII = bytes(range(128))


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A whole document, with its line ends as they are and no byte-order mark."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise file_error(path, error.strerror or str(error)) from None
    return "".join(_decoded(iter([data]), str(path), encoding))


def decode_lines(chunks: Iterator[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """Lines with their ends. Only CR and LF end a line: the other Unicode breaks occur inside texts."""
    rest, count = "", 0
    for text in _decoded(chunks, name, encoding):
        lines = io.StringIO(rest + text, newline="").readlines()
        if lines and len(lines[0]) > MAX_ROW_CHARACTERS:  # A chunk is shorter, so only the first can be.
            raise file_error(name, f"a row may have at most {MAX_ROW_CHARACTERS:,} characters", count + 1)
        rest = lines.pop() if lines else ""
        count += len(lines)
        yield from lines
    if rest:
        yield rest


def check_unpacked_size(
    archive: str | Path | IO[bytes], name: str | None = None, limit: int = MAX_UNPACKED_BYTES
) -> None:
    """Refuse a zip archive (xlsx, docx) that is damaged or unpacks to over `limit` bytes.

    The sizes that the archive declares are enough: `zipfile` never reads past them.
    """
    try:
        with zipfile.ZipFile(archive) as opened:
            size = sum(member.file_size for member in opened.infolist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise file_error(name or str(archive), f"cannot be opened as a zip archive: {error}") from None
    if size > limit:
        raise file_error(name or str(archive), f"unpacks to {size:,} bytes; the limit is {limit:,}")


def _decoded(chunks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[str]:
    line, at_start = 1, True
    if encoding is None:
        # ASCII says nothing of the encoding, so the choice waits for the first chunk that does.
        for chunk in chunks:
            if not chunk.isascii() or b"\0" in chunk:
                held, sample = _look_ahead(chunk, chunks)
                encoding, chunks = _detect(sample, name), chain(held, chunks)
                break
            line, at_start = line + chunk.count(b"\n"), False
            yield chunk.decode("ascii")
        else:
            return
    try:
        "".encode(encoding)  # Unlike the next line, this refuses codecs that are not for text.
        decoder = codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise file_error(name, f"expected an --encoding such as cp1251, found {encoding!r}") from None
    for chunk in chain(chunks, [b""]):
        try:
            text = decoder.decode(chunk, final=not chunk)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].count(b"\n")
            cause = f"not valid {encoding}: the file is damaged, mixes encodings, or needs another --encoding"
            raise file_error(name, cause, line) from None
        yield text.removeprefix("\ufeff") if at_start else text
        line, at_start = line + text.count("\n"), False


def _look_ahead(first: bytes, chunks: Iterator[bytes]) -> tuple[list[bytes], bytes]:
    """The chunks that were read, and a sample of them that is rich in bytes beyond ASCII."""
    if b"\0" in first[:_SAMPLE_BYTES] or first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return [first], first[:_SAMPLE_BYTES]
    held, size, evidence = [], 0, 0
    for chunk in chain([first], chunks):
        held.append(chunk)
        size, evidence = size + len(chunk), evidence + len(chunk.translate(None, _ASCII))
        if size > _LOOKAHEAD_BYTES or evidence > _SAMPLE_BYTES:
            break
    sample = bytearray()
    for passage in re.finditer(rb"[\x80-\xff](?:[ -~]{0,30}[\x80-\xff]){0,999}[ -~]{0,30}", b"".join(held)):
        start = passage.start()
        sample += passage.string[max(start - 8, 0) : start].rpartition(b" ")[2] + passage[0] + b"\n"
        if len(sample) > _SAMPLE_BYTES:
            break
    return held, bytes(sample)


def _detect(sample: bytes, name: str) -> str:
    # UTF-8 with a few bad bytes must stop at them. Any single-byte encoding would accept it, as nonsense.
    as_utf8 = sample.decode("utf-8", "replace")
    beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    damaged = as_utf8.count("\ufffd") - sample.count("\ufffd".encode())
    if 2 * damaged <= beyond_ascii and 100 * sample.count(0) <= len(sample):
        return "utf-8"

    import chardet

    # A few letters cannot tell rare encodings from common ones, and Cyrillic letters come in runs.
    letters = len(re.findall(rb"[\xa0-\xaf\xc0-\xff]", sample))
    candidates = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
    if re.search(rb"[\xa0-\xaf\xc0-\xff]{2}", sample):
        candidates += (
            ["cp1251", "koi8-r", "cp866", "mac-cyrillic"] if letters > _AMPLE_LETTERS else ["cp1251"]
        )
    encoding = chardet.detect(sample, include_encodings=candidates, compat_names=False)["encoding"]
    if encoding is None:
        raise file_error(name, "expected text, found binary data; if it is text, give its --encoding")
    if 0 < letters <= _AMPLE_LETTERS and not encoding.startswith("utf"):
        warn(f"{name}: read as {encoding}, but too few letters show the encoding to be sure; check the texts")
    return encoding
