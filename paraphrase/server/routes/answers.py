"""Asking a collection of texts, and correcting its answers."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Request
from pydantic import BaseModel, Field

from paraphrase.messages import say
from paraphrase.pairs import Grade
from paraphrase.search import CollectionMatch
from paraphrase.server.http.faults import blaming, wanted_language
from paraphrase.server.routes.common import MOST_TEXTS, Body, Id, Text, service_of, worded
from paraphrase.server.turns import is_short

router = APIRouter(prefix="/collections/{name}", tags=["answers"])


class Questions(Body):
    texts: list[Text] = Field(max_length=MOST_TEXTS)
    top: int = Field(default=3, ge=1, le=30)
    threshold: float = Field(default=0, ge=0, le=1, description="Less probable matches are left out.")


class MatchReply(BaseModel):
    id: str
    text: str
    decision: Literal["answer", "suggest", "none"] = Field(
        description="Only a text's first match can be the answer."
    )
    confidence: float = Field(description="That this is the right answer.")
    prediction: str = Field(description="The verdict on the pair, at the model's own threshold.")
    probability: float
    score: float = Field(description="What a text's matches are ranked by.")
    columns: dict[str, Any]


class MatchesReply(BaseModel):
    matches: list[list[MatchReply]] = Field(description="For each text, the best first.")
    warnings: list[str]


class CorrectionBody(Body):
    question: Text
    id: Id | None = Field(description="Of the right entry, or null if none answers the question.")


class CorrectionsBody(Body):
    corrections: list[CorrectionBody] = Field(max_length=MOST_TEXTS)
    precision: float | None = Field(
        default=None,
        ge=0.5,
        lt=1,
        description="The share of automatic answers that should be right. By default, the last.",
    )


class Taught(BaseModel):
    corrections: int = Field(description="How many are kept.")
    precision: float
    answered: float | None = Field(
        description="The share of held-out questions. Null while they are too few."
    )
    right: float | None = Field(description="The share of those answers.")
    summary: str
    warnings: list[str]


class CorrectionReply(BaseModel):
    number: int
    question: str
    id: str | None
    text: str | None = Field(description="The right entry's.")
    added: str
    is_used: bool = Field(description="False once every wording of its answer has been removed.")


@router.post("/match")
async def match(name: str, body: Questions, request: Request) -> MatchesReply:
    """Each text's best matches in a collection of texts, one for each answer."""
    service = service_of(request)
    work = partial(service.shelf.named(name).match, body.texts, body.top, threshold=body.threshold)
    with blaming("name"):
        found, warnings = await service.turns.run(work, short=is_short(body.texts))

    def judged(one: CollectionMatch) -> MatchReply:
        grade = Grade.PARAPHRASE if one.probability >= service.stored.threshold else Grade.NON_PARAPHRASE
        return MatchReply(**vars(one), prediction=grade.label)

    return MatchesReply(matches=[list(map(judged, own)) for own in found], warnings=worded(request, warnings))


@router.post("/corrections")
async def teach(name: str, body: CorrectionsBody, request: Request) -> Taught:
    """Learn from these and from all earlier ones. A question that comes again replaces its correction."""
    service = service_of(request)
    questions, ids = [one.question for one in body.corrections], [one.id for one in body.corrections]
    work = partial(service.shelf.named(name).teach, questions, ids, precision=body.precision)
    with blaming("corrections", "precision"):
        teaching, warnings = await service.turns.run(work, short=False)
    figures = {field: getattr(teaching, field) for field in ("corrections", "precision", "answered", "right")}
    return Taught(
        **figures, summary=say(teaching.summary, wanted_language(request)), warnings=worded(request, warnings)
    )


@router.get("/corrections")
def list_corrections(name: str, request: Request) -> list[CorrectionReply]:
    collection = service_of(request).shelf.named(name)
    corrections = collection.corrections
    texts = {id: entry.text for id in {one.id for one in corrections} if id and (entry := collection.get(id))}
    return [CorrectionReply(**vars(one), text=texts.get(one.id or "")) for one in corrections]


@router.delete("/corrections/{number}", status_code=204)
async def remove_correction(
    name: str, number: Annotated[int, Path(ge=0, lt=2**63)], request: Request
) -> None:
    service = service_of(request)
    with blaming("number"):
        await service.turns.run(partial(service.shelf.named(name).remove_corrections, [number]), short=False)
