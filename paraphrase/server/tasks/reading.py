"""Uploads as documents that bear their users' names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from paraphrase.io.documents.document import Document
from paraphrase.io.exports.files import NamedFile
from paraphrase.messages import Message
from paraphrase.progress import progress_bar
from paraphrase.search.reuse.reading.inputs import Read, Unread, read_named
from paraphrase.server.http.faults import Refusal


def read_uploads(files: Mapping[str, list[NamedFile]], most_characters: int) -> dict[str, list[Read]]:
    """By the form's field."""
    read: dict[str, list[Read]] = {field: [] for field in files}
    uploads, characters = [(field, file) for field in files for file in files[field]], 0
    for field, file in progress_bar("reading", uploads, unit="files"):
        read[field].append(document := read_named(file))
        characters += len(document.text) if isinstance(document, Document) else 0
        if characters > most_characters:
            message = Message(
                "the documents may have at most {limit:,} characters in all; send fewer",
                limit=most_characters,
            )
            raise Refusal(413, message, "documents")
    return read


def causes(inputs: Sequence[Read]) -> dict[str, str]:
    return {one.name: one.cause for one in inputs if isinstance(one, Unread)}


def distinctly_named(inputs: Sequence[Read], folder: str = "", others: Sequence[Read] = ()) -> list[Read]:
    """Namesakes get numbers. One with the name of one of `others`, but other content, goes under `folder`.

    >>> ann, bob = Document("essay.docx", "Ann's"), Document("essay.docx", "Bob's")
    >>> [one.name for one in distinctly_named([ann, bob, bob], "sources/", [ann])]
    ['essay.docx', 'sources/essay.docx', 'sources/essay.docx (2)']
    """
    theirs = {one.name: one for one in others}
    taken, copies, renamed = set(theirs), Counter[str](), []
    for one in inputs:
        if theirs.get(one.name) != one:
            name = wanted = folder + one.name if one.name in theirs else one.name
            while name in taken:
                copies[wanted] += 1
                name = f"{wanted} ({copies[wanted] + 1})"
            taken.add(name)
            one = replace(one, name=name) if isinstance(one, Document) else one._replace(name=name)
        renamed.append(one)
    return renamed
