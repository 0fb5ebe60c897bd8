"""Starting a scan, adding late documents to it, and keeping documents in a collection."""

from pathlib import Path
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from pydantic import Field

from paraphrase.io.exports.files import NamedFile
from paraphrase.io.exports.writers import WriterIs
from paraphrase.io.exports.zips import TooMuchToUnpack, ZipOpener
from paraphrase.messages import Message
from paraphrase.server.check import Check
from paraphrase.server.http.faults import Refusal
from paraphrase.server.http.form import Files, Options, form_description, read_form
from paraphrase.server.jobs.job import Job
from paraphrase.server.jobs.task import RESULT, as_json
from paraphrase.server.routes.common import Body, Label, Threshold, Title, service_of
from paraphrase.server.routes.jobs import JobStatus, finished_check, started
from paraphrase.server.service import Service
from paraphrase.server.tasks.adding import DocumentsTask, KeepingTask
from paraphrase.server.tasks.scanning import ScanTask

router = APIRouter(tags=["documents"])

_FILES = {
    "documents": "Documents, or zips of them.",
    "sources": "Other files to check against.",
    "ignore": "Text to leave out, such as the assignment.",
}
_DOCUMENTS_ALONE = {"documents": _FILES["documents"]}


class Labelled(Body):
    label: Label = ""


class ScanOptions(Labelled):
    title: Title = ""
    collections: list[str] = Field(default=[], description="Collections of documents to check against.")
    each_other: bool = Field(
        default=True, description="Whether the documents are checked against each other."
    )
    writer_is: WriterIs = Field(default="auto", description="What holds one writer's work.")
    threshold: Threshold = None


class Keeping(Labelled):
    collection: str = Field(max_length=255)


@router.post("/scans", status_code=202, openapi_extra=form_description(ScanOptions, _FILES))
async def start_scan(request: Request, response: Response) -> JobStatus:
    service = service_of(request)
    with service.jobs.place_for_job() as folder:
        options, files = await _received(request, folder, ScanOptions, list(_FILES))
        job = Job("scan", options.title or _title(files["documents"]), options.model_dump(exclude={"title"}))
        return await started(job, _scan_task(service, job.settings, files), folder, request, response)


@router.post("/jobs/{id}/documents", status_code=202, openapi_extra=form_description(Body, _DOCUMENTS_ALONE))
async def add_late_documents(id: str, request: Request, response: Response) -> JobStatus:
    """Scan the class again with these. When this job is done, the scan's result and report have them."""
    service, check = service_of(request), await to_thread.run_sync(finished_check, id, request)
    with service.jobs.place_for_job() as folder:
        _, files = await _received(request, folder, Body, ["documents"])
        task = _scan_task(service, check.job.settings, files, check)
        return await started(
            Job("late", _title(files["documents"]), scan=id), task, folder, request, response
        )


@router.post("/jobs/{id}/keep", status_code=202)
async def keep_scanned_documents(id: str, body: Keeping, request: Request, response: Response) -> JobStatus:
    """Add a finished scan's documents to a collection, with their writers and their assignment."""
    service = service_of(request)
    collection = service.shelf.folder_for("documents", body.collection, "collection")

    def hand_over(file: Path) -> None:
        check = finished_check(id, request)
        file.write_bytes(as_json(check.result.to_data()))
        # When a late essay has the class scanned again, it must know its own kept copies.
        if body.collection in check.job.settings["collections"]:
            check.job.settings["label"] = body.label
            service.ledger.update(check.job, "settings")

    with service.jobs.place_for_job() as folder:
        await to_thread.run_sync(hand_over, folder / RESULT)
        task = KeepingTask(service.model, collection, body.label, folder / RESULT)
        job = Job("addition", body.collection, {"label": body.label}, scan=id)
        return await started(job, task, folder, request, response)


@router.post(
    "/collections/{name}/documents",
    status_code=202,
    openapi_extra=form_description(Labelled, _DOCUMENTS_ALONE),
)
async def add_documents(name: str, request: Request, response: Response) -> JobStatus:
    """No kept document is replaced: another text with a name that is taken gets a number."""
    service = service_of(request)
    collection = service.shelf.folder_for("documents", name, "name")
    with service.jobs.place_for_job() as folder:
        options, files = await _received(request, folder, Labelled, ["documents"])
        task = DocumentsTask(service.model, collection, options.label, files, service.limits.scan_characters)
        return await started(Job("addition", name, options.model_dump()), task, folder, request, response)


def _scan_task(
    service: Service, settings: dict[str, Any], files: Files, earlier: Check | None = None
) -> ScanTask:
    folders = [service.shelf.folder_for("documents", name, "collections") for name in settings["collections"]]
    given: dict[str, Any] = settings | {"collections": folders}
    return ScanTask(service.model, files, service.limits.scan_characters, earlier, **given)


async def _received(
    request: Request, folder: Path, options: type[Options], fields: list[str]
) -> tuple[Options, Files]:
    limits = service_of(request).limits
    given, files = await read_form(request, folder, options, fields, limits.files)
    opener = ZipOpener(folder, limits.files, limits.unpacked_bytes)
    for field in files:
        try:
            files[field] = await to_thread.run_sync(list[NamedFile], opener.unpacked(files[field]))
        except TooMuchToUnpack as error:
            raise Refusal(413, error.message, field) from None
    if not files["documents"]:
        raise Refusal(422, Message("expected at least one file"), "documents")
    return given, files


def _title(documents: list[NamedFile]) -> str:
    """The zip or folder that they came in, or else the first names."""
    tops = list(dict.fromkeys(one.zip or one.name.partition("/")[0] for one in documents))
    return ", ".join(tops[:2]) + ", …" * (len(tops) > 2)
