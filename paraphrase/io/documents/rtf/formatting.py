"""How RTF's control words make its text and pictures look."""

import binascii
import math
import re
from dataclasses import dataclass, field, replace
from functools import partial

from paraphrase.io.documents.pictures.picture import Picture
from paraphrase.io.documents.visibility import WHITE, Colour, Look

PICTURE_SETTINGS = re.compile(r"pic(wgoal|hgoal|scale[xy]|crop[ltrb])")

_TWIPS_A_POINT = 20
_UNKNOWN = -1  # A place in the colour table, for a pattern that mixes two colours.


@dataclass
class Group:
    """The state that lasts until the closing brace. Colours are places in the colour table."""

    story: str = "body"  # Or the kind and number of a note, text box or margin.
    destination: str = "text"  # Or the kind of data that the group holds.
    look: Look = field(default_factory=Look)
    is_deleted: bool = False
    has_relief: bool = False
    font: int | None = None
    style: int = 0
    highlight: int = 0
    shading: int = 0
    paragraph_shading: int = 0
    is_in_table: bool = False
    is_running_text: bool = True
    left_twips: int = 0
    fallback_length: int = 1

    @property
    def indent(self) -> float | None:
        """As `SeenText.end_paragraph` takes it."""
        return self.left_twips / _TWIPS_A_POINT if self.is_running_text and not self.is_in_table else None


class Formatting:
    def __init__(self) -> None:
        self.page: Colour | None = WHITE
        self._colours: list[Colour | None] = []
        self._channels: dict[str, int] = {}
        self._cell_shadings, self._cell = [0], 0

    def end_colour(self) -> None:
        channels = tuple(self._channels.get(name, 0) for name in ("red", "green", "blue"))
        self._colours.append(channels if self._channels else None)
        self._channels = {}

    def look_of(self, group: Group) -> Look:
        cell = self._cell_shadings[min(self._cell, len(self._cell_shadings) - 1)] * group.is_in_table
        shading = group.highlight or group.shading or group.paragraph_shading or cell
        page = self.page if group.story.startswith(("body", "footnote")) else None
        background = None if group.has_relief else self._colour(shading) if shading else page
        return group.look if background == WHITE else replace(group.look, background=background)

    def set(self, group: Group, word: str, number: int) -> None:
        self._set_letters(group, word, number)
        self._set_paragraph(group, word, number)

    def _set_letters(self, group: Group, word: str, number: int) -> None:
        match word:
            case "plain":
                group.look, group.font, group.highlight, group.shading = Look(), None, 0, 0
                group.is_deleted = group.has_relief = False
            case "red" | "green" | "blue":
                self._channels[word] = number
            case "f":
                group.font = number
            case "uc":
                group.fallback_length = max(number, 0)
            case "v":
                group.look = replace(group.look, hidden=bool(number))
            case "fs":
                group.look = replace(group.look, points=number / 2 or 12)
            case "charscalex":
                group.look = replace(group.look, width_scale=number / 100 or 1)
            case "cf":
                group.look = replace(group.look, colour=self._colour(number))
            case "super" | "nosupersub" | "sub":
                group.look = replace(group.look, is_raised=word == "super" and bool(number))
            case "outl" | "shad" | "embo" | "impr":
                group.has_relief = bool(number)
            case "deleted":
                group.is_deleted = bool(number)
            case "highlight":
                group.highlight = number
            case "cb" | "chcbpat" if group.shading != _UNKNOWN:
                group.shading = number
            case "chshdng":
                group.shading = _UNKNOWN if number else max(group.shading, 0)

    def _set_paragraph(self, group: Group, word: str, number: int) -> None:
        match word:
            case "pard":
                group.style = group.paragraph_shading = group.left_twips = 0
                group.is_in_table, group.is_running_text = False, True
            case "s":
                group.style = number
            case "li":
                group.left_twips = number
            case "fi":
                group.is_running_text = number >= 0
            case "qc" | "qr" | "ls":
                group.is_running_text = False
            case "cbpat" if group.paragraph_shading != _UNKNOWN:
                group.paragraph_shading = number
            case "shading" if number:
                group.paragraph_shading = _UNKNOWN
            case "intbl":
                group.is_in_table = True
            case "itap" if number > 1:  # The cells of an inner table are described after their text.
                group.paragraph_shading = _UNKNOWN
            case "trowd":
                self._cell_shadings = [0]
            case "clcbpat" if self._cell_shadings[-1] != _UNKNOWN:
                self._cell_shadings[-1] = number
            case "clshdng" if number:
                self._cell_shadings[-1] = _UNKNOWN
            case "cellx":
                self._cell_shadings.append(0)
            case "cell" | "row":
                self._cell = self._cell + 1 if word == "cell" else 0

    def _colour(self, number: int) -> Colour | None:
        return self._colours[number] if 0 <= number < len(self._colours) else None


def picture_of(digits: bytes, settings: dict[str, int]) -> Picture:
    """From its data in hexadecimal, and its `PICTURE_SETTINGS` without their "pic"."""
    load = partial(binascii.a2b_hex, digits.translate(None, b" \t"))
    whole = settings.get("wgoal") or math.inf, settings.get("hgoal") or math.inf
    scale = settings.get("scalex", 100) * settings.get("scaley", 100) / (100 * _TWIPS_A_POINT) ** 2
    crop = tuple(settings.get(f"crop{side}", 0) for side in "ltrb")
    return Picture(hash(digits), load, math.prod(whole) * scale, crop, whole)
