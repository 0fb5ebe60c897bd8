"""Keeping the text that a reader sees, and reporting the text that was concealed."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from paraphrase.io.documents.vocabulary import likeliest, words_of
from paraphrase.messages import Message, Plural

Colour = tuple[int, ...]  # Red, green and blue, from 0 to 255.
# A piece of text and how it is concealed: a key of `_TRICKS`, or "" if it is seen.
Piece = tuple[str, str]

WHITE: Colour = (255, 255, 255)
TINY_POINTS = 3
FAINTEST_CONTRAST = 24

_TRICKS = {
    "hidden": Message("Hidden text"),
    "white": Message("White text, or text in the colour of its background,"),
    "tiny": Message("Tiny text, too small to read,"),
}
_POINTS = {"pt": 1, "px": 0.75, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 7.2 / 2.54}
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_FEWEST_WORDS_TO_REPORT = 5
_GAP = "\0"
_GAP_IN_WORD = re.compile(r"(?<=\w)\0+(?=\w)")
_GAP_AFTER_PUNCTUATION = re.compile(r"(?<=[.,;:!?)»”—–])\0+|\0+(?=[(«“—–])")


@dataclass(frozen=True)
class Look:
    """How text is drawn. A colour is None where it is automatic or unknown, as over a picture."""

    hidden: bool = False
    points: float = 12
    width_scale: float = 1
    colour: Colour | None = None
    background: Colour | None = WHITE
    is_transparent: bool = False  # Unlike `hidden`, this ends where another colour is set.
    is_invisible: bool = False  # CSS's `visibility`, which an inner element may turn on again.
    is_raised: bool = False

    @property
    def concealment(self) -> str:
        if self.hidden or self.is_transparent or self.is_invisible:
            return "hidden"
        if self.points * min(self.width_scale, 1) <= TINY_POINTS:
            return "tiny"
        return "white" if self.colour and self.background and blends(self.colour, self.background) else ""


def blends(colour: Colour, background: Colour) -> bool:
    return all(abs(one - other) < FAINTEST_CONTRAST for one, other in zip(colour, background, strict=True))


def as_superscript(text: str) -> str:
    """A raised number stays raised, so that a note mark is not taken for part of the word before it."""
    return text if any(map(str.isalpha, text)) else text.translate(_SUPERSCRIPTS)


def points_in(length: str) -> float:
    """Of a length such as "1.5cm", or 0 if it has no absolute unit."""
    found = re.fullmatch(rf"\s*(-?\d*\.?\d+)({'|'.join(_POINTS)})\s*", length)
    return float(found[1]) * _POINTS[found[2]] if found else 0


def hex_colour(value: str | None) -> Colour | None:
    """The colour of "FF0000" or "#ff0000", and None for anything else, such as "auto"."""
    found = re.fullmatch("#?([0-9a-fA-F]{6})", value or "")
    return tuple(bytes.fromhex(found[1])) if found else None


class Concealed:
    """Takes concealed text out of paragraphs, and keeps count of it."""

    def __init__(self) -> None:
        self._words: Counter[str] = Counter()
        self._inside_words: Counter[str] = Counter()

    def removed_from(self, pieces: Iterable[Piece]) -> str:
        runs = [("".join(map(itemgetter(0), run)), how) for how, run in groupby(pieces, itemgetter(1))]
        runs = [(text, "" if how == "white" and text.isspace() else how) for text, how in runs]
        has_seen_text = any(text.strip() for text, how in runs if not how)
        kept: list[str] = []
        for number, (text, how) in enumerate(runs):
            if not how:
                kept.append(text)
                continue
            count = len(words_of(text))
            # A few words on their own are a label, such as the "Top of Form" that pasting leaves in Word.
            if has_seen_text or count >= _FEWEST_WORDS_TO_REPORT:
                self._words[how] += count
            if 0 < number < len(runs) - 1 and (runs[number - 1][0][-1:] + runs[number + 1][0][:1]).isalpha():
                self._inside_words[how] += 1
            if how == "white" or any(map(str.isspace, text)):
                kept.append(_GAP)
        return _with_gaps_settled("".join(kept))

    @property
    def tricks(self) -> tuple[str, ...]:
        notes = []
        for how, subject in _TRICKS.items():
            words, inside = self._words[how], self._inside_words[how]
            if inside >= 3 and inside >= words / 2:
                notes.append(
                    Plural(
                        "{subject} is set between letters in {count:,} place. It was left out.",
                        "{subject} is set between letters in {count:,} places. It was left out.",
                        count=inside,
                        subject=subject,
                    )
                )
            elif words >= _FEWEST_WORDS_TO_REPORT:
                notes.append(
                    Plural(
                        "{subject} adds {count:,} word. It was left out.",
                        "{subject} adds {count:,} words. They were left out.",
                        count=words,
                        subject=subject,
                    )
                )
        return tuple(notes)


def _with_gaps_settled(text: str) -> str:
    """White letters may break up words, or stand in for the spaces between them."""
    if _GAP not in text:
        return text
    text = _GAP_AFTER_PUNCTUATION.sub(" ", text)
    readings = [_GAP_IN_WORD.sub(filler, text).replace(_GAP, "") for filler in ("", " ")]
    return readings[0] if readings[0] == readings[1] else likeliest(readings)
