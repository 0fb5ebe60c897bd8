"""Starting a scan, reading its report, and keeping documents in a collection."""

import shutil
from pathlib import Path

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from pydantic import Field
from starlette.responses import FileResponse, HTMLResponse

from paraphrase.messages import Language, Message
from paraphrase.server.http.faults import Refusal
from paraphrase.server.jobs.adding import AdditionTask
from paraphrase.server.jobs.lane import Job
from paraphrase.server.jobs.scanning import DOCUMENTS, ScanTask, report_path
from paraphrase.server.jobs.task import UPLOADS
from paraphrase.server.routes.common import Body, Label, Threshold, service_of
from paraphrase.server.routes.jobs import JobStatus, finished_job, started
from paraphrase.server.uploads.form import Files, Options, form_description, read_form
from paraphrase.server.uploads.names import Upload
from paraphrase.server.uploads.zips import unpacked

router = APIRouter(tags=["documents"])

_FILES = {
    "documents": "Documents, or zips of them.",
    "sources": "Other files to check against.",
    "ignore": "Text to leave out, such as the assignment.",
}
_DOCUMENTS_ALONE = {"documents": _FILES["documents"]}
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'; sandbox allow-same-origin"
)


class Labelled(Body):
    label: Label = ""


class ScanOptions(Labelled):
    collections: list[str] = Field(default=[], description="Collections of documents to check against.")
    each_other: bool = Field(
        default=True, description="Whether the documents are checked against each other."
    )
    threshold: Threshold = None


class Keeping(Labelled):
    collection: str = Field(max_length=255)


@router.post("/scans", status_code=202, openapi_extra=form_description(ScanOptions, _FILES))
async def start_scan(request: Request, response: Response) -> JobStatus:
    service = service_of(request)
    with service.jobs.place_for_job() as folder:
        options, files = await _received(request, folder, ScanOptions, list(_FILES))
        task = ScanTask(
            service.model,
            files["documents"],
            files["sources"],
            files["ignore"],
            [service.shelf.folder_of_documents(name, "collections") for name in options.collections],
            options.label,
            options.each_other,
            options.threshold,
            service.limits.scan_characters,
        )
        return started(Job(folder, task, _title(task.documents), request.state.visitor), request, response)


@router.get("/jobs/{id}/report", response_class=HTMLResponse)
def get_report(id: str, request: Request, language: Language = "en") -> Response:
    """The page that `scan --html` writes."""
    path = report_path(finished_job(id, request, "scan").folder, language)
    return FileResponse(path, headers={"Content-Security-Policy": _REPORT_POLICY})


@router.post("/jobs/{id}/keep", status_code=202)
def keep_scanned_documents(id: str, body: Keeping, request: Request, response: Response) -> JobStatus:
    """Add a finished scan's documents to a collection, as `scan --keep-in` does."""
    service, scan = service_of(request), finished_job(id, request, "scan")
    collection = service.shelf.folder_of_documents(body.collection, "collection")
    with service.jobs.place_for_job() as folder:
        shutil.copy(scan.folder / DOCUMENTS, folder / UPLOADS)
        task = AdditionTask(service.model, collection, body.label, None, service.limits.scan_characters)
        return started(Job(folder, task, body.collection, request.state.visitor, scan.id), request, response)


@router.post(
    "/collections/{name}/documents",
    status_code=202,
    openapi_extra=form_description(Labelled, _DOCUMENTS_ALONE),
)
async def add_documents(name: str, request: Request, response: Response) -> JobStatus:
    """A later version replaces its earlier copy. Another text with a name that is taken gets a number."""
    service = service_of(request)
    collection = service.shelf.folder_of_documents(name, "name")
    with service.jobs.place_for_job() as folder:
        options, files = await _received(request, folder, Labelled, ["documents"])
        most = service.limits.scan_characters
        task = AdditionTask(service.model, collection, options.label, files["documents"], most)
        return started(Job(folder, task, name, request.state.visitor), request, response)


async def _received(
    request: Request, folder: Path, options: type[Options], fields: list[str]
) -> tuple[Options, Files]:
    limits = service_of(request).limits
    given, files = await read_form(request, folder / UPLOADS, options, fields, limits.files)
    files = await to_thread.run_sync(unpacked, files, folder / UPLOADS, limits)
    if not files["documents"]:
        raise Refusal(422, Message("expected at least one file"), "documents")
    return given, files


def _title(documents: list[Upload]) -> str:
    """The zip or folder that they came in, or else the first names."""
    tops = list(dict.fromkeys(one.zip or one.name.partition("/")[0] for one in documents))
    return ", ".join(tops[:2]) + ", …" * (len(tops) > 2)
