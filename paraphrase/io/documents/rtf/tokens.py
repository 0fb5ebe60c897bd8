"""RTF's syntax, and how its bytes of text become letters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Letters of two bytes may have one escaped and the other not, so a run of text is one token.
_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}]){1,9999}+)|\\(.)|([{}])",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"((?:\\'[0-9a-fA-F]{2})++)|\\(.)")
_CHARSET_PAGES = {0: 1252, 77: 10000, 89: 10007, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950}
_CHARSET_PAGES |= {161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874}
_CHARSET_PAGES |= {238: 1250, 254: 437}
_DOCUMENT_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_CODECS = {10000: "mac-roman", 10007: "mac-cyrillic", 20866: "koi8-r", 65001: "utf-8"}
_WORD = re.compile(rb"[A-Za-z\xa8\xb8\xc0-\xff]{2,}")
_ASCII_LETTER = re.compile(rb"[A-Za-z]")


class Token(NamedTuple):
    """A control word, symbol or brace with its number. Text has the word "", and raw data "bin"."""

    word: str
    number: int | None = None
    data: bytes = b""


def tokens_of(data: bytes) -> Iterator[Token]:
    position = data.index(b"{")
    while token := _TOKEN.match(data, position):
        position = token.end()
        word, number, text, symbol, brace = token.groups()
        if word == b"bin":
            yield Token("bin", data=data[position : (position := position + max(int(number or 0), 0))])
        elif not text:
            yield Token((word or symbol or brace).decode("latin-1"), None if number is None else int(number))
        elif text := text.translate(None, b"\r\n"):
            yield Token("", data=_ESCAPE.sub(_unescaped, text))


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return escape[2] or bytes.fromhex(escape[1].decode().replace("\\'", ""))


class Fonts:
    """Each font has its own character set."""

    def __init__(self) -> None:
        self._document_page, self._default = 1252, 0
        self._pages: dict[int | None, int] = {}
        self._is_russian: dict[int, bool] = {}

    def set(self, word: str, number: int, font: int | None) -> None:
        if word in _DOCUMENT_PAGES or (word == "ansicpg" and number):
            self._document_page = _DOCUMENT_PAGES.get(word, number)
        elif word == "deff":
            self._default = number
        elif word == "fcharset" and number in _CHARSET_PAGES:
            self._pages[font] = _CHARSET_PAGES[number]
        elif word == "cpg" and number:
            self._pages[font] = number

    def decode(self, data: bytes, font: int | None) -> str:
        font = self._default if font is None else font
        page = self._pages.get(font, self._document_page)
        if page == 1252 and not data.isascii() and self._holds_russian(data, font):
            page = 1251
        return data.decode(_CODECS.get(page, f"cp{page}"), "replace")

    def _holds_russian(self, data: bytes, font: int) -> bool:
        """Russian programs mark any font as Western. But a Western word has some plain letters."""
        is_expected = self._document_page == 1251
        words = [word for word in _WORD.findall(data) if not word.isascii()]
        western = sum(bool(_ASCII_LETTER.search(word)) for word in words)
        russian = sum(not _ASCII_LETTER.search(word) and (is_expected or len(word) > 3) for word in words)
        if russian != western:
            self._is_russian[font] = russian > western
        return self._is_russian.get(font, is_expected)
