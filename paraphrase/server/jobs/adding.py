"""Adding documents to a collection, as a job."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import ClassVar

from paraphrase.messages import Message
from paraphrase.search.reuse.scanning import keep_documents
from paraphrase.search.store.documents import document_of
from paraphrase.server.http.faults import Refusal, blaming
from paraphrase.server.jobs.reading import read_uploads
from paraphrase.server.jobs.scanning import DOCUMENTS
from paraphrase.server.jobs.task import RESULT, UPLOADS, Kind, ModelChoice, Outcome, write_json
from paraphrase.server.shelf import open_by_name
from paraphrase.server.uploads.names import Upload, distinctly_named, labelled


@dataclass(frozen=True)
class AdditionTask:
    """With no `uploads`, the job's folder has a copy of a scan's `DOCUMENTS` in their place."""

    kind: ClassVar[Kind] = "addition"
    model: ModelChoice
    collection: Path
    label: str
    uploads: list[Upload] | None
    most_characters: int

    def run(self, folder: Path, outcome: Outcome) -> None:
        if self.uploads is None:
            stored = json.loads((folder / UPLOADS / DOCUMENTS).read_bytes())
            documents = [document_of(layout.pop("name"), layout.pop("text"), layout) for layout in stored]
        else:
            documents = list(
                read_uploads(distinctly_named(self.uploads), self.most_characters, outcome).values()
            )
        if not documents:
            raise Refusal(
                422, Message("expected at least one document that can be read, found none"), "documents"
            )
        with blaming("documents"):
            changes = keep_documents(
                [replace(document, name=labelled(self.label, document.name)) for document in documents],
                open_by_name(self.collection, self.model),
                model=self.model.name,
                translators=self.model.translators,
            )
        write_json(folder / RESULT, asdict(replace(changes, unread=outcome.unread)))
        outcome.counts = {name: len(getattr(changes, name)) for name in ("added", "replaced", "unchanged")}
