"""A scan as a job."""

import filecmp
from dataclasses import asdict, dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar

from paraphrase.errors import warn
from paraphrase.io.documents.document import Document
from paraphrase.messages import LANGUAGES, Language, Message, say
from paraphrase.progress import progress_bar
from paraphrase.search import ScanResult, scan
from paraphrase.server.http.faults import Refusal, blaming
from paraphrase.server.jobs.reading import read_uploads
from paraphrase.server.jobs.task import RESULT, Kind, ModelChoice, Outcome, write_json
from paraphrase.server.shelf import open_by_name
from paraphrase.server.uploads.names import Upload, distinctly_named, labelled

DOCUMENTS = "documents.json"


def report_path(folder: Path, language: Language) -> Path:
    return folder / f"report-{language}.html"


@dataclass(frozen=True)
class ScanTask:
    """Documents are named `label`/NAME. `DOCUMENTS` gets them without the label, for keeping them later."""

    kind: ClassVar[Kind] = "scan"
    model: ModelChoice
    documents: list[Upload]
    sources: list[Upload]
    ignore: list[Upload]
    collections: list[Path]
    label: str
    each_other: bool
    threshold: float | None
    most_characters: int

    def run(self, folder: Path, outcome: Outcome) -> None:
        documents, sources, twins = self._documents_and_sources()
        ours = [one._replace(name=labelled(self.label, one.name)) for one in documents]
        theirs = distinctly_named(sources, "sources", ours)
        ignored = distinctly_named(self.ignore, "ignored", ours + theirs)
        read = read_uploads(ignored + ours + theirs, self.most_characters, outcome)
        for name, *_ in ignored:  # Going on without it would count the assignment as copying.
            if name in outcome.unread:
                cause = outcome.unread.pop(name)
                raise Refusal(
                    422,
                    Message("the text to ignore cannot be read. {name}: {cause}", name=name, cause=cause),
                    "ignore",
                )

        def found(uploads: list[Upload]) -> list[Document]:
            return [read[one.name] for one in uploads if one.name in read]

        classmates = [one for one in ours if self.each_other or one.path in twins]
        with blaming("documents"):
            result = scan(
                found(ours),
                [*found(classmates + theirs), *(open_by_name(one, self.model) for one in self.collections)],
                ignore=found(ignored),
                model=self.model.name,
                threshold=self.threshold,
                translators=self.model.translators,
            )
        outcome.unread |= result.unread
        result = replace(result, unread=outcome.unread)
        for language in progress_bar("writing", LANGUAGES, unit="reports"):
            report_path(folder, language).write_bytes(_worded(result, language).to_html(language).encode())
        write_json(folder / RESULT, _as_json(result))
        checked = [
            (bare, one) for bare, one in zip(documents, ours, strict=True) if one.name not in result.unread
        ]
        write_json(
            folder / DOCUMENTS, [asdict(read[one.name]) | {"name": bare.name} for bare, one in checked]
        )
        matched = sum(document.share > 0 for document in result.documents)
        outcome.counts = {"documents": len(result.documents), "matched": matched}

    def _documents_and_sources(self) -> tuple[list[Upload], list[Upload], set[Path]]:
        """A file sent twice must not match itself. The set has the documents that are also sources."""
        documents, sources, twins = [], [], set()
        for one in self.documents:
            if self._is_ignored(one):
                warn(Message("{name}: is the text to ignore, so it is not checked", name=one.name))
            else:
                documents.append(one)
        by_place = {(one.zip, one.name): one for one in documents}
        for one in self.sources:
            if (twin := by_place.get((one.zip, one.name))) and _have_one_content(one, twin):
                twins.add(twin.path)
            elif not self._is_ignored(one):
                sources.append(one)
        if twins:
            warn(Message("files that are both documents and sources count once: {count:,}", count=len(twins)))
        return distinctly_named(documents), sources, twins

    def _is_ignored(self, upload: Upload) -> bool:
        name = PurePosixPath(upload.name).name
        return any(
            PurePosixPath(one.name).name == name and _have_one_content(one, upload) for one in self.ignore
        )


def _have_one_content(one: Upload, other: Upload) -> bool:
    return not (one.fault or other.fault) and filecmp.cmp(one.path, other.path, shallow=False)


def _worded(result: ScanResult, language: Language) -> ScanResult:
    return replace(
        result,
        documents=[
            replace(document, tricks=tuple(say(trick, language) for trick in document.tricks))
            for document in result.documents
        ],
        unread={name: say(cause, language) for name, cause in result.unread.items()},
    )


def _as_json(result: ScanResult) -> dict[str, Any]:
    documents = [asdict(replace(document, passages=[])) for document in result.documents]
    for described, document in zip(documents, result.documents, strict=True):
        described["passages"] = [
            asdict(passage)
            | {"manner": passage.manner, "sentences": [one._asdict() for one in passage.sentences]}
            for passage in document.passages
        ]
    return {"documents": documents, "groups": result.groups, "unread": result.unread, "texts": result.texts}
