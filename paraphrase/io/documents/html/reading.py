"""The text that a page shows."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from cssselect2 import ElementWrapper

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document, Mark, check_nesting
from paraphrase.io.documents.file import File
from paraphrase.io.documents.html.css import StyleSheet, styled
from paraphrase.io.documents.html.markup import Saved, parsed, style_texts
from paraphrase.io.documents.pictures.picture import Picture
from paraphrase.io.documents.refusals import LINK
from paraphrase.io.documents.seen_text import SeenText
from paraphrase.io.documents.visibility import WHITE, Look, points_in

_UNSEEN = frozenset(
    "script style template title select del rt rp desc defs symbol metadata annotation".split()  # noqa: SIM905
)
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre
    section summary table td text textarea th tr ul""".split()  # noqa: SIM905
)
_CONTENTS_NAMES = re.compile(r"(?<![\w-])(toc|doc-toc|table-of-contents|msotoc\d)(?![\w-])", re.IGNORECASE)
_NOTE_LINK = re.compile(r"#(_?(ftn|edn|ftnt|fn|footnote|cite_note|sdfootnote|sdendnote))(?!.*(ref|anc$))")
# A page hides these in the ordinary course of things, so they are left out without a note.
_INTERFACE_TAGS = frozenset("nav header footer aside menu dialog form button math svg".split())  # noqa: SIM905
_INTERFACE_NAMES = re.compile(
    r"menu|nav|modal|dialog|pop|cookie|banner|tooltip|dropdown|tab-?pane|collaps|accordion|spoiler|skip|math"
    r"|sr-only|screen-?reader|visually-?hidden",
    re.IGNORECASE,
)
_LONGEST_REDIRECTION = 500
_BYTES_A_FRAME = 10_000  # Even an empty one takes time.


@dataclass(frozen=True)
class _Open:
    """An element that is being read."""

    node: Any
    children: Iterator[Any]
    look: Look
    role: Mark | None = None
    indent: float | None = 0
    is_interface: bool = False


def read_html(file: File) -> Document:
    return read_page(file, Saved(file.read()))


def read_page(file: File, page: Saved) -> Document:
    seen = SeenText(file)
    reader = _Reader(file, page, seen)
    reader.read()
    document = seen.document()
    if len(document.text) < _LONGEST_REDIRECTION and reader.leads_elsewhere():
        raise file_error(file.name, LINK)
    return document


