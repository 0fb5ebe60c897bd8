"""What a job does, in a form that can be sent to another process."""

import json
from typing import Any, NamedTuple, Protocol

from paraphrase.server.jobs.job import Outcome

# What is kept of a finished job, by name. Each has a RESULT.
Parts = dict[str, bytes]
RESULT, TABLE = "result", "table"


class ModelChoice(NamedTuple):
    name: str
    translators: tuple[str, ...]


class Progress(NamedTuple):
    step: str
    done: int
    total: int | None


class Task(Protocol):
    def run(self, outcome: Outcome) -> Parts: ...


def as_json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")
