"""RTF documents. The libraries that read RTF drop its formatting, and so cannot tell hidden text."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document, Mark, check_nesting
from paraphrase.io.documents.file import File
from paraphrase.io.documents.seen_text import SeenText
from paraphrase.io.documents.visibility import WHITE, Colour, Look
from paraphrase.messages import Message

_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2})++)|\\(.)|([{}])|([^\\{}]+)", re.DOTALL
)
_CHARACTERS = {"tab": " ", "line": " ", "emspace": " ", "enspace": " ", "~": " ", "_": "-", "emdash": "—"}
_CHARACTERS |= {"endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_CHARACTERS |= {"\\\\": "\\", "\\{": "{", "\\}": "}"}
_PARAGRAPH_ENDS = frozenset({"par", "cell", "nestcell", "row", "sect", "\n", "\r"})
_TABLES = frozenset({"fonttbl", "colortbl", "stylesheet"})
_ASIDES = frozenset({"footnote", "shptxt"})
_SKIPPED = re.compile(r"info|pict|objdata|fldinst|listtext|pntext|shprslt|sp|xe|tc|(header|footer)[lrf]?")
_CODE_PAGES = {0: 1252, 77: 10000, 89: 10007, 161: 1253, 162: 1254, 186: 1257, 204: 1251, 238: 1250}
_MAC_CODECS = {10000: "mac-roman", 10007: "mac-cyrillic"}


def read_rtf(file: File) -> Document:
    """The body as if tracked changes were accepted, and then the notes and text boxes."""
    reader = _Reader(file, seen := SeenText(file))
    for word, value in _tokens(file.read()):
        reader.text(value) if isinstance(value, bytes) else reader.control(word, value)
        if not reader.groups:
            break
    else:
        raise file_error(
            file.name, Message("is cut off: the RTF ends before its last brace; ask for a new copy")
        )
    seen.end_paragraph()
    for text, look in reader.asides:
        seen.end_paragraph() if text is None else seen.add(text, look)
    return seen.document()


def _tokens(data: bytes) -> Iterator[tuple[str, int | bytes | None]]:
    """A control word or brace with its number, or "" with bytes of text."""
    position = 0
    while token := _TOKEN.match(data, position):
        position = token.end()
        word, number, escaped, symbol, brace, text = token.groups()
        if word == b"bin":
            position += max(int(number or 0), 0)
        elif word or brace:
            yield (word or brace).decode(), None if number is None else int(number)
        elif symbol:
            yield "\\" * (symbol in b"\\{}") + symbol.decode("latin-1"), None
        else:
            yield (
                "",
                bytes.fromhex(escaped.decode().replace("\\'", ""))
                if escaped
                else text.translate(None, b"\r\n"),
            )


@dataclass
class _Group:
    """The state that lasts until the closing brace. Colours are places in the colour table."""

    destination: str = "body"
    is_optional: bool = False
    look: Look = Look()  # noqa: RUF009
    is_deleted: bool = False
    font: int | None = None
    style: int = 0
    highlight: int = 0
    paragraph_shading: int = 0
    is_in_table: bool = False
    fallback_length: int = 1


class _Reader:
    def __init__(self, file: File, seen: SeenText) -> None:
        self._file, self._seen = file, seen
        self.groups: list[_Group] = []
        self.asides: list[tuple[str | None, Look]] = []
        self._code_page, self._default_font, self._font_pages = 1252, 0, dict[int | None, int]()
        self._colours: list[Colour | None] = []
        self._channels: dict[str, int] = {}
        self._quote_styles: set[int] = set()
        self._cell_shadings, self._cell = [0], 0
        self._to_skip = self._length = 0
        self._high_surrogate = ""

    def text(self, data: bytes) -> None:
        group = self.groups[-1]
        data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
        if group.destination == "colortbl":
            for _ in range(data.count(b";")):
                channels = tuple(self._channels.get(name, 0) for name in ("red", "green", "blue"))
                self._colours.append(channels if self._channels else None)
                self._channels = {}
        elif group.destination == "stylesheet" and b"quot" in data.lower() and group.style:
            self._quote_styles.add(group.style)
        elif group.destination != "skipped":
            page = self._font_pages.get(
                self._default_font if group.font is None else group.font, self._code_page
            )
            self._add(data.decode(_MAC_CODECS.get(page, f"cp{page}"), "replace"))

    def control(self, word: str, number: int | None) -> None:
        self._to_skip = 0
        if word == "{":
            self.groups.append(copy(self.groups[-1]) if self.groups else _Group())
            check_nesting(self._file.name, len(self.groups))
            return
        group = self.groups[-1]
        if word == "}":
            self.groups.pop()
            if group.destination in _ASIDES and self.groups[-1].destination != group.destination:
                self.asides.append((None, group.look))
        elif group.destination == "skipped":
            pass
        elif word == "*":
            group.is_optional = True
        elif word in _TABLES or word in _ASIDES:
            group.destination, group.is_optional = word, False
        elif (group.is_optional and word != "shpinst") or _SKIPPED.fullmatch(word):
            group.destination = "skipped"
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word in _PARAGRAPH_ENDS:
            self._cell = 0 if word == "row" else self._cell + (word == "cell")
            if word != "par" or not (group.is_deleted or group.look.hidden):
                self._add(None)
        else:
            group.is_optional = False
            self._set(group, word, 1 if number is None else number)

    def _set(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "u":
                self._add_code_unit(chr(number % 0x10000))
                self._to_skip = group.fallback_length
            case "uc":
                group.fallback_length = max(number, 0)
            case "ansicpg" if number:
                self._code_page = number
            case "deff":
                self._default_font = number
            case "f":
                group.font = number
            case "fcharset" if number in _CODE_PAGES and (number or self._code_page != 1251):
                self._font_pages[group.font] = _CODE_PAGES[number]  # Russian programs mark any font as ANSI.
            case "red" | "green" | "blue":
                self._channels[word] = number
            case "plain":
                group.look, group.is_deleted, group.highlight, group.font = Look(), False, 0, None
            case "pard":
                group.style, group.paragraph_shading, group.is_in_table = 0, 0, False
            case "s":
                group.style = number
            case "v":
                group.look = replace(group.look, hidden=bool(number))
            case "fs":
                group.look = replace(group.look, points=number / 2)
            case "charscalex":
                group.look = replace(group.look, width_scale=number / 100 or 1)
            case "cf":
                group.look = replace(group.look, colour=self._colour(number))
            case "deleted":
                group.is_deleted = bool(number)
            case "highlight" | "cb" | "chcbpat":
                group.highlight = number
            case "cbpat":
                group.paragraph_shading = number
            case "intbl":
                group.is_in_table = True
            case "trowd":
                self._cell_shadings = [0]
            case "clcbpat":
                self._cell_shadings[-1] = number
            case "cellx":
                self._cell_shadings.append(0)

    def _colour(self, number: int) -> Colour | None:
        return self._colours[number] if 0 <= number < len(self._colours) else None

    def _add_code_unit(self, unit: str) -> None:
        if "\ud800" <= unit < "\udc00":
            self._high_surrogate = unit
        else:
            self._add(
                (self._high_surrogate + unit).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            )
            self._high_surrogate = ""

    def _add(self, text: str | None) -> None:
        """None ends a paragraph."""
        group = self.groups[-1]
        if group.destination in _TABLES or (group.is_deleted and text is not None):
            return
        self._file.count_text(10 + len(text or ""))  # A piece costs memory even if it is one letter.
        cell = self._cell_shadings[min(self._cell, len(self._cell_shadings) - 1)] * group.is_in_table
        shading = group.highlight or group.paragraph_shading or cell
        background = self._colour(shading) if shading else None if group.destination == "shptxt" else WHITE
        look = group.look if background == WHITE else replace(group.look, background=background)
        if group.destination in _ASIDES:
            self.asides.append((text, look))
        elif text is None:
            self._seen.end_paragraph(Mark.QUOTE if group.style in self._quote_styles else None)
        else:
            self._seen.add(text, look)
