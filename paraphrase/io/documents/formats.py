"""The list of document formats. A new one is a module with a reader, and a line here."""

from pkgutil import resolve_name
from typing import NamedTuple

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.file import MAX_FILE_BYTES, MAX_TEXT_BYTES, ZIP, File
from paraphrase.io.documents.refusals import refuse_by_sight
from paraphrase.messages import Message


class Format(NamedTuple):
    """`reader` names a function from a `File` to a `Document`. `signature` is matched to `File.opening`."""

    name: str
    reader: str
    suffixes: str
    signature: str | None = None
    most_bytes: int = MAX_TEXT_BYTES


_HTML = r"(?i)\s*+(<[?!][^>]*+>\s*+)*(<!doctype html|<html)"
_MHTML = r"(?i)\s*+([\w-]++:.*\n([ \t].*\n)*+)*content-type: *multipart/related"
_ODT = rf"{ZIP}application/vnd\.oasis\.opendocument|<\?xml[^>]*+>\s*+<office:document\s"

FORMATS = (
    Format("txt", "text:read_text", ".txt"),
    Format("Markdown", "markdown:read_markdown", ".md .markdown"),
    Format("HTML", "html.reading:read_html", ".html .htm .xhtml", _HTML),
    Format("MHTML", "html.mhtml:read_mhtml", ".mhtml .mht", _MHTML),
    Format("docx", "docx.reading:read_docx", ".docx", rf"(?is){ZIP}.*\nword/", MAX_FILE_BYTES),
    Format("odt", "odt.reading:read_odt", ".odt .fodt", _ODT, MAX_FILE_BYTES),
    Format("RTF", "rtf.reading:read_rtf", ".rtf", r"\s*\{\\rtf", MAX_FILE_BYTES),
    Format("PDF", "pdf.reading:read_pdf", ".pdf", "%PDF-", MAX_FILE_BYTES),
)
FORMAT_NAMES = ", ".join(format.name for format in FORMATS)


def read_file(file: File) -> Document:
    refuse_by_sight(file)
    format = _format_of(file)
    if file.size > format.most_bytes:
        cause = Message(
            "a file of this kind may have {limit:,} bytes; this one has {size:,}",
            limit=format.most_bytes,
            size=file.size,
        )
        raise file_error(file.name, cause)
    document: Document = resolve_name(f"{__package__}.{format.reader}")(file)
    return document


def _format_of(file: File) -> Format:
    """By the first bytes where they show it, else by the suffix. Anything else is tried as text."""
    for format in FORMATS:
        if format.signature and file.opens_with(format.signature):
            return format
    if file.opens_with(ZIP):
        cause = Message(
            "is another kind of zip archive; unpack it, or save the document as one of these: {formats}",
            formats=FORMAT_NAMES,
        )
        raise file_error(file.name, cause)
    return next((format for format in FORMATS if file.suffix in format.suffixes.split()), FORMATS[0])
