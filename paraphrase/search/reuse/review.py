"""A teacher's corrections to a finished scan. They name files, so they outlast a scan with one more essay."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from paraphrase.search.reuse.judging.passages import AlignedSentence, Passage
from paraphrase.search.reuse.judging.shares import ScannedFile


class SetAside(NamedTuple):
    """Matches that do not count against the writer of `document`. The other writer's share stays.

    They are those between `start` and `end` of that file, or else in all the writer's files; and with the
    writer of `source`, or else with anyone.
    """

    document: str
    source: str | None = None
    start: int | None = None
    end: int | None = None
    note: str = ""

    def concerns(self, passage: Passage, writer_of: Mapping[str, str]) -> bool:
        if self.source is not None and writer_of.get(self.source) != writer_of[passage.source]:
            return False
        if self.start is None:
            return writer_of[self.document] == writer_of[passage.document]
        return self.document == passage.document


class SameWriter(NamedTuple):
    """The writer of `other` is the writer of `document`."""

    document: str
    other: str


Step = SetAside | SameWriter
Review = tuple[Step, ...]

_STEPS: dict[str, type[Step]] = {"set_aside": SetAside, "same_writer": SameWriter}


def step_to_data(step: Step) -> dict[str, Any]:
    return {"step": next(name for name, kind in _STEPS.items() if isinstance(step, kind)), **step._asdict()}


def step_from_data(data: Mapping[str, Any]) -> Step:
    return _STEPS[data["step"]](**{key: value for key, value in data.items() if key != "step"})


def joined_writers(files: Mapping[str, ScannedFile], review: Review) -> dict[str, str]:
    """For each writer's name in the scan, the name after the review."""
    names = {file.writer: file.writer for file in files.values()}
    for step in review:
        if isinstance(step, SameWriter) and step.other in files:
            pair = sorted((files[step.document], files[step.other]), key=lambda file: file.role != "checked")
            kept, gone = (names[file.writer] for file in pair)
            names = {writer: kept if name == gone else name for writer, name in names.items()}
    return names


def sifted(
    passages: Iterable[Passage],
    steps: Sequence[SetAside],
    writer_of: Mapping[str, str],
    *,
    set_aside: bool = False,
) -> Iterator[Passage]:
    """The parts of the passages that the steps leave; with `set_aside`, the others."""
    for passage in (one for one in passages if writer_of[one.document] != writer_of[one.source]):
        concerned = [step for step in steps if step.concerns(passage, writer_of)]
        for is_taken, run in groupby(passage.sentences, partial(_is_covered, concerned)):
            if is_taken == set_aside:
                yield Passage.of(passage.document, passage.source, passage.kind, list(run))


def _is_covered(steps: Sequence[SetAside], sentence: AlignedSentence) -> bool:
    return any(
        (step.start or 0) < sentence.end and (step.end is None or sentence.start < step.end) for step in steps
    )
