"""What comparing the files of a scan gives."""

from dataclasses import dataclass
from typing import NamedTuple

from paraphrase.messages import Message
from paraphrase.search.reuse.judging.cast import Role
from paraphrase.search.reuse.judging.passages import Passage


class Tie(NamedTuple):
    """Two writers who stand out. `role` is that of `other`, and the `reason` names nobody."""

    writer: str
    other: str
    role: Role
    probability: float
    reason: Message


class PairScore(NamedTuple):
    writer: str
    other: str
    probability: float
    log_odds: float


class CommonSpan(NamedTuple):
    document: str
    start: int
    end: int


class CommonPassage(NamedTuple):
    """One wording of what many `writers` say alike, and every sentence that says it."""

    text: str
    writers: int
    spans: tuple[CommonSpan, ...]


@dataclass(frozen=True)
class Findings:
    """A pair of pupils that `pair_scores` lacks shares nothing worth weighing.

    `ignored` has, by file name, the places of the sentences that repeat the ignored files.
    """

    passages: list[Passage]
    ties: list[Tie]
    pair_scores: list[PairScore]
    common: list[CommonPassage]
    ignored: dict[str, set[int]]
