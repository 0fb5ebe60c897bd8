"""A page's bytes as a tree, and the styles and files that were saved with it."""

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from lxml import etree

from paraphrase.errors import file_error
from paraphrase.io.decoding import decode
from paraphrase.io.documents.html.css import is_for_screen
from paraphrase.messages import Message

MAX_HTML_TAGS = 1_000_000
MAX_CSS_CHARACTERS = 3_000_000

_CHARSET = re.compile(rb"<meta[^>]+charset", re.IGNORECASE)
_EMBEDDED_FILE = re.compile(r"(?<=;base64,)[\w+/=]+")


class Saved(NamedTuple):
    """A page or one of its parts. `find` gives another part by its address; nothing is ever fetched."""

    data: bytes
    charset: str | None = None
    media_type: str = "text/html"
    find: "Callable[[str], Saved | None]" = lambda address: None
    is_snapshot: bool = False  # A browser took it, and dropped its scripts.

    def linked(self, address: str | None) -> "Saved | None":
        with suppress(ValueError):  # A malformed address leads nowhere.
            if embedded := re.match(r"data:([\w/+.-]*)[^,]*;base64,", address or ""):
                return Saved(base64.b64decode((address or "")[embedded.end() :] + "=="), None, embedded[1])
            return self.find(address) if address else None
        return None


def parsed(page: Saved, name: str) -> Any:
    data = page.data
    if data.count(b"<") > MAX_HTML_TAGS:
        raise file_error(name, Message("a page may have at most {limit:,} tags", limit=MAX_HTML_TAGS))
    with suppress(LookupError, ValueError):  # Word names charsets such as "unicode", which say nothing.
        data = data.decode(page.charset).encode() if page.charset else data
    # The parser follows <meta charset>. An editor that saves a page as UTF-8 often leaves the old one there.
    is_declared = bool(_CHARSET.search(data, 0, 4096)) and "\ufffd" in data.decode(errors="replace")
    is_declared = is_declared and not re.search(rb"charset=\W?utf", data[:4096], re.IGNORECASE)
    parser = etree.HTMLParser(
        encoding=None if is_declared else "utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    markup = data if is_declared else decode(data, name).encode()
    # Browsers show text that follows these tags, and the parser would drop it.
    root = etree.fromstring(re.sub(rb"(?i)</(?:body|html)\s*>", b"", markup) or b" ", parser)
    for error in parser.error_log:
        if "ENCODING" in error.type_name:
            cause = Message("its bytes do not fit the charset that it declares; save it again as UTF-8")
            raise file_error(name, cause, error.line)
    return etree.Element("html") if root is None else root


def style_texts(root: Any, page: Saved, name: str) -> tuple[list[str], bool]:
    """The page's style sheets for a screen, and whether these are all of them."""
    texts, room, is_whole = [], MAX_CSS_CHARACTERS, True
    for node in root.xpath("//style | //link[contains(@rel, 'stylesheet')]"):
        if not is_for_screen(node.get("media", "")):
            continue
        if node.tag == "style":
            texts.append(_EMBEDDED_FILE.sub("", node.text or ""))
            room -= len(texts[-1])
        # A browser's copy turns the page's own styles into parts. A site's, far larger, are left unread.
        elif node.get("href", "").startswith("cid:") and (sheet := page.linked(node.get("href"))):
            texts.append(_EMBEDDED_FILE.sub("", sheet.data.decode(errors="replace")))
            room -= len(texts[-1])
        else:
            is_whole = False
        if room < 0:
            cause = Message("a page may have at most {limit:,} characters of CSS", limit=MAX_CSS_CHARACTERS)
            raise file_error(name, cause)
    return texts, is_whole
