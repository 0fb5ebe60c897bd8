"""A finished scan: its reports, its table of writers, and the teacher's review of it."""

from collections import defaultdict
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, NonNegativeInt
from starlette.responses import HTMLResponse

from paraphrase.io.tables.output import table_writer
from paraphrase.messages import Language, Message, say
from paraphrase.search.reuse.judging.passages import Passage
from paraphrase.search.reuse.judging.shares import WriterResult
from paraphrase.search.reuse.report.evidence import aligned_rows
from paraphrase.search.reuse.result import ScanResult
from paraphrase.search.reuse.review import SameWriter, SetAside
from paraphrase.server.check import Check
from paraphrase.server.http.faults import Refusal, blaming, wanted_language
from paraphrase.server.routes.common import Body, saved_as, service_of, worded
from paraphrase.server.routes.jobs import finished_check

router = APIRouter(prefix="/jobs/{id}", tags=["review"])

_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'; sandbox allow-same-origin"
)
_WRITER = Query(description="A writer's name, or that of one of their files.")
Words = list[tuple[str, bool]]


class SettingAside(Body):
    """For the writer of `document` alone: the passage from `start` to `end`, or else all of `source`."""

    step: Literal["set_aside"]
    document: str
    source: str | None = None
    start: NonNegativeInt | None = None
    end: NonNegativeInt | None = None
    note: str = Field(default="", max_length=2000)


class Joining(Body):
    """Two files are one writer's, who has the name of the writer of `document`."""

    step: Literal["same_writer"]
    document: str
    other: str


class WriterReply(BaseModel):
    name: str
    own: float
    borrowed: float
    cited: float
    common: float
    by_source: dict[str, float]
    documents: list[str] = Field(description="Those that could be read.")
    notes: list[str]


class ChangeReply(BaseModel):
    number: int
    writer: str
    description: str


class ReviewReply(BaseModel):
    writers: list[WriterReply] = Field(description="The most borrowed first.")
    assumed: str = Field(description="What was taken to be one writer's work.")
    sources: list[str] = Field(description="The other files that something matches.")
    unread: dict[str, str]
    changes: list[ChangeReply]


class PassageReply(BaseModel):
    document: str
    source: str
    start: int
    end: int
    manner: str
    rows: list[tuple[Words, Words]] = Field(
        description="Sentences beside the source's; true marks a changed word."
    )


class SourceReply(BaseModel):
    name: str
    share: float
    reason: str
    passages: list[PassageReply]


class EvidenceReply(BaseModel):
    writer: WriterReply
    sources: list[SourceReply]
    changes: list[ChangeReply]


@router.get("/report", response_class=HTMLResponse)
def get_report(
    id: str, request: Request, language: Language = "en", writer: Annotated[str | None, _WRITER] = None
) -> Response:
    """The page that `scan --html` writes, for the class or for one writer."""
    check = finished_check(id, request)
    with blaming("writer"):
        page = check.result.to_html(language, writer, check.job.title)
    name = check.job.title if writer is None else check.result.writer(writer).name
    return HTMLResponse(
        page, headers={"Content-Security-Policy": _REPORT_POLICY} | saved_as(f"{name}.html", "inline")
    )


@router.get("/writers", response_class=Response)
def get_class_table(
    id: str,
    request: Request,
    format: Literal["xlsx", "csv", "tsv", "jsonl"] = "xlsx",
    language: Language = "en",
) -> Response:
    """The table that `scan --by-writer` prints."""
    check = finished_check(id, request)
    columns, rows = check.result.writer_table(language)
    with service_of(request).jobs.scratch() as folder:
        with table_writer(columns, file := folder / f"table.{format}", format, disarm=True) as table:
            table.write(rows)
        headers = saved_as(f"{check.job.title}.{format}")
        return Response(file.read_bytes(), headers=headers, media_type="application/octet-stream")


@router.get("/evidence")
def get_evidence(id: str, request: Request, writer: Annotated[str, _WRITER]) -> EvidenceReply:
    """The passages that count as borrowed by one writer, source by source."""
    check = finished_check(id, request)
    result, passages = check.result, defaultdict(list)
    with blaming("writer"):
        found = result.writer(writer)
    for passage in (one for document in found.documents for one in document.passages if one.kind == "reuse"):
        passages[result.writer_of[passage.source]].append(_shown(result, passage))
    reasons = {tie.other: say(tie.reason, wanted_language(request)) for tie in found.ties}
    sources = [
        SourceReply(name=name, share=share, reason=reasons.get(name, ""), passages=passages[name])
        for name, share in found.by_source.items()
    ]
    changes = [change for change in _changes(check, request) if change.writer == found.name]
    return EvidenceReply(writer=_writer(found, request), sources=sources, changes=changes)


@router.get("/review")
def get_review(id: str, request: Request) -> ReviewReply:
    return _review(finished_check(id, request), request)


@router.post("/review")
def change_review(
    id: str, body: Annotated[SettingAside | Joining, Field(discriminator="step")], request: Request
) -> ReviewReply:
    """Shares, reports and the table follow at once."""
    fields = body.model_dump(exclude={"step"})
    if isinstance(body, SettingAside) and (
        (body.start is None) != (body.end is None) or body.source is body.end is None
    ):
        raise Refusal(422, Message("expected a source, or the start and the end of a passage"), "source")
    check = finished_check(id, request)
    with blaming("document"):
        check.add(SameWriter(**fields) if isinstance(body, Joining) else SetAside(**fields))
    return _review(check, request)


@router.delete("/review/{number}")
def undo_change(id: str, number: int, request: Request) -> ReviewReply:
    check = finished_check(id, request)
    check.undo(number)
    return _review(check, request)


def _review(check: Check, request: Request) -> ReviewReply:
    result, language = check.result, wanted_language(request)
    checked = {document.name for document in result.documents}
    return ReviewReply(
        writers=[_writer(writer, request) for writer in result.writers],
        assumed=say(result.assumed, language),
        sources=sorted({passage.source for passage in result.passages} - checked),
        unread={name: say(cause, language) for name, cause in result.unread.items()},
        changes=_changes(check, request),
    )


def _writer(writer: WriterResult, request: Request) -> WriterReply:
    shares = {name: getattr(writer, name) for name in ("own", "borrowed", "cited", "common", "by_source")}
    documents = [document.name for document in writer.documents]
    return WriterReply(name=writer.name, documents=documents, notes=worded(request, writer.notes), **shares)


def _changes(check: Check, request: Request) -> list[ChangeReply]:
    described = zip(check.steps.items(), worded(request, check.result.steps), strict=True)
    return [
        ChangeReply(number=number, writer=check.result.writer_of[step.document], description=description)
        for (number, step), description in described
    ]


def _shown(result: ScanResult, passage: Passage) -> PassageReply:
    fields = {name: getattr(passage, name) for name in ("document", "source", "start", "end", "manner")}
    return PassageReply(**fields, rows=list(aligned_rows(result, passage)))
