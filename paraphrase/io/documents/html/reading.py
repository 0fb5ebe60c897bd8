"""HTML documents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from paraphrase.errors import file_error
from paraphrase.io.decoding import decode
from paraphrase.io.documents.document import Document, Mark, check_nesting
from paraphrase.io.documents.file import File
from paraphrase.io.documents.seen_text import SeenText
from paraphrase.io.documents.visibility import WHITE, Look
from paraphrase.messages import Message

MAX_HTML_TAGS = 1_000_000
MAX_CSS_CHARACTERS = 3_000_000

_UNSEEN = frozenset({"script", "style", "template", "title", "svg", "select", "del"})
_BLOCKS = frozenset(
    """address article aside blockquote body caption dd details div dl dt
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre
    section summary table td th tr ul""".split()  # noqa: SIM905
)
_CHARSET = re.compile(rb"<meta[^>]+charset", re.IGNORECASE)
_EMBEDDED_FILE = re.compile(r"(?<=;base64,)[\w+/=]+")
# A page hides these in the ordinary course of things, so they are left out without a note.
_INTERFACE_TAGS = frozenset({"nav", "header", "footer", "aside", "menu", "dialog", "form", "button", "math"})
_INTERFACE_NAMES = re.compile(
    r"menu|nav|modal|dialog|pop|cookie|banner|tooltip|dropdown|tab-?pane|collaps|accordion|spoiler|skip|math"
    r"|sr-only|screen-?reader|visually-?hidden",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Open:
    """An element that is being read."""

    node: Any
    children: Iterator[Any]
    look: Look
    is_quoted: bool
    is_interface: bool


def read_html(file: File) -> Document:
    from cssselect2 import ElementWrapper

    from paraphrase.io.documents.html.css import StyleSheet, styled

    seen, root = SeenText(file), _parsed(file.read(), file.name)
    sheet = StyleSheet(_style_texts(root, file.name))
    has_scripts = root.find(".//script") is not None
    # A linked style sheet may colour any background.
    page = Look(background=WHITE if root.find(".//link[@rel='stylesheet']") is None else None)

    def add(text: str | None, within: _Open) -> None:
        if not (within.is_interface and within.look.concealment):
            seen.add(text, within.look)

    stack = [_Open(None, iter([ElementWrapper.from_html_root(root)]), page, False, False)]
    while stack:
        parent = stack[-1]
        if (element := next(parent.children, None)) is None:
            node = stack.pop().node
            if stack:
                add("”" * (node.tag == "q"), parent)
                if node.tag in _BLOCKS and not parent.look.hidden:
                    seen.end_paragraph(Mark.QUOTE if parent.is_quoted else None)
                add(node.tail, stack[-1])
            continue
        node = element.etree_element
        if node.tag in _UNSEEN:
            add(node.tail, parent)
            continue
        check_nesting(file.name, len(stack))
        look = styled(parent.look, sheet.style_of(element))
        if node.tag in ("html", "body"):  # A page that hides itself does so only while it loads.
            look = replace(look, hidden=False)
        is_interface = parent.is_interface or (
            look.concealment != parent.look.concealment and _is_interface(node, look, has_scripts)
        )
        is_quoted = parent.is_quoted or node.tag == "blockquote"
        stack.append(_Open(node, element.iter_children(), look, is_quoted, is_interface))
        if node.tag in _BLOCKS and not look.hidden:
            seen.end_paragraph(Mark.QUOTE if parent.is_quoted else None)
        is_gap = node.tag == "br" or node.tag in _BLOCKS
        add((" " if is_gap else "“" * (node.tag == "q")) + (node.text or ""), stack[-1])
    return seen.document()


def _parsed(data: bytes, name: str) -> Any:
    from lxml import etree

    if data.count(b"<") > MAX_HTML_TAGS:
        raise file_error(name, Message("a page may have at most {limit:,} tags", limit=MAX_HTML_TAGS))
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
            raise file_error(
                name,
                Message("its bytes do not fit the charset that it declares; save it again as UTF-8"),
                error.line,
            )
    return etree.Element("html") if root is None else root


def _style_texts(root: Any, name: str) -> list[str]:
    styles = (style.text or "" for style in root.iter("style") if style.get("media") != "print")
    texts = [_EMBEDDED_FILE.sub("", text) for text in styles]
    if sum(map(len, texts)) > MAX_CSS_CHARACTERS:
        raise file_error(
            name, Message("a page may have at most {limit:,} characters of CSS", limit=MAX_CSS_CHARACTERS)
        )
    return texts


def _is_interface(node: Any, look: Look, has_scripts: bool) -> bool:
    """Whether a concealed element is a menu, a label for screen readers, or a block that a script shows."""
    return (
        any(
            one.tag in _INTERFACE_TAGS
            or _INTERFACE_NAMES.search(f"{one.get('class')} {one.get('role')} {one.get('id')}")
            for one in (node, *node.iterancestors())
            if one.tag not in ("html", "body")
        )
        or next(node.iter("a", "button", "input", "math"), None) is not None
        or (has_scripts and look.hidden and node.tag in _BLOCKS - {"p"})
    )
