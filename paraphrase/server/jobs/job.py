"""What is known of a job, from its start until it is deleted."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from paraphrase.messages import Message

Kind = Literal["scan", "late", "addition", "rows", "pairs", "duplicates", "topics"]
State = Literal["queued", "running", "done", "failed"]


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

    def as_data(self) -> dict[str, Any]:
        """For JSON. A message keeps its kind, so it can still be said in either language."""
        return {
            "counts": self.counts,
            "unread": {name: _stored(cause) for name, cause in self.unread.items()},
            "warnings": list(map(_stored, self.warnings)),
            "error": self.error and [_stored(self.error.message), self.error.field],
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(
            data["counts"],
            {name: _restored(cause) for name, cause in data["unread"].items()},
            list(map(_restored, data["warnings"])),
            data["error"] and Failure(_restored(data["error"][0]), data["error"][1]),
        )


@dataclass
class Job:
    """`visitor` is the browser that started it, or "" for a program. `scan` is the job that it follows from.

    `settings` are what later requests need of its own, and `workspace` names the server that ran it.
    """

    kind: Kind
    title: str
    settings: dict[str, Any] = field(default_factory=dict)
    scan: str | None = None
    visitor: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    workspace: str = ""
    state: State = "queued"
    outcome: Outcome = field(default_factory=Outcome)
    created: float = field(default_factory=time.time)
    finished: float | None = None
    expires: float | None = None


def _stored(text: str) -> Any:
    return text.as_data() if isinstance(text, Message) else text


def _restored(data: Any) -> str:
    return data if isinstance(data, str) else Message.from_data(data)
