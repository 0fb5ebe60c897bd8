"""Adding to a collection: uploaded documents, a finished check's, or the rows of a table."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from paraphrase.io.documents.document import Document
from paraphrase.io.exports.files import NamedFile
from paraphrase.messages import Message
from paraphrase.search.collection.rows import entries_from, rows_of_table
from paraphrase.search.reuse.keeping import keep_documents, keep_result
from paraphrase.search.reuse.result import ScanResult
from paraphrase.search.store.entries import Changes
from paraphrase.server.http.faults import Refusal, blaming
from paraphrase.server.jobs.job import Outcome
from paraphrase.server.jobs.task import RESULT, ModelChoice, Parts, as_json
from paraphrase.server.shelf import open_by_name
from paraphrase.server.tables.uploaded import UploadedTable
from paraphrase.server.tasks.reading import causes, distinctly_named, read_uploads


@dataclass(frozen=True)
class DocumentsTask:
    model: ModelChoice
    collection: Path
    label: str
    files: dict[str, list[NamedFile]]
    most_characters: int

    def run(self, outcome: Outcome) -> Parts:
        read = distinctly_named(read_uploads(self.files, self.most_characters)["documents"])
        outcome.unread = causes(read)
        if not (documents := [one for one in read if isinstance(one, Document)]):
            raise Refusal(
                422, Message("expected at least one document that can be read, found none"), "documents"
            )
        collection, (model, translators) = open_by_name(self.collection, self.model), self.model
        with blaming("documents"):
            changes = keep_documents(
                documents, collection, label=self.label, model=model, translators=translators
            )
        return _reported(changes, outcome)


@dataclass(frozen=True)
class KeepingTask:
    """`result` is a file with the check's result, so the check itself may be deleted meanwhile."""

    model: ModelChoice
    collection: Path
    label: str
    result: Path

    def run(self, outcome: Outcome) -> Parts:
        result = ScanResult.from_data(json.loads(self.result.read_bytes()))
        collection, (model, translators) = open_by_name(self.collection, self.model), self.model
        with blaming("collection"):
            changes = keep_result(result, collection, label=self.label, model=model, translators=translators)
        return _reported(changes, outcome)


@dataclass(frozen=True)
class RowsTask:
    model: ModelChoice
    collection: Path
    table: UploadedTable
    answer_column: int | None
    has_ids: bool
    replace: bool

    def run(self, outcome: Outcome) -> Parts:
        table, rows = self.table.read()
        others = {at: name for at, name in enumerate(table.header or []) if at not in table.text_columns}
        answer = self.answer_column and others.get(self.answer_column - 1)
        if self.answer_column and not answer:
            raise Refusal(422, Message("the answers need a column of their own"), "answer_column")
        records = [{name: row.cells[at] for at, name in others.items()} for row in rows]
        lines, texts = [row.number for row in rows], [row.text for row in rows]
        with blaming("file", "replace", "answer_column", "id_column"):
            entries = entries_from(rows_of_table(table.name, lines, texts, records, has_ids=self.has_ids))
            collection = open_by_name(self.collection, self.model)
            changes = collection.add_entries(entries, replace=self.replace, answer_column=answer or None)
        return _reported(changes, outcome)


def _reported(changes: Changes, outcome: Outcome) -> Parts:
    outcome.counts = {name: len(getattr(changes, name)) for name in ("added", "replaced", "unchanged")}
    return {RESULT: as_json(asdict(changes) | {"unread": outcome.unread})}
