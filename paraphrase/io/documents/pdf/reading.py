"""A PDF as one text: its pages in order, recognised where they must be, with divided words joined."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.io.documents.document import ANY_MARK, Document, Mark
from paraphrase.io.documents.file import File
from paraphrase.io.documents.pdf.layout import PAGE_NUMBER, Row, pieces_of, reading_order
from paraphrase.io.documents.pdf.page import Fragment, Page
from paraphrase.io.documents.pdf.quotations import block_quotes
from paraphrase.io.documents.pictures.ocr import MAX_RECOGNITIONS, Tesseract
from paraphrase.io.documents.pictures.reading import report_unread
from paraphrase.io.documents.visibility import Concealed
from paraphrase.io.documents.vocabulary import (
    count_known,
    has_garbled_passage,
    in_its_alphabet,
    is_garbled,
    likeliest,
    share_repeated,
    with_words_joined,
    words_of,
)
from paraphrase.messages import Message

MAX_PDF_MEMORY = 1_500_000_000
# With less than this to show for each unread page, a low share would say nothing.
_FEWEST_WORDS_AN_UNREAD_PAGE = 50
_FEWEST_WORDS_GAINED = 5  # For OCR to take the place of a page's own text, which is mostly sound.


def read_pdf(file: File) -> Document:
    """The file must be on disk under its name, where the worker opens it."""
    pages = [Page([Fragment(*one) for one in found], *facts) for found, *facts in _ask_worker(file)]
    concealed = Concealed()
    for fragment in (one for page in pages for one in page.fragments if not one.text.strip()):
        concealed.removed_from(fragment.pieces)
    bodies, asides = reading_order([[one for one in page.fragments if one.text.strip()] for page in pages])
    texts = _mended(file, pages, [_text_of(rows, concealed) for rows in bodies])
    if inked := sum(page.has_handwriting for page in pages):
        cause = Message(
            "{unread} of {pages} pages were written on by hand; if that is the answer, ask for it typed",
            unread=inked,
            pages=len(pages),
        )
        report_unread(file.name, cause, any(texts))
    if len(texts) > 1 and not texts[0].endswith(("-", "‐", "\xad")):
        texts[0] += Mark.PAGE_END * bool(texts[0])
    notes = _text_of(asides, concealed)
    parts = [
        with_words_joined(text)
        for text in ("\n".join(filter(None, texts)), "" if is_garbled(notes) else notes)
    ]
    text = "\n\n".join(filter(None, [parts[0], parts[1] and f"{Mark.NOTES}{parts[1]}{Mark.NOTES}"]))
    return Document.of_marked_text(file.name, text, concealed.tricks)


def _mended(file: File, pages: list[Page], texts: list[str]) -> list[str]:
    """The pages' texts, by OCR where they are pictures or garbled. Those that stay unread are reported."""
    garbled = {number for number, text in enumerate(texts) if is_garbled(text)}
    unread = garbled | {number for number, page in enumerate(pages) if page.is_scan}
    pictured = {number for number, page in enumerate(pages) if page.has_unread_picture}
    layered = [number for number, page in enumerate(pages) if page.has_text_layer and number not in unread]
    patchy = {
        number
        for number, page in enumerate(pages)
        if number not in unread and has_garbled_passage([one.text for one in page.fragments])
    }
    if not (unread or pictured or layered or patchy):
        return texts
    tesseract, mended = Tesseract(), ["" if at in garbled else text for at, text in enumerate(texts)]
    if layered and tesseract.languages:  # Trying the fullest page shows whether the layer tells the truth.
        fullest = max(layered, key=lambda number: len(texts[number]))
        (found,) = _ask_worker(file, [fullest])
        if tesseract.is_language(found) and share_repeated(found, texts[fullest]) < 0.2:
            unread.update(layered)
            mended = ["" if number in unread else text for number, text in enumerate(mended)]
    wanted = sorted(unread | patchy)
    is_past_limit = len(wanted) + len(pictured) > MAX_RECOGNITIONS
    if wanted and tesseract.languages and len(wanted) <= MAX_RECOGNITIONS:
        for number, found in zip(wanted, _ask_worker(file, wanted), strict=True):
            if number not in unread:
                own = " ".join(one.text for one in pages[number].fragments)
                if count_known(found) >= count_known(own) + _FEWEST_WORDS_GAINED:
                    mended[number] = _without_page_number(found)
            elif tesseract.is_language(found) and len(words_of(found)) >= 0.8 * len(words_of(mended[number])):
                mended[number] = _without_page_number(found)
            elif number in garbled and share_repeated(texts[number], found) > 0.5:  # Odd, but as it is shown.
                mended[number] = texts[number]
            else:
                continue
            unread.discard(number)
            patchy.discard(number)
    if unread or pictured or patchy:
        fault = Message("a picture in place of text") if unread else Message("a picture of text")
        cause = Message(
            "{unread} of {pages} pages have {fault}; {advice}",
            unread=len(unread | pictured | patchy),
            pages=len(pages),
            fault=Message("garbled text") if unread & garbled or patchy else fault,
            advice=tesseract.advice(is_past_limit),
        )
        words = sum(len(words_of(text)) for text in mended)
        report_unread(file.name, cause, words >= max(_FEWEST_WORDS_AN_UNREAD_PAGE * len(unread), 1))
    return mended


def _ask_worker(file: File, to_recognise: Sequence[int] = ()) -> list[Any]:
    worker = subprocess.run(
        [
            sys.executable,
            "-P",
            "-m",
            f"{__package__}.worker",
            file.name,
            *map(str, (MAX_PDF_MEMORY, *to_recognise)),
        ],
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if worker.returncode:
        cause = Message("the PDF is damaged, or needs over {limit:,} bytes of memory", limit=MAX_PDF_MEMORY)
        raise file_error(file.name, cause)
    answer = json.loads(worker.stdout)
    if "error" in answer:
        raise ParaphraseError(Message.from_data(answer["error"]))
    return list(answer["pages"])


def _text_of(rows: list[Row], concealed: Concealed) -> str:
    lines: list[str] = []
    follows_one_word = False
    for pieces in map(pieces_of, rows):
        line = re.sub(" +", " ", ANY_MARK.sub("", concealed.removed_from(pieces))).strip()
        # Where white letters stand in for spaces, a line is one long word, and is wrapped at any letter.
        is_one_word = " " in line and not any(" " in text for text, _ in pieces)
        if lines and (is_one_word or follows_one_word):
            end, (start, _, rest) = lines[-1].rpartition(" ")[2], line.partition(" ")
            if end and likeliest([f"{end} {start}", end + start]) == end + start:
                lines[-1], line = lines[-1] + start, rest
        follows_one_word = is_one_word
        lines.append(line)
    for first, last in block_quotes(rows):
        lines[first], lines[last] = Mark.QUOTE + lines[first], lines[last] + Mark.QUOTE
    return in_its_alphabet("\n".join(filter(None, lines)))


def _without_page_number(recognised: str) -> str:
    lines = [line.strip() for line in recognised.splitlines() if line.strip()]
    ends = (0, len(lines) - 1)
    return "\n".join(
        line for at, line in enumerate(lines) if not (at in ends and PAGE_NUMBER.fullmatch(line))
    )
