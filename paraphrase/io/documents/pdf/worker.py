"""A program that prints a PDF's pages as JSON: worker FILE MOST_BYTES [PAGE_TO_RECOGNISE...]

PDFium unpacks a page whole, however large it is, so only a process of its own can be held to a limit.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import astuple, replace
from typing import Any

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.io.documents.document import check_length
from paraphrase.io.documents.file import damaged, locked
from paraphrase.io.documents.pictures.ocr import Tesseract
from paraphrase.messages import Message

MAX_PAGES = 5_000
MAX_PDF_FRAGMENTS = 500_000


def limit_memory(most_bytes: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Only Linux is sure to have this limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))


def _pages(pdf: Any, file: str) -> Iterator[Any]:
    from paraphrase.io.documents.pdf.annotations import flatten_typing, has_handwriting
    from paraphrase.io.documents.pdf.glyphs import read_page
    from paraphrase.io.documents.pdf.pictures import PagePictures

    if len(pdf) > MAX_PAGES:
        raise file_error(file, Message("a PDF may have at most {limit:,} pages; split it", limit=MAX_PAGES))
    length = fragments = 0
    for page in pdf:  # A quick pass, so that a file past the limit is refused before the slow one.
        with closing(page):
            check_length(file, length := length + page.get_textpage().count_chars())
    pictures = PagePictures()
    for number in range(len(pdf)):
        page = pdf[number]
        is_written_on = has_handwriting(page)
        if (typing := flatten_typing(page)) is not None:
            page.close()
            page = pdf[number]
        with closing(page):
            found = read_page(page, typing or [], pictures)
        if (fragments := fragments + len(found.fragments)) > MAX_PDF_FRAGMENTS:
            raise file_error(
                file,
                Message(
                    "a PDF may have at most {limit:,} separate pieces of text; split it",
                    limit=MAX_PDF_FRAGMENTS,
                ),
            )
        yield astuple(replace(found, has_handwriting=is_written_on))


def _recognised(pdf: Any, numbers: list[int]) -> Iterator[str]:
    from paraphrase.io.documents.pdf.pictures import rendered

    tesseract = Tesseract()
    for number in numbers:
        with closing(pdf[number]) as page:
            yield "\n".join(passage.text for passage in tesseract.recognise(rendered(page)))


def read(file: str, to_recognise: list[int]) -> dict[str, Any]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(file)) as pdf:
            if pdf.get_formtype() == pypdfium2.raw.FORMTYPE_XFA_FULL:
                cause = Message(
                    "is a form that only Adobe Reader shows; open it there and print it to a new PDF"
                )
                raise file_error(file, cause)
            if pdf.get_formtype() == pypdfium2.raw.FORMTYPE_ACRO_FORM:
                pdf.init_forms()
            return {"pages": list(_recognised(pdf, to_recognise) if to_recognise else _pages(pdf, file))}
    except ParaphraseError as error:
        return {"error": error.args[0].as_data()}
    except (pypdfium2.PdfiumError, OSError) as error:
        if getattr(error, "err_code", None) in (
            pypdfium2.raw.FPDF_ERR_PASSWORD,
            pypdfium2.raw.FPDF_ERR_SECURITY,
        ):
            return {"error": locked(file).args[0].as_data()}
        return {"error": damaged(file).args[0].as_data()}


if __name__ == "__main__":
    memory, *numbers = map(int, sys.argv[2:])
    limit_memory(memory)
    json.dump(read(sys.argv[1], numbers), sys.stdout)
