"""What a job does, in a form that can be sent to another process."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

Kind = Literal["scan", "duplicates", "addition"]

RESULT = "result.json"
UPLOADS = "uploads"


class ModelChoice(NamedTuple):
    name: str
    translators: tuple[str, ...]


class Progress(NamedTuple):
    step: str
    done: int
    total: int | None


class Failure(NamedTuple):
    message: str
    field: str | None = None


@dataclass
class Outcome:
    """Filled in as the work goes on, so that a failed job still names the files that it could not read."""

    counts: dict[str, int] = field(default_factory=dict)
    unread: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    error: Failure | None = None


class Task(Protocol):
    kind: ClassVar[Kind]

    def run(self, folder: Path, outcome: Outcome) -> None:
        """Write `RESULT` into the job's folder."""


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8", errors="replace")
