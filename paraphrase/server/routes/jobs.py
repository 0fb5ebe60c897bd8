"""Following a job, fetching its result, and deleting it."""

from datetime import UTC, datetime

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from starlette.responses import FileResponse

from paraphrase.messages import Message, say
from paraphrase.server.http.faults import Fault, Refusal, language_of
from paraphrase.server.jobs.lane import Job, State
from paraphrase.server.jobs.task import RESULT, Kind
from paraphrase.server.routes.common import service_of, worded

router = APIRouter(prefix="/jobs", tags=["jobs"])


class Step(BaseModel):
    step: str = Field(description="reading, indexing, judging or writing. A step may have several rounds.")
    done: int
    total: int | None


class JobStatus(BaseModel):
    id: str
    kind: Kind
    title: str
    state: State
    created: datetime
    ahead: int = Field(description="How many jobs this one is waiting for.")
    progress: Step | None
    counts: dict[str, int]
    unread: dict[str, str] = Field(description="The files that could not be read, with what to do.")
    warnings: list[str]
    error: Fault | None
    label: str
    scan: str | None = Field(description="The scan whose documents this job keeps.")


def status_of(job: Job, request: Request) -> JobStatus:
    state, progress, outcome, language = job.state, job.progress, job.outcome, language_of(request)
    return JobStatus(
        id=job.id,
        kind=job.task.kind,
        title=job.title,
        state=state,
        created=datetime.fromtimestamp(job.created, UTC),
        ahead=service_of(request).jobs.ahead_of(job),
        progress=Step(**progress._asdict()) if progress else None,
        counts=outcome.counts,
        unread={name: say(cause, language) for name, cause in outcome.unread.items()},
        warnings=worded(request, outcome.warnings),
        error=outcome.error
        and Fault(message=say(outcome.error.message, language), field=outcome.error.field),
        label=getattr(job.task, "label", ""),
        scan=job.scan,
    )


def started(job: Job, request: Request, response: Response) -> JobStatus:
    response.headers["Location"] = f"/v1/jobs/{job.id}"
    return status_of(service_of(request).jobs.start(job), request)


def finished_job(id: str, request: Request, kind: Kind | None = None) -> Job:
    job = service_of(request).jobs.get(id)
    if kind and job.task.kind != kind:
        raise Refusal(
            404,
            Message("expected a job of the kind {kind}, found {found}", kind=kind, found=job.task.kind),
            "id",
        )
    if job.state != "done":
        raise Refusal(409, Message("the job has no result: it has failed, or has not ended yet"), "id")
    return job


@router.get("")
def list_jobs(request: Request) -> list[JobStatus]:
    """The newest first. With a token, each browser has a list of its own, and programs share one."""
    jobs = service_of(request).jobs.newest_first()
    return [status_of(job, request) for job in jobs if job.visitor == request.state.visitor]


@router.get("/{id}")
def get_job(id: str, request: Request) -> JobStatus:
    return status_of(service_of(request).jobs.get(id), request)


@router.delete("/{id}", status_code=204)
def delete_job(id: str, request: Request) -> None:
    """Stop the job if it is running, and delete its uploads and results."""
    jobs = service_of(request).jobs
    jobs.delete(jobs.get(id))


@router.get("/{id}/result")
def get_result(id: str, request: Request) -> Response:
    """A scan gives `documents` with their `passages`, `groups`, `unread` and `texts`, as the library does.

    A search for duplicates gives `rows`, `groups` and `kept`.
    An addition gives `added`, `replaced` and `unchanged`.
    """
    return FileResponse(finished_job(id, request).folder / RESULT, media_type="application/json")
