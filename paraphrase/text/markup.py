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
_ATTRIBUTES = r"\s+(?:class|dir|href|style)=[^<>]*>(?!\s*</)"
_WRITTEN_BY_A_PROGRAM = re.compile(
    rf"<(?:a|font|span){_ATTRIBUTES}|(?<!\w )<(?:div|p){_ATTRIBUTES}|\S{_BREAK}", re.IGNORECASE
)
_TAG = re.compile(r"</?([^\s<>/!?]*)(?=[\s/>])")
_ENTITY = re.compile(r"(?<=\S)&(?:nbsp|quot|amp|[lr]aquo|[mn]dash|#\d+);|&(?:quot|laquo|nbsp);(?=\w)")
_BLOCKS = "p div br hr li tr td th blockquote pre h1 h2 h3 h4 h5 h6".split()  # noqa: SIM905
# What these look like is a part of what they say: 10<sup>3</sup> is not 103.
_MARKS = {"sup": ("^", ""), "sub": ("_", ""), "s": ("~", "~"), "del": ("~", "~"), "strike": ("~", "~")}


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
    from lxml.html.defs import tags

    def kept_unless_a_tag(match: re.Match[str]) -> str:
        """As in <ann@mail.org>. Word writes <o:p>."""
        is_a_tag = not match[1] or match[1].lower() in tags or re.fullmatch(r"\w:\w+", match[1])
        return match[0] if is_a_tag else html.escape(match[0])

    escaped = _TAG.sub(kept_unless_a_tag, text).encode(errors="replace")
    root = etree.fromstring(escaped, etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if root is None:
        return text
    etree.strip_elements(root, "head", "script", "style", etree.Comment, with_tail=False)
    for element in root.iter(*_BLOCKS):
        element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    for element in root.iter(*_MARKS):
        before, after = _MARKS[element.tag]
        element.text, element.tail = before + (element.text or ""), after + (element.tail or "")
    for element in root.iter("a", "img"):
        address = element.get("href") or element.get("src") or ""
        is_an_address, address = (
            address.startswith(("http", "www", "mailto:")),
            address.removeprefix("mailto:"),
        )
        if is_an_address and address not in "".join(element.itertext()):
            element.tail = f" {address} {element.tail or ''}"
    return " ".join("".join(root.itertext()).split()) or text
