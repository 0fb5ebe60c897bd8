"""A PDF as one text: its pages in order, recognised where they must be, with divided words joined."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paraphrase.errors import ParaphraseError, about_file, file_error, warn
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.file import File
from paraphrase.io.documents.pdf.layout import PAGE_NUMBER, Row, pieces_of, reading_order
from paraphrase.io.documents.pdf.page import Fragment, Page
from paraphrase.io.documents.pictures.ocr import has_tesseract
from paraphrase.io.documents.visibility import Concealed
from paraphrase.io.documents.vocabulary import is_compound, is_garbled, known_share, likeliest, words_of
from paraphrase.messages import Message

MAX_PDF_MEMORY = 1_500_000_000
MAX_OCR_PAGES = 200

_DIVIDED_WORD = re.compile(r"(?<!\w)(\w+)([-‐\xad])\n(\w+)(\S*)[ \n]?")
_SPELLING = re.compile(r"\w+(?:-\w+)?")
_CP1251_AS_LATIN = str.maketrans(
    {byte: bytes([byte]).decode("cp1251") for byte in (0xA8, 0xB8, *range(0xC0, 0x100))}
)
# With less than this to show for each unread page, a low share would say nothing.
_FEWEST_WORDS_AN_UNREAD_PAGE = 50


def read_pdf(file: File) -> Document:
    path = Path(file.name)
    pages = [Page([Fragment(*one) for one in found], is_scan) for found, is_scan in _ask_worker(path)]
    concealed = Concealed()
    for fragment in (one for page in pages for one in page.fragments if not one.text.strip()):
        concealed.removed_from(fragment.pieces)
    bodies, asides = reading_order([[one for one in page.fragments if one.text.strip()] for page in pages])

    texts = [_text_of(rows, concealed) for rows in bodies]
    garbled = {number for number, text in enumerate(texts) if is_garbled(text)}
    unread = sorted(garbled | {number for number, page in enumerate(pages) if page.is_scan})
    texts = ["" if number in garbled else text for number, text in enumerate(texts)]
    can_recognise = has_tesseract() and len(unread) <= MAX_OCR_PAGES
    if unread and can_recognise:
        for number, found in zip(list(unread), _ask_worker(path, unread), strict=True):
            if known_share(found) > 0.5 and len(words_of(found)) >= 0.8 * len(words_of(texts[number])):
                texts[number] = _without_page_number(found)
                unread.remove(number)
    notes = _text_of(asides, concealed)
    text = "\n\n".join(filter(None, ["\n".join(filter(None, texts)), "" if is_garbled(notes) else notes]))
    if unread:
        cause = _unread_cause(len(unread), len(pages), not garbled.isdisjoint(unread))
        if len(words_of(text)) < _FEWEST_WORDS_AN_UNREAD_PAGE * len(unread):
            raise file_error(path, Message("not read: {reason}", reason=cause))
        warn(about_file(path, Message("not checked in full: {reason}", reason=cause)))
    return Document(str(path), _with_words_joined(text), tricks=concealed.tricks)


def _ask_worker(path: Path, to_recognise: Sequence[int] = ()) -> list[Any]:
    worker = subprocess.run(
        [
            sys.executable,
            "-P",
            "-m",
            f"{__package__}.worker",
            path,
            *map(str, (MAX_PDF_MEMORY, *to_recognise)),
        ],
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if worker.returncode:
        raise file_error(
            path, Message("the PDF is damaged, or needs over {limit:,} bytes of memory", limit=MAX_PDF_MEMORY)
        )
    answer = json.loads(worker.stdout)
    if "error" in answer:
        raise ParaphraseError(Message.from_data(answer["error"]))
    return list(answer["pages"])


def _text_of(rows: list[Row], concealed: Concealed) -> str:
    lines: list[str] = []
    follows_one_word = False
    for pieces in map(pieces_of, rows):
        line = re.sub(" +", " ", concealed.removed_from(pieces)).strip()
        # Where white letters stand in for spaces, a line is one long word, and is wrapped at any letter.
        is_one_word = " " in line and not any(" " in text for text, _ in pieces)
        if lines and (is_one_word or follows_one_word):
            end, (start, _, rest) = lines[-1].rpartition(" ")[2], line.partition(" ")
            if likeliest([f"{end} {start}", end + start]) == end + start:
                lines[-1], line = lines[-1] + start, rest
        follows_one_word = is_one_word
        lines += [line] * bool(line)
    return _in_its_alphabet("\n".join(lines))


def _unread_cause(unread: int, pages: int, is_text_garbled: bool) -> str:
    fault = Message("garbled text") if is_text_garbled else Message("a picture in place of text")
    if not has_tesseract():
        advice = Message("install Tesseract with Russian and English to read them by OCR")
    elif unread > MAX_OCR_PAGES:
        advice = Message("OCR reads at most {limit} pages and pictures of a file", limit=MAX_OCR_PAGES)
    else:
        advice = Message("OCR found no Russian or English there, so ask for the original file")
    return Message(
        "{unread} of {pages} pages have {fault}; {advice}",
        unread=unread,
        pages=pages,
        fault=fault,
        advice=advice,
    )


def _in_its_alphabet(text: str) -> str:
    """Old Russian fonts put Cyrillic letters in the places of accented Latin ones.

    >>> _in_its_alphabet("Ñóä àðåñòîâàë ìýðà ãîðîäà")
    'Суд арестовал мэра города'
    """
    return text.translate(_CP1251_AS_LATIN) if len(re.findall("[À-ÿ]{4,}", text)) >= 3 else text


def _without_page_number(recognised: str) -> str:
    lines = [line.strip() for line in recognised.splitlines() if line.strip()]
    ends = (0, len(lines) - 1)
    return "\n".join(
        line for at, line in enumerate(lines) if not (at in ends and PAGE_NUMBER.fullmatch(line))
    )


def _with_words_joined(text: str) -> str:
    """The second part moves up a line, so that lines keep their lengths, which show where paragraphs end."""
    spellings = set(_SPELLING.findall(_DIVIDED_WORD.sub(" ", text).lower()))

    def joined(found: re.Match[str]) -> str:
        first, hyphen, second, rest = found.groups()
        is_name_or_number = not (first + second).isalpha() or (second[0].isupper() and not second.isupper())
        keeps_hyphen = hyphen != "\xad" and (is_name_or_number or is_compound(first, second, spellings))
        return f"{first}{'-' * keeps_hyphen}{second}{rest}\n"

    return _DIVIDED_WORD.sub(joined, text).rstrip()
