"""Text recognition by the Tesseract program."""

import io
import os
import subprocess
from itertools import groupby
from typing import Any, NamedTuple

from paraphrase.io.documents.vocabulary import known_share, words_of
from paraphrase.messages import Message, joined

MAX_RECOGNITIONS = 200  # Pages and pictures of one file.
LONGEST_SIDE = 4000

_LANGUAGES = {"rus": Message("Russian (rus)"), "eng": Message("English (eng)")}
_TIMEOUT_SECONDS = 300
_FEWEST_WORDS_OF_PROSE = 5


class RecognisedText(NamedTuple):
    """A paragraph, with its line ends, and its place in pixels."""

    text: str
    left: int
    right: int
    top: int
    line_height: int


class Tesseract:
    def __init__(self) -> None:
        # It is asked, because it goes on with status 0 when a language's data is missing.
        listing = _run("--list-langs").split()
        self._is_installed = bool(listing)
        self.languages = [language for language in _LANGUAGES if language in listing]

    def recognise(self, image: Any) -> list[RecognisedText]:
        """From a grey PIL image. Nothing is found if Tesseract fails on it."""
        picture = io.BytesIO()
        image.save(picture, "PPM")
        # Mode 1 finds columns, and turns a page that was scanned sideways.
        settings = ("--psm", "1", "--dpi", "300", "-c", "tessedit_create_tsv=1")
        table = _run("stdin", "stdout", "-l", "+".join(self.languages), *settings, data=picture.getvalue())
        words = [row for line in table.split("\n") if (row := line.split("\t"))[0] == "5" and row[11].strip()]
        return [_passage(list(rows)) for _, rows in groupby(words, lambda row: row[2:4])]

    def is_language(self, recognised: str) -> bool:
        """With one language's data missing, half of a text may be noise, so more is asked."""
        return known_share(recognised) > (0.5 if len(self.languages) == len(_LANGUAGES) else 0.85)

    def prose_in(self, image: Any) -> list[RecognisedText] | None:
        """A picture's paragraphs without stray labels, or None if it shows no language that is known."""
        passages = self.recognise(image)
        if not self.is_language(" ".join(passage.text for passage in passages)):
            return None
        prose = [passage for passage in passages if known_share(passage.text) > 0.5]
        return prose if any(len(words_of(one.text)) >= _FEWEST_WORDS_OF_PROSE for one in prose) else []

    def advice(self, is_past_limit: bool) -> Message:
        """What to do about pages or pictures that stayed unread."""
        if not self._is_installed:
            return Message("install Tesseract with Russian and English to read them by OCR")
        if missing := [name for language, name in _LANGUAGES.items() if language not in self.languages]:
            return Message(
                "Tesseract lacks its data for {languages}; install that to read them by OCR",
                languages=joined(tuple(missing), ", "),
            )
        if is_past_limit:
            return Message("OCR reads at most {limit} pages and pictures of a file", limit=MAX_RECOGNITIONS)
        return Message("OCR found no Russian or English there, so ask for the original file")


def _passage(words: list[list[str]]) -> RecognisedText:
    lines = (" ".join(row[11].strip() for row in line) for _, line in groupby(words, lambda row: row[4]))
    lefts, tops, widths, heights = zip(*(map(int, row[6:10]) for row in words), strict=True)
    right = max(map(sum, zip(lefts, widths, strict=True)))
    return RecognisedText("\n".join(lines), min(lefts), right, min(tops), max(heights))


def _run(*arguments: str, data: bytes = b"") -> str:
    try:
        return subprocess.run(
            ["tesseract", *arguments],
            input=data,
            capture_output=True,
            check=True,
            timeout=_TIMEOUT_SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Its threads cost more than they save.
        ).stdout.decode(errors="replace")
    except (OSError, subprocess.SubprocessError):
        return ""
