"""Classifying pairs, and explaining one."""

from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from paraphrase.features.inputs import as_pairs
from paraphrase.messages import Message
from paraphrase.models.scoring.reasons import explain as reasons_for
from paraphrase.models.scoring.scores import Scores
from paraphrase.pairs import Grade
from paraphrase.server.http.faults import about_places, blaming
from paraphrase.server.marks import Disagreement, Piece, marked
from paraphrase.server.routes.common import MOST_TEXTS, Body, Text, Threshold, service_of, worded
from paraphrase.server.turns import is_short

router = APIRouter(tags=["pairs"])


class Judging(Body):
    classes: Literal[2, 3] = Field(
        default=2, description="With 3, paraphrases are parted into precise and near."
    )
    threshold: Threshold = None


class Pairs(Judging):
    pairs: list[Annotated[list[Text], Field(min_length=2, max_length=2)]] = Field(max_length=MOST_TEXTS)


class OnePair(Judging):
    text_1: Text
    text_2: Text


class Verdict(BaseModel):
    prediction: str
    probability: float = Field(description="Of any kind of paraphrase.")


class VerdictsReply(BaseModel):
    results: list[Verdict]
    warnings: list[str]


class Explained(Verdict):
    """The library's `Explanation`, with its reasons also set on the words in `marked`."""

    threshold: float
    stage: str
    passages: tuple[str, str] | None = Field(description="For long texts, the two that agree least.")
    aligned: list[tuple[str, str]]
    only_in_first: list[str]
    only_in_second: list[str]
    conflicts: list[str]
    adds: int | None = Field(description="1 or 2, if that text only adds to the other.")
    effects: dict[str, float] = Field(description="How far each toolkit moved the log-odds from `typical`.")
    typical: float | None
    marked: list[list[Piece]] = Field(description="The two texts, or `passages`, in pieces.")
    disagreements: list[Disagreement]
    warnings: list[str]


@router.post("/classify")
async def classify(body: Pairs, request: Request) -> VerdictsReply:
    """A verdict for each pair, in their order."""
    threshold = _threshold(body, request)
    scores = await service_of(request).scorer.score(as_pairs(body.pairs))
    warnings = []
    for matter, rows in scores.concerns().items():
        warnings.append(about_places([f"pairs[{row}]" for row in rows], matter))
    return VerdictsReply(
        results=_verdicts(scores, body.classes, threshold), warnings=worded(request, warnings)
    )


@router.post("/explain")
async def explain(body: OnePair, request: Request) -> Explained:
    """The verdict on one pair, and its reasons."""
    service, threshold = service_of(request), _threshold(body, request)

    def explained() -> Explained:
        (pair,) = as_pairs([(body.text_1, body.text_2)])
        scores, (reason,) = reasons_for(service.stored.judge, [pair], threshold)
        pieces, disagreements = marked(reason)
        return Explained(
            **asdict(reason),
            prediction=_verdicts(scores, body.classes, threshold)[0].prediction,
            threshold=threshold,
            marked=pieces,
            disagreements=disagreements,
            warnings=worded(
                request, [Message("the pair has {matter}", matter=matter) for matter in scores.concerns()]
            ),
        )

    return (await service.turns.run(explained, short=is_short([body.text_1, body.text_2])))[0]


def _threshold(body: Judging, request: Request) -> float:
    stored = service_of(request).stored
    with blaming("classes"):
        stored.judge.require_classes(body.classes)
    return stored.threshold if body.threshold is None else body.threshold


def _verdicts(scores: Scores, classes: int, threshold: float) -> list[Verdict]:
    rows = zip(scores.grades(classes, threshold).tolist(), scores.probability.tolist(), strict=True)
    return [Verdict(prediction=Grade(grade).label, probability=chance) for grade, chance in rows]
