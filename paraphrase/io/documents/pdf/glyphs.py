"""A PDF page's characters, gathered into fragments of lines."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from paraphrase.io.documents.pdf.annotations import Typed, with_undrawn
from paraphrase.io.documents.pdf.page import GUTTER_EMS, SLANTED, Fragment, Page
from paraphrase.io.documents.pdf.painting import CLIPPED, TextObject, address, mark_concealed
from paraphrase.io.documents.pdf.pictures import PagePictures
from paraphrase.io.documents.pictures.writing import is_written_page
from paraphrase.io.documents.visibility import as_superscript
from paraphrase.io.documents.vocabulary import lacks_spaces

_MOST_CHARACTERS_ON_A_SCAN = 400
_TIGHTEST_SPACE_EMS = 0.04


class _Glyph(NamedTuple):
    """Its place is measured along its own line, however that is turned."""

    text: str
    left: float
    right: float
    baseline: float
    turn: int
    follows_gap: bool  # PDFium takes the gap before it for a space.
    owner: TextObject


def read_page(page: Any, typing: list[Typed], pictures: PagePictures) -> Page:
    objects: dict[int, TextObject] = {}
    glyphs = list(_glyphs(page.get_textpage(), objects))
    turns = Counter(glyph.turn for glyph in glyphs if glyph.turn != SLANTED)
    turn = max(turns, key=turns.__getitem__, default=page.get_rotation() // 90)
    backdrop, has_text_layer = mark_concealed(page, objects)
    glyphs = [glyph for glyph in glyphs if glyph.owner.concealment != CLIPPED]
    fragments = _fragments(glyphs, math.inf)
    if lacks_spaces(" ".join(fragment.text for fragment in fragments)):
        gaps = [(after.left - before.right) / after.owner.em for before, after in pairwise(glyphs)]
        fragments = _fragments(glyphs, max(median(gaps), 0) + _TIGHTEST_SPACE_EMS)
    fragments = with_undrawn(fragments, typing, turn)
    if backdrop is None or has_text_layer:
        return Page(fragments, has_text_layer=has_text_layer)
    if sum(len(one.text) for one in fragments) < _MOST_CHARACTERS_ON_A_SCAN and is_written_page(backdrop):
        return Page(fragments, is_scan=True)
    pictured = pictures.read(page, backdrop, fragments, turn)
    return Page(fragments + (pictured or []), has_unread_picture=pictured is None)


def _glyphs(text_page: Any, objects: dict[int, TextObject]) -> Iterator[_Glyph]:
    handle, box, x, y = text_page.raw, pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    follows_gap = False
    for index in range(text_page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(handle, index)
        text_object = pdfium.FPDFText_GetTextObject(handle, index)
        if not text_object or (code <= ord(" ") and pdfium.FPDFText_IsGenerated(handle, index) == 1):
            follows_gap = True
            continue
        is_hyphen = code in (2, 0xFFFE) and pdfium.FPDFText_IsHyphen(handle, index) == 1
        text = "-" if is_hyphen else chr(code) if 0 < code < 0x110000 else "\ufffd"
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        if (owner := objects.get(key := address(text_object))) is None:
            owner = objects[key] = _text_object(text_page, index, text_object, [left, bottom, right, top])
        old = owner.box
        owner.box = [min(old[0], left), min(old[1], bottom), max(old[2], right), max(old[3], top)]
        owner.length += not text.isspace()
        turn = round(owner.angle / 90)
        place = (
            (left, right, y.value),
            (bottom, top, -x.value),
            (-right, -left, -y.value),
            (-top, -bottom, x.value),
        )[turn % 4]
        yield _Glyph(
            text, *place, turn % 4 if abs(owner.angle - 90 * turn) < 10 else SLANTED, follows_gap, owner
        )
        follows_gap = False


def _text_object(text_page: Any, index: int, handle: Any, box: list[float]) -> TextObject:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text_page.raw, index, matrix)
    size = pdfium.FPDFText_GetFontSize(text_page.raw, index)
    across, up = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
    em = abs(size) * up
    if em <= 2:  # A bitmap font, as in old TeX output, may call any size 1. Its letters tell the true one.
        _, bottom, _, top = text_page.get_charbox(index)
        em = max(em, 1.5 * (top - bottom), 0.01)
    angle = math.degrees(math.atan2(matrix.b, matrix.a)) + 180 * (size < 0)
    return TextObject(handle, em, across / up if up else 0, angle, box)


def _fragments(glyphs: list[_Glyph], space_ems: float) -> list[Fragment]:
    """A gap of over `space_ems` is a space, even where PDFium finds none."""
    fragments: list[Fragment] = []
    last: _Glyph | None = None
    for glyph in glyphs:
        piece = (glyph.text, glyph.owner.concealment)
        if glyph.text == " ":  # Spaces take no part in the layout, since they may fill a gutter.
            if fragments:
                fragments[-1].pieces.append(piece)
            continue
        if last and _continues(last, glyph, fragments[-1].em):
            fragment = fragments[-1]
            gap = (glyph.left - last.right) / max(fragment.em, glyph.owner.em)
            # PDFium finds gaps around tiny letters that are no gaps to a reader.
            if gap > space_ems or (
                glyph.follows_gap and (gap > 0.1 or not (piece[1] or last.owner.concealment))
            ):
                is_concealed = piece[1] and piece[1] == last.owner.concealment
                fragment.pieces.append((" ", piece[1] if is_concealed else ""))
            is_raised = glyph.baseline - fragment.baseline > 0.2 * fragment.em > 0.23 * glyph.owner.em
            fragment.pieces.append((as_superscript(glyph.text), piece[1]) if is_raised else piece)
            fragment.right = max(fragment.right, glyph.right)
            if not piece[1] and glyph.owner.em > fragment.em:  # It began with a note mark or a tiny letter.
                fragment.em, fragment.baseline = glyph.owner.em, glyph.baseline
        else:
            fragments.append(
                Fragment(
                    [piece],
                    glyph.left,
                    glyph.right,
                    glyph.baseline,
                    glyph.owner.em,
                    glyph.turn,
                    len(fragments),
                )
            )
        last = glyph
    for fragment in fragments:
        runs = groupby(fragment.pieces, itemgetter(1))
        fragment.pieces = [(_paired("".join(map(itemgetter(0), run))), how) for how, run in runs]
    return fragments


def _continues(last: _Glyph, glyph: _Glyph, line_em: float) -> bool:
    if SLANTED in (last.turn, glyph.turn) or last.turn != glyph.turn:
        return last.turn == glyph.turn
    em = max(line_em, glyph.owner.em)
    return (
        abs(glyph.baseline - last.baseline) < 0.6 * em
        and -1.2 * em < glyph.left - last.right < GUTTER_EMS * em
    )


def _paired(text: str) -> str:
    """PDFium gives a character beyond the basic plane as two surrogates."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
