"""A file that lies under one name and is known by another: an upload, or a member of a zip."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

_LONGEST_NAME = 400
_UNSHOWN = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# The readers go by the suffix. Nothing else of a name reaches the disk.
_SUFFIX = re.compile(r"\.[a-z0-9]{1,8}(\.gz)?\Z")
# What systems and editors leave beside people's files.
_LITTER = re.compile(
    r"(^|/)(__MACOSX/|\.git/|\._|~\$|\.~lock\.|(\.DS_Store|Thumbs\.db|desktop\.ini)$)", re.IGNORECASE
)


class NamedFile(NamedTuple):
    """`fault` says why it cannot be read, where that is known already. `zip` is the upload that held it."""

    name: str
    path: Path
    fault: str | None = None
    zip: str | None = None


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


def common_start(names: Iterable[Sequence[str]]) -> list[str]:
    """The parts that all the names begin with."""
    levels = zip(*names, strict=False)
    return [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, levels)]
