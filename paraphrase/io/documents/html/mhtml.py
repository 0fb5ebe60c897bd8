"""A page that a browser or Word saved in one file, with its styles, frames and pictures."""

import email

from paraphrase.io.documents.document import Document
from paraphrase.io.documents.file import File
from paraphrase.io.documents.html.reading import read_html


def read_mhtml(file: File) -> Document:
    parts = email.message_from_bytes(file.read().lstrip()).walk()
    page = next(part for part in parts if part.get_content_type() == "text/html")
    return read_html(file.inner(".html", page.get_payload(decode=True)))
