"""Following a job, naming it, fetching its result, and deleting it."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from paraphrase.messages import Message, say
from paraphrase.server.check import Check
from paraphrase.server.http.faults import Fault, Refusal, wanted_language
from paraphrase.server.jobs.job import Job, Kind, State
from paraphrase.server.jobs.task import RESULT, Task, as_json
from paraphrase.server.routes.common import Body, Title, service_of, worded

router = APIRouter(prefix="/jobs", tags=["jobs"])


class ProgressReply(BaseModel):
    step: str = Field(description="reading, indexing, judging or adding. A step may have several rounds.")
    done: int
    total: int | None


class JobStatus(BaseModel):
    id: str
    kind: Kind
    title: str
    state: State
    created: datetime
    expires: datetime | None = Field(description="When a finished job will be deleted.")
    ahead: int = Field(description="How many jobs this one is waiting for.")
    progress: ProgressReply | None
    counts: dict[str, int] = Field(description="As they were when it ended, before any review.")
    unread: dict[str, str] = Field(description="The files that could not be read, with what to do.")
    warnings: list[str]
    error: Fault | None
    label: str
    scan: str | None = Field(description="The scan whose documents this job keeps, or adds to.")


class Naming(Body):
    title: Title = Field(min_length=1)


def status_of(job: Job, request: Request) -> JobStatus:
    (state, ahead, progress), language = service_of(request).jobs.standing(job), wanted_language(request)
    error = job.outcome.error
    return JobStatus(
        id=job.id,
        kind=job.kind,
        title=job.title,
        state=state,
        created=datetime.fromtimestamp(job.created, UTC),
        expires=datetime.fromtimestamp(job.expires, UTC) if job.expires else None,
        ahead=ahead,
        progress=ProgressReply(**progress._asdict()) if progress else None,
        counts=job.outcome.counts,
        unread={name: say(cause, language) for name, cause in job.outcome.unread.items()},
        warnings=worded(request, job.outcome.warnings),
        error=Fault(message=say(error.message, language), field=error.field) if error else None,
        label=job.settings.get("label", ""),
        scan=job.scan,
    )


async def started(job: Job, task: Task, folder: Path, request: Request, response: Response) -> JobStatus:
    """`folder` has the job's uploads."""
    job.visitor, response.headers["Location"] = request.state.visitor, f"/v1/jobs/{job.id}"
    await to_thread.run_sync(service_of(request).jobs.start, job, task, folder)
    return status_of(job, request)


def finished_job(id: str, request: Request, *kinds: Kind) -> Job:
    job = service_of(request).ledger.get(id)
    if kinds and job.kind not in kinds:
        message = Message(
            "expected a job of the kind {kind}, found {found}", kind=", ".join(kinds), found=job.kind
        )
        raise Refusal(404, message, "id")
    if job.state != "done":
        raise Refusal(409, Message("the job has no result: it has failed, or has not ended yet"), "id")
    return job


def finished_check(id: str, request: Request) -> Check:
    return Check(service_of(request).ledger, finished_job(id, request, "scan"))


@router.get("")
def list_jobs(
    request: Request,
    kind: Kind | None = None,
    scan: Annotated[str | None, Query(description="Only those that follow from this scan.")] = None,
    by_program: Annotated[bool | None, Query(description="False gives those that the page started.")] = None,
    limit: Annotated[int, Query(ge=1, le=10**9)] = 1000,
) -> list[JobStatus]:
    """The newest first. With a token, each browser has a list of its own, and programs share one."""
    visitor = request.state.visitor if request.app.state.access.needs_token and not scan else None
    jobs = service_of(request).ledger.find(
        limit, visitor=visitor, kind=kind, scan=scan, by_program=by_program
    )
    return [status_of(job, request) for job in jobs]


@router.get("/{id}")
def get_job(id: str, request: Request) -> JobStatus:
    return status_of(service_of(request).ledger.get(id), request)


@router.patch("/{id}")
def rename_job(id: str, body: Naming, request: Request) -> JobStatus:
    ledger = service_of(request).ledger
    job = ledger.get(id)
    job.title = body.title
    ledger.update(job, "title")
    return status_of(job, request)


@router.delete("/{id}", status_code=204)
def delete_job(id: str, request: Request) -> None:
    """Stop the job if it is running, and erase its uploads and results. This undoes a `late` job."""
    service = service_of(request)
    job = service.ledger.get(id)
    is_undoing = job.kind == "late" and job.state == "done"
    if is_undoing and job != next(
        one for one in service.ledger.find(scan=job.scan, kind="late") if one.state != "failed"
    ):
        raise Refusal(409, Message("more documents were added after these; undo that first"), "id")
    service.jobs.delete(job)
    if is_undoing and job.scan:
        finished_check(job.scan, request).forget_undone_steps()


@router.get("/{id}/result")
def get_result(id: str, request: Request) -> Response:
    """A scan gives `documents` with their `passages`, `writers`, `groups`, `unread` and `texts`, as reviewed.

    A table gives its number of `rows` and the `columns` that were read, and then its `pairs`, its `topics`
    and `unsorted`, or its `groups` and `kept`.
    An addition gives `added`, `replaced` and `unchanged`.
    """
    job, ledger = finished_job(id, request), service_of(request).ledger
    if job.kind in ("scan", "late"):
        content = as_json(finished_check(job.scan or id, request).described())
    else:
        content = ledger.part(job, RESULT)
    return Response(content, media_type="application/json")
