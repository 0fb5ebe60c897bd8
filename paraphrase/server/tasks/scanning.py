"""A scan, and the same scan again with late documents."""

from dataclasses import dataclass
from pathlib import Path

from paraphrase.errors import warn
from paraphrase.io.exports.files import NamedFile
from paraphrase.io.exports.writers import WriterIs
from paraphrase.messages import Message
from paraphrase.search import scan
from paraphrase.search.reuse.reading.inputs import Read
from paraphrase.server.check import Check
from paraphrase.server.http.faults import Refusal, blaming
from paraphrase.server.jobs.job import Outcome
from paraphrase.server.jobs.task import RESULT, ModelChoice, Parts, as_json
from paraphrase.server.shelf import open_by_name
from paraphrase.server.tasks.reading import causes, distinctly_named, read_uploads


@dataclass(frozen=True)
class ScanTask:
    """`files` are by the form's field. With an `earlier` check, they are documents to add to that."""

    model: ModelChoice
    files: dict[str, list[NamedFile]]
    most_characters: int
    earlier: Check | None
    collections: list[Path]
    label: str
    each_other: bool
    writer_is: WriterIs
    threshold: float | None

    def run(self, outcome: Outcome) -> Parts:
        read = read_uploads(self.files, self.most_characters)
        outcome.unread = causes([*read["documents"], *read.get("sources", [])])
        documents, sources, ignore = (
            _with_late(self.earlier, read["documents"]) if self.earlier else _named(read)
        )
        classmates = documents if self.each_other else []
        with blaming("documents", "sources", "ignore", "label", "writer_is", "threshold"):
            result = scan(
                documents,
                [*classmates, *sources, *(open_by_name(one, self.model) for one in self.collections)],
                ignore=ignore,
                label=self.label,
                writer_is=self.writer_is,
                model=self.model.name,
                threshold=self.threshold,
                translators=self.model.translators,
            )
        if not self.earlier:
            outcome.unread = result.unread
        matched = sum(document.share > 0 for document in result.documents)
        outcome.counts = {"documents": len(result.documents), "matched": matched}
        return {RESULT: as_json(result.to_data())}


def _named(read: dict[str, list[Read]]) -> tuple[list[Read], list[Read], list[Read]]:
    documents = distinctly_named(read["documents"])
    sources = distinctly_named(read["sources"], "sources/", documents)
    return documents, sources, distinctly_named(read["ignore"], "ignored/", documents + sources)


def _with_late(check: Check, late: list[Read]) -> tuple[list[Read], list[Read], list[Read]]:
    """A readable file takes the place of a namesake that could not be read."""
    documents, sources, ignore = (check.result.inputs[field] for field in ("documents", "sources", "ignore"))
    unread = causes(late)
    new = [one for one in late if one.name not in unread and one not in documents]
    if not new:
        raise Refusal(
            422, Message("nothing to add: each file is in this check already, or cannot be read"), "documents"
        )
    if repeated := len(late) - len(unread) - len(new):
        warn(
            Message(
                "files that this check has already, by name and text, count once: {count:,}", count=repeated
            )
        )
    mended = causes(documents).keys() & {one.name for one in new}
    documents, sources = ([one for one in side if one.name not in mended] for side in (documents, sources))
    return documents + distinctly_named(new, "", [*documents, *sources, *ignore]), sources, ignore
