"""The text that an HTML fragment shows, for cells as a help desk exports them."""

import html
import re

_ELEMENTS = (
    "a|b|blockquote|body|code|div|em|font|h[1-6]|html|i|li|ol|p|pre|s|span|strong|sub|sup|table|td|tr|u|ul"
)
_BREAK = r"<(?:br|hr)\s*/?>"
# A fragment opens with a tag. Tags further in may be what the text is about: "Why is <b>x</b> not bold?"
_OPENING = re.compile(
    rf"\s*<(?:(?:{_ELEMENTS}|meta|style|img|br)(?:\s[^<>]*)?/?>|!--|!doctype)", re.IGNORECASE
)
_CLOSING = re.compile(rf"</(?:{_ELEMENTS})>|{_BREAK}", re.IGNORECASE)
# So those count only where a program wrote them: with attributes, or as the end of a line.
_WRITTEN_BY_A_PROGRAM = re.compile(
    rf"<(?:a|div|font|p|span)\s+(?:class|dir|href|style)=|\S{_BREAK}", re.IGNORECASE
)
_ENTITY = re.compile(r"(?<=\S)&(?:nbsp|quot|amp|[lr]aquo|[mn]dash|#\d+);|&(?:quot|laquo|nbsp);(?=\w)")
_BLOCKS = (
    "p",
    "div",
    "br",
    "hr",
    "li",
    "tr",
    "td",
    "th",
    "blockquote",
    "pre",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
)


def shown_text(text: str) -> str:
    """Any other text comes back as it is. Addresses of links and pictures stay: they may be all that differs.

    >>> shown_text('<div class="note"><p>My <b>card</b>&nbsp;is lost</p><p>Help!</p></div>')
    'My card is lost Help!'
    >>> shown_text("Why is <b>x</b> not bold if a < b?")
    'Why is <b>x</b> not bold if a < b?'
    """
    if "<" not in text or not (
        _CLOSING.search(text) and (_OPENING.match(text) or _WRITTEN_BY_A_PROGRAM.search(text))
    ):
        return " ".join(html.unescape(text).split()) if "&" in text and _ENTITY.search(text) else text
    from lxml import etree

    root = etree.fromstring(text.encode(errors="replace"), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if root is None:
        return text
    etree.strip_elements(root, "head", "script", "style", etree.Comment, with_tail=False)
    for element in root.iter(*_BLOCKS):
        element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    for element in root.iter("a", "img"):
        address = element.get("href") or element.get("src") or ""
        if address.startswith(("http", "www")) and address not in "".join(element.itertext()):
            element.tail = f" {address} {element.tail or ''}"
    return " ".join("".join(root.itertext()).split()) or text
