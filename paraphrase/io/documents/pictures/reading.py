"""The prose that a document's pictures show, such as a screenshot of a page."""

import io
import math
from collections.abc import Hashable
from functools import cached_property
from typing import Any

from PIL import Image, ImageOps

from paraphrase.errors import about_file, file_error, warn
from paraphrase.io.documents.file import File
from paraphrase.io.documents.pictures.metafiles import is_metafile, text_and_bitmap
from paraphrase.io.documents.pictures.ocr import LONGEST_SIDE, MAX_RECOGNITIONS, Tesseract
from paraphrase.io.documents.pictures.picture import Picture
from paraphrase.io.documents.pictures.writing import cut_out, dark_on_light, find_writing, is_written_page
from paraphrase.io.documents.visibility import TINY_POINTS
from paraphrase.io.documents.vocabulary import known_share, with_words_joined
from paraphrase.messages import Message, Plural

_MAX_PIXELS = 40_000_000
_MAX_PIXELS_IN_ALL = 2_000_000_000  # A byte of a picture's file counts as a pixel.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "DIB")
_NARROWEST, _LOWEST = 150, 12
_WIDTH_FOR_OCR = 1600  # Letters at a screen's size are too small for Tesseract.
_PAGE_SIZE = (1200, 1200)


class PictureReader:
    def __init__(self, file: File) -> None:
        self._file = file
        self._met: set[Hashable] = set()
        self._unread = self._doubtful = self._passed_over = 0

    @cached_property
    def _tesseract(self) -> Tesseract:
        return Tesseract()

    def paragraphs_of(self, picture: Picture) -> list[str]:
        """A picture that comes again, like a logo, is read once."""
        if (picture.source, picture.crop) in self._met:
            return []
        self._met.add((picture.source, picture.crop))
        if self._file.spent.pixels > _MAX_PIXELS_IN_ALL:
            self._passed_over += 1
            return []
        try:
            text, grey = self._decoded(picture)
        except Image.DecompressionBombError:
            self._passed_over += 1
            return []
        except Exception:  # Pillow fails in many ways, and a broken picture shows a reader nothing either.
            return []
        paragraphs = [text] * (known_share(text) > 0.5) + (self._recognised(grey) if grey else [])
        is_tiny = picture.area < sum(map(len, paragraphs)) * TINY_POINTS**2 / 2
        return [] if is_tiny else paragraphs

    def report_unread(self, has_text: bool) -> None:
        """Where a document has no text, a picture that only might be a page is worth naming too."""
        if self._passed_over:
            cause: Message = Plural(
                "{count:,} picture was not searched for text, since the pictures are too large or too many",
                "{count:,} pictures were not searched for text, since the pictures are too large or too many",
                count=self._passed_over,
            )
        elif count := self._unread + self._doubtful * (not has_text):
            cause = Plural(
                "{count} picture seems to show text; {advice}",
                "{count} pictures seem to show text; {advice}",
                count=count,
                advice=self._tesseract.advice(self._file.spent.recognitions > MAX_RECOGNITIONS),
            )
        else:
            return
        report_unread(self._file.name, cause, has_text)

    def _decoded(self, picture: Picture) -> tuple[str, Any]:
        """The text that is kept as text, and the grey image if one is large enough to hold a sentence."""
        data = picture.load()
        self._file.spent.pixels += len(data)
        text, data = text_and_bitmap(data) if is_metafile(data) else ("", data)
        if not data:
            return text, None
        image: Any = Image.open(io.BytesIO(data), formats=_FORMATS)
        whole = picture.whole or [72 * side / (image.info.get("dpi", (0,))[0] or 96) for side in image.size]
        image.draft("L", (LONGEST_SIDE // 2, LONGEST_SIDE // 2))
        if math.prod(image.size) > _MAX_PIXELS:
            raise Image.DecompressionBombError
        self._file.spent.pixels += max(math.prod(image.size), math.prod(_PAGE_SIZE))
        left, top, right, bottom = (max(cut, 0) / whole[side % 2] for side, cut in enumerate(picture.crop))
        grey = cut_out(_grey(ImageOps.exif_transpose(image)), (left, top, 1 - right, 1 - bottom))
        return text, grey if grey.width >= _NARROWEST and grey.height >= _LOWEST else None

    def _recognised(self, grey: Any) -> list[str]:
        writing = find_writing(grey)
        if not writing and not is_written_page(ImageOps.contain(grey, _PAGE_SIZE)):
            return []
        self._file.spent.recognitions += 1
        can_recognise = self._tesseract.languages and self._file.spent.recognitions <= MAX_RECOGNITIONS
        scale = min(max(_WIDTH_FOR_OCR / grey.width, 1), 3, LONGEST_SIDE / max(grey.size))
        if can_recognise:
            prose = self._tesseract.prose_in(dark_on_light(ImageOps.scale(grey, scale)))
            if prose is not None:
                return [with_words_joined(passage.text) for passage in prose]
        if writing and (writing.is_ample or not can_recognise):
            self._unread += 1
        else:
            self._doubtful += 1
        return []


def _grey(image: Any) -> Any:
    """What is transparent becomes white, or black if the letters are light."""
    if not image.has_transparency_data:
        return image.convert("L")
    tones, opacity = image.convert("RGBA").convert("LA").split()
    counts = tones.histogram(opacity)
    ground = Image.new("L", image.size, 0 if sum(counts[200:]) > 0.99 * sum(counts) else 255)
    return Image.composite(tones, ground, opacity)


def report_unread(name: str, cause: Message, is_rest_enough: bool) -> None:
    """A warning, or a refusal where a share of what was read would say nothing."""
    if not is_rest_enough:
        raise file_error(name, Message("not read: {reason}", reason=cause))
    warn(about_file(name, Message("not checked in full: {reason}", reason=cause)))
