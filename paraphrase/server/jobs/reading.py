"""Uploads as documents that bear their users' names."""

from collections.abc import Sequence
from dataclasses import replace

from paraphrase.errors import ParaphraseError, collected_warnings, warn
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.reading import read_document
from paraphrase.messages import Message
from paraphrase.progress import progress_bar
from paraphrase.search.reuse.reading.inputs import is_earlier_result
from paraphrase.server.http.faults import Refusal
from paraphrase.server.jobs.task import Outcome
from paraphrase.server.uploads.names import Upload


def read_uploads(uploads: Sequence[Upload], most_characters: int, outcome: Outcome) -> dict[str, Document]:
    """By name, which must be distinct. The outcome gets those that cannot be read."""
    documents, characters = {}, 0
    for upload in progress_bar("reading", uploads, unit="files"):
        if isinstance(document := _document_or_cause(upload), str):
            outcome.unread[upload.name] = document
            continue
        documents[upload.name] = document
        if (characters := characters + len(document.text)) > most_characters:
            message = Message(
                "the documents may have at most {limit:,} characters in all; send fewer",
                limit=most_characters,
            )
            raise Refusal(413, message, "documents")
    return documents


def _document_or_cause(upload: Upload) -> Document | str:
    if upload.fault:
        return upload.fault
    if is_earlier_result(upload.path):
        return Message("is the result of an earlier scan, and is left out")
    try:
        with collected_warnings() as messages:
            document = read_document(upload.path)
    except ParaphraseError as error:
        return upload.renamed_in(error.cause)
    for message in messages:
        warn(upload.renamed_in(message))
    return replace(document, name=upload.name)
