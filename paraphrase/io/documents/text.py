"""Plain text."""

import re

from paraphrase.errors import file_error
from paraphrase.io.decoding import BINARY, decode
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.file import File

# Pasted text may have a few control characters. One in twenty means that it is not text.
_CONTROL, _SAMPLE = re.compile("[\0-\x08\x0e-\x1f]"), 100_000


def read_text(file: File) -> Document:
    """The text stays as it is in the file, so that offsets point into the file."""
    text = decode(file.read(), file.name)
    if len(_CONTROL.findall(text, 0, _SAMPLE)) > min(len(text), _SAMPLE) / 20:
        raise file_error(file.name, BINARY)
    return Document(file.name, text)
