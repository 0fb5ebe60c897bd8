"""What changed in meaning between two texts or files."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace

from anyio import from_thread
from fastapi import APIRouter, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import ClientDisconnect

from paraphrase.errors import ParaphraseError, about_file, collected_warnings, warn
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.reading import read_document
from paraphrase.io.exports.files import NamedFile
from paraphrase.messages import Message, say
from paraphrase.models.scoring.scores import Scores
from paraphrase.pairs import Pair
from paraphrase.search.changes.comparing import compared
from paraphrase.search.changes.reading import sentences_of
from paraphrase.search.changes.result import Difference, DiffResult, Status
from paraphrase.server.http.faults import Refusal, blaming, wanted_language
from paraphrase.server.http.form import form_description, read_form
from paraphrase.server.routes.common import Body, Threshold, service_of, worded
from paraphrase.server.turns import is_short

router = APIRouter(tags=["pairs"])

_FILES = {"old": "The earlier document, or the original.", "new": "The later one, or the translation."}


class DiffOptions(Body):
    all: bool = Field(default=False, description="Also give the rows that are `same` or `reworded`.")
    html: bool = Field(default=False, description="Also give the report, in the language of the request.")
    threshold: Threshold = None


class DiffTexts(DiffOptions):
    text_1: str
    text_2: str


class Row(BaseModel):
    status: Status
    text_1: str
    text_2: str
    start_1: int | None
    end_1: int | None
    start_2: int | None
    end_2: int | None
    moved: bool
    differences: list[Difference]
    probability: float = Field(description="That the meaning is kept.")
    sure: bool


class Diff(BaseModel):
    summary: str
    differs: bool = Field(description="Whether a change is sure.")
    related: bool
    rows: list[Row]
    html: str | None
    warnings: list[str]


_BODY = form_description(DiffOptions, _FILES, many=False)
_BODY["requestBody"]["content"]["application/json"] = {"schema": DiffTexts.model_json_schema()}


@router.post("/diff", openapi_extra=_BODY)
async def diff(request: Request) -> Diff:
    """Two texts as JSON, or two files in a form. The work stops if the request is given up."""
    service = service_of(request)
    if not request.headers.get("content-type", "").lower().startswith("multipart/"):
        body = _texts(await request.body())
        texts = {"text_1": Document(Message("Text 1"), body.text_1)}
        texts["text_2"] = Document(Message("Text 2"), body.text_2)
        return await _answer(request, body, lambda: texts, short=is_short([body.text_1, body.text_2]))
    with service.jobs.scratch() as folder:
        options, files = await read_form(request, folder, DiffOptions, list(_FILES), len(_FILES))
        for field in _FILES:
            if len(files[field]) != 1:
                raise Refusal(422, Message("expected one file in old, and one in new"), field)
        return await _answer(
            request, options, lambda: {field: _read(files[field][0], field) for field in _FILES}, short=False
        )


def _texts(body: bytes) -> DiffTexts:
    try:
        return DiffTexts.model_validate_json(body)
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise Refusal(
                400, Message("expected two texts as JSON, or two files in a form"), "body"
            ) from None
        raise RequestValidationError(
            [one | {"loc": ("body", *one["loc"])} for one in error.errors()]
        ) from None


def _read(file: NamedFile, field: str) -> Document:
    """What is said of it bears its own name, and not its path on the server."""
    try:
        with collected_warnings() as messages:
            document = read_document(file.path)
    except ParaphraseError as error:
        raise Refusal(422, about_file(file.name, error.cause), field) from None
    for message in messages:
        warn(about_file(file.name, ParaphraseError(message).cause))
    return replace(document, name=file.name)


async def _answer(
    request: Request, options: DiffOptions, read: Callable[[], dict[str, Document]], *, short: bool
) -> Diff:
    stored, language = service_of(request).stored, wanted_language(request)
    threshold = stored.threshold if options.threshold is None else options.threshold

    def score(pairs: Sequence[Pair]) -> Scores:
        if from_thread.run(request.is_disconnected):
            raise ClientDisconnect
        return stored.judge.score_passages(pairs)

    def work() -> tuple[DiffResult, str | None]:
        sides = []
        for field, document in read().items():
            with blaming(field):
                sides.append((document.name, sentences_of(document)))
        result = compared(sides, stored.judge, threshold, score)
        return result, result.to_html(language) if options.html else None

    (result, html), warnings = await service_of(request).turns.run(work, short=short)
    return Diff(
        summary=say(result.summary, language),
        differs=result.differs,
        related=result.related,
        rows=[Row(**asdict(row)) for row in (result.rows if options.all else result.changes)],
        html=html,
        warnings=worded(request, warnings),
    )
