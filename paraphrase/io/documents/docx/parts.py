"""The XML parts of a docx file, and the links between them."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Self
from urllib.parse import unquote

from paraphrase.io.documents.archive import Archive, tag_of

_KNOWN_NAMESPACE = re.compile(
    r"http://(schemas\.openxmlformats\.org|purl\.oclc\.org/ooxml)/"
    r"|http://schemas\.microsoft\.com/office/(word|drawing)/20\d\d/|urn:schemas-microsoft-com:"
)
_CONTENT = [f"{{*}}{tag}" for tag in ("t", "symEx", "blip", "imagedata", "relIds", "chart", "anchor")]


class Part:
    """The part named "" is the package itself."""

    def __init__(self, archive: Archive, name: str = "") -> None:
        self.archive, self.name = archive, name

    @cached_property
    def root(self) -> Any:
        return self.archive.xml(self.name)

    @cached_property
    def _links(self) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by its id."""
        folder, name = posixpath.split(self.name)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Id"): (
                link.get("Type", "").rpartition("/")[2].lower(),
                posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/"),
            )
            for link in (self.archive.xml(listing) if listing in self.archive else ())
        }

    def related(self, kind: str) -> Iterator[Self]:
        for its_kind, name in self._links.values():
            if its_kind == kind.lower() and name in self.archive:
                yield type(self)(self.archive, name)

    def linked(self, link: str | None) -> Self | None:
        """None for a link to something outside the file."""
        _, name = self._links.get(link or "", ("", ""))
        return type(self)(self.archive, name) if name in self.archive else None


def shown_alternative(alternatives: Any) -> Any:
    """Of `mc:AlternateContent`: the first choice that Word understands and that holds something to read."""
    for option in alternatives:
        required = (option.nsmap.get(prefix, "") for prefix in option.get("Requires", "").split())
        is_understood = all(map(_KNOWN_NAMESPACE.match, required))
        if tag_of(option) == "Fallback" or (is_understood and next(option.iter(*_CONTENT), None) is not None):
            return option
    return ()
