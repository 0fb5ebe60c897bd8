"""Documents of any format as text, and the files that a list of paths stands for."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.file import File, damaged
from paraphrase.io.documents.formats import read_file
from paraphrase.io.documents.refusals import LINK, refuse_by_sight
from paraphrase.messages import Message

# Hidden files, Word's locks and Windows's notes on a folder. iCloud hides the stand-in for a real file.
_NOT_A_DOCUMENT = re.compile(r"\.(?!.+\.icloud$)|~\$|(desktop\.ini|thumbs\.db)$", re.IGNORECASE)
_ONLY_LINKS = re.compile(r"(\s*+https?://\S++)++\s*+")


def document_paths(paths: Iterable[str | Path]) -> list[Path]:
    """Each file once. A folder stands for all the files under it, in the order of their names."""
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise file_error(path, Message("no such file or folder"))
        for file in _files_under(path) if _is_folder(path) else [path]:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _files_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        is_hidden = any(map(_NOT_A_DOCUMENT.match, inner.parts))
        is_in_bundle = any(parent.suffix == ".pages" for parent in inner.parents)
        if not is_hidden and not is_in_bundle and not _is_folder(path):
            yield path


def _is_folder(path: Path) -> bool:
    """Apple Pages may save one document as a folder."""
    return path.is_dir() and path.suffix != ".pages"


def read_document(path: Path) -> Document:
    name, suffix = str(path), path.suffix.lower()
    try:
        if path.exists() and not path.is_file():
            refuse_by_sight(File(name, suffix, b""))
            raise file_error(path, Message("expected a file, found a pipe or a device"))
        document = read_file(File(name, suffix, path)).checked()
    except OSError as error:
        raise file_error(
            path, Message("cannot be opened ({reason})", reason=error.strerror or error)
        ) from None
    except ParaphraseError:
        raise
    except Exception as error:  # Each library has its own ways to fail on a damaged file.
        raise damaged(name) from error
    if _ONLY_LINKS.fullmatch(document.text):
        raise file_error(path, LINK)
    return document
