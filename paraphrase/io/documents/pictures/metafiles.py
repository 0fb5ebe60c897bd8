"""EMF and WMF drawings. Office shows a pasted table or document as one, with its text kept as text."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from paraphrase.io.documents.vocabulary import in_its_alphabet

_EMF_TEXT, _EMF_BITMAP, _GLYPH_NUMBERS = 84, 81, 0x10
_WMF_TEXT, _WMF_PLAIN_TEXT, _HAS_RECTANGLE = 0x0A32, 0x0521, 6
_WMF_BITMAP_STARTS = {0x0F43: 28, 0x0B41: 26}
_PLACEABLE = b"\xd7\xcd\xc6\x9a"
_MOST_RECORDS = 200_000


class _Run(NamedTuple):
    text: str
    x: int
    y: int
    width: int


def is_metafile(data: bytes) -> bool:
    return data[40:44] == b" EMF" or data.startswith((_PLACEABLE, b"\1\0\x09\0"))


def text_and_bitmap(data: bytes) -> tuple[str, bytes]:
    """The text in the order of drawing, and the largest bitmap as a DIB."""
    pieces, bitmap, last = [], b"", None
    for found in _emf(data) if data[40:44] == b" EMF" else _wmf(data):
        if isinstance(found, bytes):
            bitmap = max(bitmap, found, key=len)
        elif found.text:
            gap = 0 if last is None else abs(found.x - last.x - last.width)
            is_touching = last is not None and last.y == found.y and 4 * gap * len(last.text) < last.width
            pieces += [" " * (not is_touching), found.text]
            last = found
    return in_its_alphabet("".join(pieces)), bitmap


def _records(data: bytes, start: int, size_at: int, unit: int) -> Iterator[bytes]:
    for _ in range(_MOST_RECORDS):
        size = unit * int.from_bytes(data[start + size_at : start + size_at + 4], "little")
        if size < 6:
            return
        yield data[start : (start := start + size)]


def _emf(data: bytes) -> Iterator[_Run | bytes]:
    for record in _records(data, 0, 4, 1):
        (kind,) = struct.unpack_from("<I", record)
        if kind == _EMF_TEXT:
            x, y, length, start, options, steps = struct.unpack_from("<2i3I16xI", record, 36)
            if not options & _GLYPH_NUMBERS:
                width = sum(struct.unpack_from(f"<{length}i", record, steps)) if steps else 0
                yield _Run(record[start : start + 2 * length].decode("utf-16-le", "replace"), x, y, width)
        elif kind == _EMF_BITMAP:
            header, header_size, pixels, size = struct.unpack_from("<4I", record, 48)
            yield record[header : header + header_size] + record[pixels : pixels + size]


def _wmf(data: bytes) -> Iterator[_Run | bytes]:
    for record in _records(data, 40 if data.startswith(_PLACEABLE) else 18, 0, 2):
        (kind,) = struct.unpack_from("<H", record, 4)
        if kind == _WMF_TEXT:
            y, x, length, options = struct.unpack_from("<2h2H", record, 6)
            rest = record[22 if options & _HAS_RECTANGLE else 14 :]
            steps = rest[length + length % 2 :][: 2 * length]
            width = sum(step for (step,) in struct.iter_unpack("<h", steps))
            yield _Run(rest[:length].decode("cp1252", "replace"), x, y, width)
        elif kind == _WMF_PLAIN_TEXT:
            (length,) = struct.unpack_from("<H", record, 6)
            yield _Run(record[8 : 8 + length].decode("cp1252", "replace"), 0, 0, 0)
        elif kind in _WMF_BITMAP_STARTS:
            yield record[_WMF_BITMAP_STARTS[kind] :]
