"""The zip archives of XML parts that docx and odt files are."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from paraphrase.io.documents.file import File, damaged
from paraphrase.io.limits import check_unpacked_size
from paraphrase.messages import Message


class Archive:
    def __init__(self, file: File, opened: zipfile.ZipFile) -> None:
        self.file, self._zip = file, opened
        self._parts = {member.filename.lower(): member for member in opened.infolist()}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._parts

    def read(self, part: str) -> bytes:
        if part not in self:
            raise damaged(self.file.name, Message("its part {part} is missing", part=part))
        self.file.count_text(self._parts[part.lower()].file_size)
        return self.picture(part)

    def picture(self, part: str) -> bytes:
        """Unlike text, it counts only towards the size of the whole archive."""
        return self._zip.read(self._parts[part.lower()])

    def xml(self, part: str) -> Any:
        return parsed_xml(self.read(part))


@contextmanager
def opened_archive(file: File) -> Iterator[Archive]:
    with file.open() as stream:
        check_unpacked_size(stream, file.name)
        with zipfile.ZipFile(stream) as opened:
            yield Archive(file, opened)


def parsed_xml(data: bytes) -> Any:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def tag_of(element: Any) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attributes_of(element: Any) -> dict[str, str]:
    """By their names without namespaces."""
    return {} if element is None else {key.rpartition("}")[2]: value for key, value in element.items()}
