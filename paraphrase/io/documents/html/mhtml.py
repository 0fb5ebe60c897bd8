"""A page that a browser or Word saved in one file, with its styles, frames and pictures."""

import email
from functools import cache
from typing import Any
from urllib.parse import urljoin

from paraphrase.io.documents.document import Document
from paraphrase.io.documents.file import File, damaged
from paraphrase.io.documents.html.markup import Saved
from paraphrase.io.documents.html.reading import read_page
from paraphrase.messages import Message


def read_mhtml(file: File) -> Document:
    message = email.message_from_bytes(file.read().removeprefix(b"\xef\xbb\xbf").lstrip())
    parts: list[Any] = [part for part in message.walk() if not part.is_multipart()]
    pages = [part for part in parts if part.get_content_type() in ("text/html", "application/xhtml+xml")]
    if not pages:
        raise damaged(file.name, Message("no page is in it"))
    by_address = {}
    for part in parts:
        by_address[_address(part)] = by_address[f"cid:{part.get('Content-ID', '').strip('<>')}"] = part

    @cache
    def saved(part: Any) -> Saved:
        def find(link: str) -> Saved | None:
            found = by_address.get(link, by_address.get(urljoin(_address(part), link)))
            return None if found is None or found is part else saved(found)

        data = part.get_payload(decode=True)
        return Saved(data, part.get_content_charset(), part.get_content_type(), find, is_snapshot=True)

    return read_page(file, saved(pages[0]))


def _address(part: Any) -> str:
    return "".join(str(part.get("Content-Location", "")).split())
