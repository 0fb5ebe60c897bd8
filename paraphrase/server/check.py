"""A finished scan as it stands now: with its late documents, and with the teacher's review."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from paraphrase.messages import Message
from paraphrase.search.reuse.judging.passages import Passage
from paraphrase.search.reuse.result import ScanResult
from paraphrase.search.reuse.review import SameWriter, SetAside, Step, step_from_data, step_to_data
from paraphrase.server.http.faults import Refusal
from paraphrase.server.jobs.job import Job
from paraphrase.server.jobs.ledger import Ledger
from paraphrase.server.jobs.task import RESULT


@dataclass
class Check:
    """Each part is read when it is first needed, so a queued task sees what the tasks before it added."""

    ledger: Ledger
    job: Job

    @cached_property
    def late(self) -> list[Job]:
        """The newest first. Each has the whole class's result, so deleting the newest undoes it."""
        return self.ledger.find(scan=self.job.id, kind="late", state="done")

    @cached_property
    def steps(self) -> dict[int, Step]:
        """By number. Those about late documents that were undone are left out."""
        steps = {number: step_from_data(data) for number, data in self.ledger.changes(self.job).items()}
        return {number: step for number, step in steps.items() if step.document in self._scanned.files}

    @cached_property
    def result(self) -> ScanResult:
        return self._scanned.reviewed(tuple(self.steps.values()))

    def described(self) -> dict[str, Any]:
        """The result, for a program."""
        result = self.result
        documents = [
            vars(document) | {"passages": list(map(_described, document.passages))}
            for document in result.documents
        ]
        writers = [
            vars(writer)
            | {
                "documents": [one.name for one in writer.documents],
                "ties": [tie._asdict() for tie in writer.ties],
            }
            for writer in result.writers
        ]
        return {
            "documents": documents,
            "writers": writers,
            "groups": result.groups,
            "unread": result.unread,
            "texts": result.texts,
        }

    def add(self, step: Step) -> None:
        """A step that would change nothing is refused."""
        after = self._scanned.reviewed((*self.steps.values(), step))
        if isinstance(step, SetAside) and after.passages == self.result.passages:
            raise Refusal(422, Message("nothing is matched there, or it is set aside already"), "document")
        if isinstance(step, SameWriter) and after.writer_of == self.result.writer_of:
            raise Refusal(
                422,
                Message("these are one writer's already, or the other file is not in this check"),
                "other",
            )
        self.ledger.add_change(self.job, step_to_data(step))
        del self.steps, self.result

    def undo(self, number: int) -> None:
        if number not in self.steps:
            raise Refusal(404, Message("no such change: it has been undone already"), "number")
        self.ledger.delete_change(self.job, number)
        del self.steps

    def forget_undone_steps(self) -> None:
        for number in self.ledger.changes(self.job).keys() - self.steps.keys():
            self.ledger.delete_change(self.job, number)

    @cached_property
    def _scanned(self) -> ScanResult:
        return ScanResult.from_data(json.loads(self.ledger.part([*self.late, self.job][0], RESULT)))


def _described(passage: Passage) -> dict[str, Any]:
    return asdict(passage) | {
        "manner": passage.manner,
        "sentences": [one._asdict() for one in passage.sentences],
    }
