"""What a scan found, as its review leaves it."""

import glob
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple, Self

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.messages import Message
from paraphrase.search.reuse.judging.findings import CommonPassage, Findings, Tie
from paraphrase.search.reuse.judging.passages import Passage
from paraphrase.search.reuse.judging.shares import (
    DocumentResult,
    ScannedFile,
    Tally,
    WriterResult,
    writer_result,
)
from paraphrase.search.reuse.reading.inputs import Read
from paraphrase.search.reuse.report.groups import sharing_groups
from paraphrase.search.reuse.report.notes import notes_on, step_in_words
from paraphrase.search.reuse.review import Review, SetAside, Step, joined_writers, sifted
from paraphrase.search.store.documents import writer_key
from paraphrase.search.store.entries import Changes, some_of


class ScanSettings(NamedTuple):
    """`ignored` counts the texts that were left out."""

    model: str
    threshold: float
    ignored: int


@dataclass(frozen=True)
class ScanResult:
    """The fields are what the scan found, and the properties follow the `review`.

    `inputs` has the "documents", "sources" and "ignore" as they were read, for scanning again. `unread` gives
    each such file's cause, and `unread_writers` the writer of each that was to be checked. `assumed` says how
    writers were told apart, and `kept` what `keep_in` did.
    """

    files: dict[str, ScannedFile] = field(repr=False)
    findings: Findings = field(repr=False)
    inputs: dict[str, list[Read]] = field(repr=False)
    unread: dict[str, str]
    unread_writers: dict[str, str]
    assumed: str
    settings: ScanSettings
    date: str
    kept: Changes | None = None
    review: Review = ()

    @cached_property
    def writers(self) -> list[WriterResult]:
        """Those who borrowed most come first."""
        tallies = defaultdict(list)
        for name, tally in self.tallies.items():
            tallies[self.writer_of[name]].append(tally)
        unread: defaultdict[str | None, dict[str, str]] = defaultdict(dict)
        for name, writer in self.unread_writers.items():
            unread[self.renamed.get(writer)][name] = self.unread[name]
        ties = {}
        for tie in reversed(self.findings.ties):
            ties[frozenset((self.renamed[tie.writer], self.renamed[tie.other]))] = tie
        found = (
            writer_result(name, own, self.writer_of, ties, notes_on(own, unread[name]))
            for name, own in tallies.items()
        )
        return sorted(found, key=lambda writer: (-writer.borrowed, writer.name))

    @cached_property
    def documents(self) -> list[DocumentResult]:
        """Ranked by share."""
        documents = (document for writer in self.writers for document in writer.documents)
        return sorted(documents, key=lambda document: (-document.share, document.name))

    @property
    def passages(self) -> list[Passage]:
        return [passage for document in self.documents for passage in document.passages]

    @cached_property
    def ties(self) -> list[Tie]:
        """Each pair that stands out once, the most probable first."""
        pairs = {frozenset(tie[:2]): tie for writer in reversed(self.writers) for tie in writer.ties}
        return sorted(pairs.values(), key=lambda tie: (-tie.probability, tie.writer, tie.other))

    @property
    def common(self) -> list[CommonPassage]:
        return self.findings.common

    @cached_property
    def texts(self) -> dict[str, str]:
        """What offsets count."""
        return {name: file.text for name, file in self.files.items()}

    @property
    def groups(self) -> list[list[str]]:
        """The names of files that share a tenth of a document or more, directly or through one another."""
        return sharing_groups(self.documents)

    @cached_property
    def renamed(self) -> dict[str, str]:
        return joined_writers(self.files, self.review)

    @cached_property
    def writer_of(self) -> dict[str, str]:
        return {name: self.renamed[file.writer] for name, file in self.files.items()}

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        """For each checked file."""
        passages, common = defaultdict(list), defaultdict(set)
        steps = [step for step in self.review if isinstance(step, SetAside)]
        for passage in sifted(self.findings.passages, steps, self.writer_of):
            passages[passage.document].append(passage)
        for span in (span for one in self.common for span in one.spans):
            common[span.document].add(span.start)
        checked = (file for file in self.files.values() if file.role == "checked")
        return {file.name: Tally(file, passages[file.name], common[file.name]) for file in checked}

    def writer(self, name: str) -> WriterResult:
        """By the writer's name or a file's. Case and word order do not matter, and a surname is enough."""
        words = set(writer_key(name).split())
        for fits in (
            lambda one: name in (one.name, *(document.name for document in one.documents)),
            lambda one: any(
                PurePath(document.name).match(glob.escape(name) or "/") for document in one.documents
            ),
            lambda one: words == set(writer_key(one.name).split()),
            lambda one: words <= set(writer_key(one.name).split()),
        ):
            if len(found := list(filter(fits, self.writers))) == 1:
                return found[0]
        names = some_of([one.name for one in found or self.writers])
        cause = Message(
            "expected the name of one writer, such as {names}; got {name}",
            setting="writer",
            names=names,
            name=name,
        )
        raise ParaphraseError(cause)

    def reviewed(self, review: Iterable[Step]) -> Self:
        """With this review in place of any other. A step about a source that is not here does nothing."""
        steps = tuple(review)
        for step in steps:
            if step.document not in self.files:
                raise file_error(step.document, Message("is not one of the files of this check"))
        return replace(self, review=steps)

    @property
    def steps(self) -> list[Message]:
        """The review in words."""
        return [step_in_words(step, self.files, self.writer_of) for step in self.review]

    def set_aside(self, step: SetAside) -> list[Passage]:
        return list(sifted(self.findings.passages, [step], self.writer_of, set_aside=True))

    def to_html(self, language: str = "en", writer: str | None = None, title: str = "") -> str:
        """The report on the class under its `title`, or the evidence about one writer; "ru" is Russian."""
        from paraphrase.search.reuse.report.rendering import class_report, writer_report

        return (
            class_report(self, language, title) if writer is None else writer_report(self, writer, language)
        )

    def writer_table(self, language: str = "en") -> tuple[tuple[str, ...], list[tuple[Any, ...]]]:
        """The columns, and a row for each writer."""
        from paraphrase.search.reuse.report.table import COLUMNS, writer_rows

        return COLUMNS, writer_rows(self, language)

    def to_data(self) -> dict[str, Any]:
        """For JSON. `from_data` is the way back."""
        from paraphrase.search.reuse.result_data import to_data

        return to_data(self)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "ScanResult":
        from paraphrase.search.reuse.result_data import from_data

        return from_data(data)
