"""Adding a class's essays to a collection, with their writers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from paraphrase.io.documents.document import Document
from paraphrase.io.exports.writers import WriterIs
from paraphrase.search.retrieval.judged_pairs import ModelSpec
from paraphrase.search.reuse.archive import SENTENCES, store_to_keep_in
from paraphrase.search.reuse.matching.pair_model import PairModel
from paraphrase.search.reuse.reading.inputs import InputReader, Inputs
from paraphrase.search.reuse.reading.submissions import Submissions
from paraphrase.search.reuse.result import ScanResult
from paraphrase.search.store.documents import Filed
from paraphrase.search.store.entries import Changes
from paraphrase.search.store.keeping import keep
from paraphrase.search.store.store import HasStore


def filed_documents(
    documents: Inputs, label: str = "", writer_is: WriterIs = "auto"
) -> tuple[list[Filed], dict[str, str]]:
    """Also the cause for each file that cannot be read."""
    submissions = Submissions(InputReader().read(documents), (), writer_is)
    return list(submissions.filed(label).values()), submissions.unread


def keep_documents(
    documents: Inputs,
    collection: str | Path | HasStore,
    *,
    label: str = "",
    model: ModelSpec = "default",
    translators: Sequence[str] | None = None,
) -> Changes:
    """What `keep_in` does, without a scan."""
    store, encoding = store_to_keep_in(collection), PairModel(model, None, translators, 1).encoding
    filed, unread = filed_documents(documents, label)
    return replace(keep(store, SENTENCES, encoding, filed), unread=unread)


def keep_result(
    result: ScanResult,
    collection: str | Path | HasStore,
    *,
    label: str = "",
    model: ModelSpec = "default",
    translators: Sequence[str] | None = None,
) -> Changes:
    """What `keep_in` does, for a finished scan, with its writers as the review leaves them."""
    store, encoding = store_to_keep_in(collection), PairModel(model, None, translators, 1).encoding
    known_as = {
        result.writer_of[name]: file.known_as
        for name, file in reversed(result.files.items())
        if file.known_as
    }
    read = [one for one in result.inputs["documents"] if one.name in result.tallies]
    filed = [
        one._replace(writer=known_as.get(result.writer_of[one.document.name], ""))
        for one in filed_documents(read, label, "file")[0]
    ]
    assignment = [one for one in result.inputs["ignore"] if isinstance(one, Document)]
    return keep(store, SENTENCES, encoding, filed, assignment)