class _Reader:
    def __init__(self, file: File, page: Saved, seen: SeenText) -> None:
        self._file, self._page, self._seen = file, page, seen
        self._root = parsed(page, file.name)
        texts, has_all_styles = style_texts(self._root, page, file.name)
        self._sheet = StyleSheet(texts, most_siblings=max(map(len, self._root.iter())))
        self._has_scripts = page.is_snapshot or self._root.find(".//script") is not None
        self._ground = Look(background=WHITE if has_all_styles else None)  # Any could be coloured elsewhere.

    def leads_elsewhere(self) -> bool:
        refreshes = (one for one in self._root.iter("meta") if one.get("http-equiv", "").lower() == "refresh")
        return any("url" in one.get("content", "").lower() for one in refreshes)

    def read(self) -> None:
        stack = [_Open(None, iter([ElementWrapper.from_html_root(self._root)]), self._ground)]
        while stack:
            if (element := next(stack[-1].children, None)) is None:
                closed = stack.pop()
                if stack:
                    self._close(closed)
                    self._add(closed.node.tail, stack[-1])
            elif _is_unseen(element.etree_element):
                self._add(element.etree_element.tail, stack[-1])
            else:
                check_nesting(self._file.name, len(stack))
                stack.append(self._open(element, stack[-1]))

    def _open(self, element: Any, parent: _Open) -> _Open:
        node, style = element.etree_element, self._sheet.style_of(element)
        look = styled(replace(parent.look, is_raised=True) if node.tag == "sup" else parent.look, style)
        if node.tag in ("html", "body"):  # A page that hides itself does so only while it loads.
            look = replace(look, hidden=False, is_transparent=False, is_invisible=False)
        is_interface = parent.is_interface or (
            look.concealment != parent.look.concealment and self._is_interface(node, look)
        )
        role = parent.role or _role(node)
        opened = _Open(node, element.iter_children(), look, role, _indent(node, style, parent), is_interface)
        if node.tag in _BLOCKS and not look.hidden:
            self._seen.end_paragraph(parent.role, parent.indent)
        if style.get("page-break-before") == "always":
            self._seen.mark(Mark.PAGE_END)
        is_gap = node.tag == "br" or node.tag in _BLOCKS
        self._add((" " if is_gap else "“" * (node.tag == "q")) + (node.text or ""), opened)
        if not look.concealment:
            self._read_embedded(node, look)
        return opened

    def _close(self, closed: _Open) -> None:
        node = closed.node
        self._add("”" * (node.tag == "q"), closed)
        if node.tag == "a" and (_NOTE_LINK.match(node.get("href", "")) or node.get("role") == "doc-noteref"):
            self._seen.mark(Mark.NOTE)
        if node.tag in _BLOCKS and not closed.look.hidden:
            self._seen.end_paragraph(closed.role, closed.indent)

    def _add(self, text: str | None, within: _Open) -> None:
        if not (within.is_interface and within.look.concealment):
            self._seen.add(text, within.look)

    def _read_embedded(self, node: Any, look: Look) -> None:
        """What was typed into a field, and the pictures and frames that the file itself holds."""
        if node.tag == "input" and node.get("type", "text").lower() in ("text", "search"):
            self._seen.add(f" {node.get('value', '')} ", look)
        elif node.tag == "img" and (image := self._page.linked(node.get("src"))):
            area = math.prod(points_in(f"{node.get(side)}px") or math.inf for side in ("width", "height"))
            self._seen.add_drawn(Picture(node.get("src"), lambda: image.data, area), look)
        elif node.tag in ("iframe", "frame"):
            own = node.get("srcdoc")
            frame = (
                self._page._replace(data=own.encode(), charset="utf-8")
                if own
                else self._page.linked(node.get("src"))
            )
            if frame and "html" in frame.media_type:
                self._file.count_text(len(frame.data) + _BYTES_A_FRAME)
                _Reader(self._file, frame, self._seen).read()

    def _is_interface(self, node: Any, look: Look) -> bool:
        """Whether a concealed element is a menu, a label for screen readers, or what a script shows."""
        return (
            any(
                one.tag in _INTERFACE_TAGS or _INTERFACE_NAMES.search(_names(one))
                for one in (node, *node.iterancestors())
                if one.tag not in ("html", "body")
            )
            or next(node.iter("a", "button", "input", "math"), None) is not None
            or (self._has_scripts and look.concealment == "hidden" and node.tag in _BLOCKS - {"p"})
        )


def _is_unseen(node: Any) -> bool:
    """A browser saves what a component shows as a template with a shadow mode."""
    return node.tag in _UNSEEN and not (node.get("shadowrootmode") or node.get("shadowmode"))


def _names(node: Any) -> str:
    return f"{node.get('class')} {node.get('role')} {node.get('id')}"


def _role(node: Any) -> Mark | None:
    if node.tag == "blockquote":
        return Mark.QUOTE
    return (
        Mark.CONTENTS if node.tag not in ("html", "body") and _CONTENTS_NAMES.search(_names(node)) else None
    )


def _indent(node: Any, style: dict[str, str], parent: _Open) -> float | None:
    """A paragraph's own margin. Those of the boxes around it are the page's layout."""
    is_set_apart = node.tag in ("li", "table") or style.get("text-align") in ("center", "right")
    if parent.indent is None or is_set_apart or style.get("text-indent", "").startswith("-"):
        return None
    return points_in(style.get("margin-left", "")) if node.tag == "p" else parent.indent
