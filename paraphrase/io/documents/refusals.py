"""Files that people hand in as documents and that are not read, each with what to do instead."""

from paraphrase.errors import file_error
from paraphrase.io.documents.file import ZIP, File
from paraphrase.messages import Message

LINK = Message(
    "is a link, and does not hold the document itself; open it, and download the document as docx or PDF"
)

_OLD_OFFICE = "\xd0\xcf\x11\xe0"
_PRESENTATION = Message("is a presentation; open it and save it as a PDF")
_SPREADSHEET = Message("is a spreadsheet; to check its text as a document, save it as a PDF")
_MAIL = Message("is an e-mail; open it, and save its attachment, or print it to a PDF")
# A received mail's opening may be all routing.
_ENCODED_MAIL = r"(?ims).*^(received:|content-type: *multipart|content-transfer-encoding: *(base64|quoted))"
# The suffixes and the opening that a file must both have, where they are given. The first that fits counts.
_REFUSALS = (
    (".pages", "", Message("is an Apple Pages file; in Pages, export it to Word or PDF")),
    (".ppt .pps .key", f"{_OLD_OFFICE}|{ZIP}", _PRESENTATION),
    ("", rf"(?s){ZIP}(.*\nppt/|application/vnd\.oasis\.opendocument\.presentation)", _PRESENTATION),
    (".xls .numbers", f"{_OLD_OFFICE}|{ZIP}", _SPREADSHEET),
    ("", rf"(?s){ZIP}(.*\nxl/|application/vnd\.oasis\.opendocument\.spreadsheet)", _SPREADSHEET),
    (".msg", _OLD_OFFICE, _MAIL),
    (".eml", _ENCODED_MAIL, _MAIL),
    (
        ".docx",
        _OLD_OFFICE,  # Word wraps an encrypted file in the old format.
        Message("needs a password, or is a renamed .doc; in Word, save a docx copy without one"),
    ),
    (
        "",
        rf"{_OLD_OFFICE}|<\?xml[^>]*>\s*<(\?mso-application|w:wordDocument|pkg:package)",
        Message("is a .doc or another old Office file; open it in Word or LibreOffice and save it as docx"),
    ),
    (
        ".docx .odt .pdf",
        r"(?i)\s*<(!doctype html|html)",
        Message("is a web page that was saved in place of the document; download the document again"),
    ),
    (
        "",
        r"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|\0.{3}ftyp(hei|mif|avif)",
        Message("is an image; save it as a PDF, which OCR can read"),
    ),
    ("", r"\x1f\x8b|Rar!\x1a|7z\xbc\xaf", Message("is a gzip, rar or 7z archive; unpack it first")),
    (".webarchive", "", Message("is a page saved by Safari; open it there and export it as a PDF")),
    (".icloud", "", Message("is still in iCloud; open it once, so that it is downloaded")),
    (".gdoc .gsheet .gslides .gdraw .gform .gsite .url .webloc .website .lnk .desktop .paper", "", LINK),
    ("", r'\s*\[InternetShortcut]|\s*\{[^{}]*"doc_id"[^{}]*"(email|resource_\w+)"[^{}]*}\s*$', LINK),
)


def refuse_by_sight(file: File) -> None:
    for suffixes, opening, cause in _REFUSALS:
        if (not suffixes or file.suffix in suffixes.split()) and file.opens_with(opening):
            raise file_error(file.name, cause)
