"""What a course system writes itself: Blackboard's receipt for an attempt, and Canvas's page for a link."""

import re
from pathlib import PurePath
from typing import NamedTuple

from paraphrase.io.documents.document import Document
from paraphrase.io.documents.file import File
from paraphrase.io.documents.formats import read_file
from paraphrase.io.exports.course_systems import BLACKBOARD, CANVAS

# The labels are in the teacher's language, so only the shape is relied on: a head, and three parts.
_LABEL = r"\n[ \t]*\n[^\n:]{1,40}:[ \t]*\n"
_HEAD = re.compile(rf"[^\n:]{{1,30}}: *(?P<name>[^\n]{{1,200}}?) *\([^\n()]+\) *(?:\n[^\n]+){{1,9}}{_LABEL}")
_MARKUP = re.compile(r"</(?:p|div|span)>|<br\b", re.IGNORECASE)
# One short line is the system's "There is no submission text", or a pupil's "See the attached file".
_LONGEST_REMARK = 110


class Receipt(NamedTuple):
    """The pupil's name, if it gives one, and any work that was typed into it."""

    name: str
    typed: Document | None


def as_receipt(document: Document) -> Receipt | None:
    name = PurePath(document.name).name
    if (named := CANVAS.match(name)) and named["link"]:
        return Receipt("", None)
    if not (named := BLACKBOARD.match(name)) or not named["receipt"]:
        return None
    text = "\n".join(document.text.splitlines())
    if not (head := _HEAD.match(text)):
        return None
    # The pupil's own text may have lines that look like labels, so the last two are the receipt's.
    labels = list(re.finditer(_LABEL, text[head.end() :] + "\n"))[-2:]
    bounds = [0, *(bound for label in labels for bound in label.span())]
    body = text[head.end() :]
    parts = [body[start:end].strip() for start, end in zip(bounds[::2], bounds[1::2], strict=False)] or [body]
    typed = "\n\n".join(part for part in parts if len(re.sub("<[^<>]*>", "", part)) > _LONGEST_REMARK)
    suffix = ".html" if _MARKUP.search(typed) else ".txt"
    return Receipt(
        head["name"], read_file(File(document.name, suffix, typed.encode("utf-8-sig"))) if typed else None
    )
