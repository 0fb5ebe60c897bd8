"""An uploaded file: where the server put it, and what the user calls it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from paraphrase.messages import Message

_LONGEST_NAME = 400
_UNSHOWN = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# The readers go by the suffix. Nothing else of a name reaches the disk.
_SUFFIX = re.compile(r"\.[a-z0-9]{1,8}(\.gz)?\Z")
# What systems and editors leave beside people's files.
_LITTER = re.compile(
    r"(^|/)(__MACOSX/|\.git/|\._|~\$|\.~lock\.|(\.DS_Store|Thumbs\.db|desktop\.ini)$)", re.IGNORECASE
)


class Upload(NamedTuple):
    """`fault` says why it cannot be read, where that is known already. `zip` is the upload that held it."""

    name: str
    path: Path
    fault: str | None = None
    zip: str | None = None

    def renamed_in(self, message: str) -> str:
        """The message with the user's name for the file, in place of the server's path."""
        if not isinstance(message, Message):
            return message.replace(str(self.path), self.name)
        data = message.as_data()
        for name, value in message.parameters.items():
            data["values"][name] = self.renamed_in(value) if isinstance(value, str) else value
        return Message.from_data(data)


def shown_name(given: str) -> str:
    r"""
    >>> shown_name("..\\9Б\\эссе.docx"), shown_name("/etc//notes\n.txt"), shown_name("..")
    ('9Б/эссе.docx', 'etc/notes.txt', 'unnamed')
    """
    parts = re.split(r"[/\\]", _UNSHOWN.sub("", unicodedata.normalize("NFC", given)))
    name = "/".join(part.strip() for part in parts if part.strip(". ")) or "unnamed"
    return (
        name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME // 2]}…{name[-_LONGEST_NAME // 2 :]}"
    )


def new_path(folder: Path, name: str) -> Path:
    suffix = _SUFFIX.search(name.lower())
    return folder / f"{uuid4().hex}{suffix[0] if suffix else ''}"


def is_litter(name: str) -> bool:
    return _LITTER.search(name) is not None


def distinctly_named(
    uploads: Sequence[Upload], folder: str = "", others: Sequence[Upload] = ()
) -> list[Upload]:
    """One that has the name of one of `others` goes under `folder`, and namesakes get numbers.

    >>> essay = Upload("essay.docx", Path())
    >>> [one.name for one in distinctly_named([essay, essay], "sources", [essay])]
    ['sources/essay.docx', 'sources/essay.docx (2)']
    """
    theirs = {one.name for one in others}
    taken, copies, renamed = set(theirs), Counter[str](), []
    for upload in uploads:
        name = wanted = labelled(folder, upload.name) if upload.name in theirs else upload.name
        while name in taken:
            copies[wanted] += 1
            name = f"{wanted} ({copies[wanted] + 1})"
        taken.add(name)
        renamed.append(upload._replace(name=name))
    return renamed


def labelled(label: str, name: str) -> str:
    return f"{shown_name(label)}/{name}" if label.strip() else name
