"""What was added to a PDF page: answers in form fields, text boxes, stamps and ink."""

import ctypes
import math
import textwrap
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from paraphrase.io.documents.pdf.page import Fragment, upright
from paraphrase.io.documents.visibility import TINY_POINTS

_UNSHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_TEXT_FIELDS = (pdfium.FPDF_FORMFIELD_TEXTFIELD, pdfium.FPDF_FORMFIELD_COMBOBOX)
_EM = 10
_STROKES_OF_A_SENTENCE = 40  # A teacher's ticks and underlines are fewer.


class Typed(NamedTuple):
    text: str
    box: tuple[float, float, float, float]  # Left, bottom, right and top.


def has_handwriting(page: Any) -> bool:
    """Whether words were written on the page with a stylus."""
    strokes = 0
    for number in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, number)
        strokes += pdfium.FPDFAnnot_GetInkListCount(annotation)
        pdfium.FPDFPage_CloseAnnot(annotation)
    return strokes >= _STROKES_OF_A_SENTENCE


def flatten_typing(page: Any) -> list[Typed] | None:
    """Make the typing part of the page, which must then be loaded again, and give what it says.

    Comments, highlights and buttons are dropped. None means that the page has no typing, and is unchanged.
    """
    count = pdfium.FPDFPage_GetAnnotCount(page)
    found = [_typed(page, number) for number in range(count)]
    if not any(found):
        return None
    for number in reversed(range(count)):
        if not found[number]:
            pdfium.FPDFPage_RemoveAnnot(page, number)
    pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
    return [typed for typed in found if typed and typed.text.strip()]


def _typed(page: Any, number: int) -> Typed | None:
    annotation, box = pdfium.FPDFPage_GetAnnot(page, number), pdfium.FS_RECTF()
    try:
        if pdfium.FPDFAnnot_GetFlags(annotation) & _UNSHOWN or not pdfium.FPDFAnnot_GetRect(annotation, box):
            return None
        text = _text(annotation, page.formenv)
    finally:
        pdfium.FPDFPage_CloseAnnot(annotation)
    (left, right), (bottom, top) = sorted((box.left, box.right)), sorted((box.bottom, box.top))
    return None if text is None else Typed(text, (left, bottom, right, top))


def _text(annotation: Any, form: Any) -> str | None:
    def entry(key: bytes) -> str:
        return _string(partial(pdfium.FPDFAnnot_GetStringValue, annotation, key))

    match pdfium.FPDFAnnot_GetSubtype(annotation):
        case pdfium.FPDF_ANNOT_FREETEXT:
            return entry(b"Contents")
        case pdfium.FPDF_ANNOT_STAMP:
            return ""
        case pdfium.FPDF_ANNOT_WIDGET if entry(b"FT") == "Tx" and entry(b"V"):
            return entry(b"V")
        case pdfium.FPDF_ANNOT_WIDGET if (
            form and pdfium.FPDFAnnot_GetFormFieldType(form, annotation) in _TEXT_FIELDS
        ):
            return _string(partial(pdfium.FPDFAnnot_GetFormFieldValue, form, annotation))
    return None


def _string(get: Callable[[Any, int], int]) -> str:
    buffer = ctypes.create_string_buffer(size := max(get(None, 0), 2))
    get(ctypes.cast(buffer, ctypes.POINTER(pdfium.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", "replace")


def with_undrawn(fragments: list[Fragment], typing: list[Typed], turn: int) -> list[Fragment]:
    """A field may hold more than its box has room for, or leave the drawing to the viewer."""
    for typed in typing:
        left, right, bottom, top = upright(typed.box, turn)
        inside = [
            one
            for one in fragments
            if bottom - 2 <= one.baseline <= top and one.left < right and one.right > left
        ]
        drawn, whole = (
            [_squeezed("".join(text for text, _ in one.pieces)) for one in inside],
            _squeezed(typed.text),
        )
        own = {id(one): text for one, text in zip(inside, drawn, strict=True) if text in whole}
        if whole in "".join(drawn) or "".join(own.values()) == whole:
            continue
        is_tiny = min(right - left, top - bottom) <= 2 * TINY_POINTS
        width = max(math.ceil(2 * (right - left) / _EM), 40)
        text = "\n".join(
            part
            for line in typed.text.splitlines()
            for part in textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
        )
        order = min((one.order for one in inside if id(one) in own), default=len(fragments))
        fragments = [one for one in fragments if id(one) not in own]
        fragments.append(Fragment([(text, "tiny" * is_tiny)], left, right, top - _EM, _EM, turn, order))
    return fragments


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text))
