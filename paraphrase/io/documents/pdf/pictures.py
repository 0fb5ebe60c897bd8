"""Text that a PDF page shows as a picture or as outlines, beside text of its own."""

from functools import cached_property
from hashlib import sha256
from typing import Any

from paraphrase.io.documents.pdf.page import Fragment, upright
from paraphrase.io.documents.pictures.ocr import LONGEST_SIDE, MAX_RECOGNITIONS, RecognisedText, Tesseract
from paraphrase.io.documents.pictures.writing import Writing, cut_out, dark_on_light, find_writing
from paraphrase.io.documents.vocabulary import share_repeated

_DOTS_A_POINT = 300 / 72


def rendered(page: Any, **settings: Any) -> Any:
    """In grey, and large enough for OCR."""
    scale = min(_DOTS_A_POINT, LONGEST_SIDE / max(page.get_size()))
    return page.render(scale, grayscale=True, **settings).to_pil()


class PagePictures:
    """Reads those of one file. A letterhead that every page repeats is recognised once."""

    def __init__(self) -> None:
        self._recognised: dict[bytes, list[RecognisedText] | None] = {}

    @cached_property
    def _tesseract(self) -> Tesseract:
        return Tesseract()

    def read(self, page: Any, backdrop: Any, own: list[Fragment], turn: int) -> list[Fragment] | None:
        """`backdrop` shows `page`, whose text is made invisible. None means that text stays unread."""
        backdrop = backdrop.rotate(-90 * turn, expand=True)
        if (writing := find_writing(backdrop)) is None:
            return []
        if (key := sha256(backdrop.tobytes()).digest()) not in self._recognised:
            if not self._tesseract.languages or len(self._recognised) >= MAX_RECOGNITIONS:
                return None
            image = rendered(page, draw_annots=False, may_draw_forms=False).rotate(-90 * turn, expand=True)
            self._recognised[key] = self._tesseract.prose_in(dark_on_light(cut_out(image, writing.box)))
        if (prose := self._recognised[key]) is None:
            return None if writing.is_ample else []
        text = " ".join(fragment.text for fragment in own)  # Letters with effects come as both.
        new = [passage for passage in prose if share_repeated(passage.text, text) < 0.5]
        return [_placed(passage, writing, page, turn, len(own) + at) for at, passage in enumerate(new)]


def _placed(passage: RecognisedText, writing: Writing, page: Any, turn: int, order: int) -> Fragment:
    left, right, bottom, top = upright(page.get_bbox(), turn)
    left, top = left + writing.box[0] * (right - left), top - writing.box[1] * (top - bottom)
    dot = 1 / min(_DOTS_A_POINT, LONGEST_SIDE / max(page.get_size()))
    em = passage.line_height * dot
    sides = left + passage.left * dot, left + passage.right * dot
    return Fragment([(passage.text, "")], *sides, top - passage.top * dot - em, em, turn, order)
