"""An RTF document's text, in the order of reading."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from copy import copy
from functools import partial
from typing import Any

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document, Mark, check_nesting
from paraphrase.io.documents.file import File
from paraphrase.io.documents.rtf.formatting import PICTURE_SETTINGS, Formatting, Group, picture_of
from paraphrase.io.documents.rtf.tokens import Fonts, Token, tokens_of
from paraphrase.io.documents.seen_text import SeenText, mark_of_field, role_of_style
from paraphrase.io.documents.text import read_text
from paraphrase.messages import Message

_CHARACTERS = dict.fromkeys(("tab", "line", "page", "column", "emspace", "enspace", "qmspace", "~"), " ")
_CHARACTERS |= {"_": "-", "emdash": "—", "endash": "–", "bullet": "•", "mden": "/", "msup": "^", "msub": "_"}
_CHARACTERS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_PARAGRAPH_ENDS = frozenset({"par", "cell", "nestcell", "row", "sect", "\n", "\r"})
_STORY = re.compile(r"footnote|shptxt|dptxbxtext|(header|footer)[lrf]?")
# "upr" holds a text twice, the second time in Unicode, as "ud". "sn" and "sv" are a shape's settings.
_DATA = frozenset({"fonttbl", "colortbl", "stylesheet", "fldinst", "pict", "sn", "sv", "upr"})
_SKIPPED = re.compile(
    r"info|objdata|listtext|pntext|shprslt|nonshppict|nonesttables|xe|tc|mmathPict|m[a-zA-Z]+Pr"
)
# After \* an unknown word makes its group one to skip. These are known.
_OPTIONAL = frozenset({"cs", "shpinst", "shppict", "do", "moMath", "moMathPara", "ud"})


def read_rtf(file: File) -> Document:
    """The body as if tracked changes were accepted, then text boxes, notes, and long headers and footers."""
    if not file.opens_with(r"\s*\{"):  # Plain text, renamed.
        return read_text(file)
    reader = _Reader(file)
    for token in tokens_of(file.read()):
        reader.take(token)
        if not reader.groups:
            return reader.document()
    raise file_error(file.name, Message("is cut off: the RTF ends before its last brace; ask for a new copy"))


class _Reader:
    def __init__(self, file: File) -> None:
        self.groups: list[Group] = []
        self._file, self._seen, self._fonts, self._formatting = file, SeenText(file), Fonts(), Formatting()
        self._later: dict[str, list[Callable[[], None]]] = defaultdict(list)
        self._roles: dict[int, Mark | None] = {}
        self._shown_margins = {"header", "footer", "headerr", "footerr"}
        self._last_word = self._high_surrogate = self._setting = ""
        self._follows_opening = self._is_in_contents = False
        self._to_skip = 0
        self._data = bytearray()
        self._picture: dict[str, int] = {}
        self._fields: list[tuple[int, Mark | None]] = []  # Each with the depth of its group.

    def document(self) -> Document:
        self._seen.end_paragraph()
        self._tell("shptxt", "dptxbxtext")
        self._seen.end_body()
        self._tell("footnote")
        self._tell(*self._shown_margins, within=self._seen.in_margin)
        return self._seen.document()

    def _tell(self, *kinds: str, within: Callable[[], Any] = nullcontext) -> None:
        for story, steps in self._later.items():
            if story.split()[0] in kinds:
                with within():
                    for step in steps:
                        step()

    def take(self, token: Token) -> None:
        if token.word == "{":
            self.groups.append(copy(self.groups[-1]) if self.groups else Group())
            check_nesting(self._file.name, len(self.groups))
        elif token.word == "}":
            self._close(self.groups[-1])
        elif (group := self.groups[-1]).destination == "skipped":
            pass
        elif token.word in ("", "bin"):
            self._take_text(group, token.data.hex().encode() if token.word else token.data)
            return
        else:
            self._to_skip = 0
            self._take_word(group, token.word, token.number)
        self._follows_opening, self._last_word = self._last_word == "{", token.word

    def _take_text(self, group: Group, data: bytes) -> None:
        data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
        if group.destination == "colortbl":
            for _ in range(data.count(b";")):
                self._formatting.end_colour()
        elif group.destination == "pict":
            self._data += data
        else:
            self._file.count_text(len(data))
            self._add(self._fonts.decode(data, group.font))

    def _take_word(self, group: Group, word: str, number: int | None) -> None:
        # Some programs put \* before a plain setting in the middle of a run.
        is_unknown = self._last_word == "*" and (self._follows_opening or number is None)
        if word in _DATA:
            group.destination, self._data, self._picture = word, bytearray(), {}
        elif _STORY.fullmatch(word):
            if word == "footnote":
                self._do(self._seen.mark, Mark.NOTE)
            group.story, group.is_in_table = f"{word} {len(self._later)}", False
        elif (is_unknown and word not in _OPTIONAL) or _SKIPPED.fullmatch(word):
            group.destination = "skipped"
            self._formatting.page = None if word == "background" else self._formatting.page
        elif word in _PARAGRAPH_ENDS:
            if word != "par" or not (group.is_deleted or group.look.hidden):
                self._end_paragraph(group)
            self._formatting.set(group, word, 1)
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        else:
            self._set(group, word, 1 if number is None else number)
        if word in ("page", "sect", "pagebb") and number != 0 and group.destination == "text":
            self._do(self._seen.mark, Mark.PAGE_END)

    def _set(self, group: Group, word: str, number: int) -> None:
        if word == "u":
            self._add_code_unit(chr(number % 0x10000))
            self._to_skip = group.fallback_length
        elif word == "ud":
            group.destination = next(one.destination for one in self.groups[::-1] if one.destination != "upr")
        elif word in ("titlepg", "facingp"):
            self._shown_margins |= {"headerf", "footerf"} if word == "titlepg" else {"headerl", "footerl"}
        elif word == "shpfblwtxt" and number:
            self._seen.picture_lies_behind()
        elif PICTURE_SETTINGS.fullmatch(word):
            self._picture[word.removeprefix("pic")] = number
        else:
            self._fonts.set(word, number, group.font)
            self._formatting.set(group, word, number)

    def _close(self, group: Group) -> None:
        outer = self.groups[max(len(self.groups) - 2, 0)]
        if group.story != outer.story:
            self._end_paragraph(group)
        if self._fields and self._fields[-1][0] == len(self.groups) and self._fields.pop()[1] == Mark.NOTE:
            self._do(self._seen.mark, Mark.NOTE)
        if group.destination != outer.destination:
            self._end_data(group)
        elif group.destination == "stylesheet":
            self._roles.setdefault(group.style, role_of_style(self._data_as_text()) if group.style else None)
            self._data.clear()
        self._to_skip = 0
        self.groups.pop()

    def _end_data(self, group: Group) -> None:
        look = self._formatting.look_of(group)
        match group.destination:
            case "fldinst":
                self._fields.append((len(self.groups) - 1, mark_of_field(self._data_as_text())))
            case "sn":
                self._setting = self._data_as_text()
            case "sv" if self._setting == "gtextUNICODE":  # WordArt.
                self._do(self._seen.add_drawn, self._data_as_text(), look)
            case "sv" if self._setting == "fBehindDocument" and self._data_as_text() == "1":
                self._seen.picture_lies_behind()
            case "pict" if not group.is_deleted:
                self._do(self._seen.add_drawn, picture_of(bytes(self._data), self._picture), look)

    def _data_as_text(self) -> str:
        return self._data.decode(errors="replace").strip()

    def _add_code_unit(self, unit: str) -> None:
        if "\ud800" <= unit < "\udc00":
            self._high_surrogate = unit
        else:
            pair, self._high_surrogate = self._high_surrogate + unit, ""
            self._add(pair.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))

    def _add(self, text: str) -> None:
        group = self.groups[-1]
        if group.destination != "text":
            self._data += text.encode()
        elif not group.is_deleted:
            self._is_in_contents = bool(self._fields) and self._fields[0][1] == Mark.CONTENTS
            self._do(self._seen.add, text, self._formatting.look_of(group))

    def _end_paragraph(self, group: Group) -> None:
        if group.destination == "text":
            role = Mark.CONTENTS if self._is_in_contents else self._roles.get(group.style)
            self._do(self._seen.end_paragraph, role, group.indent)

    def _do(self, step: Callable[..., None], *arguments: Any) -> None:
        """At once in the body, and after it in any other story."""
        self._file.count_text(10)  # A piece costs memory even if it is one letter.
        if (story := self.groups[-1].story) == "body":
            step(*arguments)
        else:
            self._later[story].append(partial(step, *arguments))
