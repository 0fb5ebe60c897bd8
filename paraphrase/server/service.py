"""All that one server holds: the model, the collections and the jobs."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from paraphrase.models.tasks import ScoreTask, wherever_run
from paraphrase.server.jobs.board import JobBoard
from paraphrase.server.jobs.ledger import Ledger
from paraphrase.server.jobs.task import ModelChoice
from paraphrase.server.limits import DAY, Limits
from paraphrase.server.scoring import Scorer
from paraphrase.server.shelf import Shelf
from paraphrase.server.turns import Turns

# Between them they need every encoder and word list that a model may have.
_FIRST_PAIRS = [
    ("The two shops close at nine.", "Both stores shut at 9."),
    ("Врач осмотрел ребёнка.", "Ребёнок был осмотрен врачом."),
    ("Суд арестовал мэра.", "The mayor was arrested by the court."),
]


class Service:
    """Leaving its `with` block stops the jobs and deletes their uploads.

    `folder` holds the checks and the collections that requests make. With `keep_days`, the checks that are
    there already get that age too; without it, each keeps the date that it was promised.
    """

    def __init__(
        self,
        model: str,
        folder: Path,
        collections: Sequence[Path],
        translators: Sequence[str] = (),
        limits: Limits | None = None,
        keep_days: float | None = None,
    ) -> None:
        self.limits = limits or Limits()
        self.ledger = Ledger(folder)
        if keep_days:
            self.limits = replace(self.limits, job_seconds=math.ceil(keep_days * DAY))
            self.ledger.set_age(self.limits.job_seconds)
        self.model = ModelChoice(wherever_run(model), tuple(translators))
        self.stored = ScoreTask(*self.model, explains=False).stored()
        self.shelf = Shelf(collections, folder / "collections", self.model)
        self.stored.judge.features.table(_FIRST_PAIRS)
        self.stored.judge.weigh(_FIRST_PAIRS)
        self.turns = Turns(self.limits.waiting_requests)
        self.scorer = Scorer(self.stored.judge, self.turns)
        self.jobs = JobBoard(self.ledger, self.limits)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.jobs.close()
