"""The jobs on an uploaded table, and the same file given back changed."""

import json
import re
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from pydantic import Field, NonNegativeInt

from paraphrase.io.exports.files import NamedFile, new_path
from paraphrase.server.http.faults import blaming, wanted_language
from paraphrase.server.jobs.job import Job, Kind
from paraphrase.server.jobs.task import RESULT, TABLE
from paraphrase.server.routes.common import Body, saved_as, service_of, worded
from paraphrase.server.routes.jobs import JobStatus, finished_job, started
from paraphrase.server.routes.table_forms import (
    DuplicatesForm,
    Form,
    Layout,
    PairsForm,
    RowsForm,
    TopicsForm,
    described,
    received,
)
from paraphrase.server.tables.download import write_with, write_without
from paraphrase.server.tables.uploaded import UploadedTable
from paraphrase.server.tasks.adding import RowsTask
from paraphrase.server.tasks.tables import DuplicatesTask, PairsTask, TopicsTask, added_columns

router = APIRouter(tags=["tables"])

_FORMS: dict[str, type[Layout]] = {"pairs": PairsForm, "duplicates": DuplicatesForm, "topics": TopicsForm}
_SUFFIX = re.compile(r"\.\w+(\.gz)?$")


class RemovalBody(Body):
    remove: list[NonNegativeInt] | None = Field(
        default=None, description="Rows from 0. By default, all duplicates."
    )


@router.post("/pairs", status_code=202, openapi_extra=described(PairsForm))
async def classify_table(request: Request, response: Response) -> JobStatus:
    service = service_of(request)
    with service.jobs.place_for_job() as folder:
        table, form = await _readable(request, folder, PairsForm)
        with blaming("classes"):
            service.stored.judge.require_classes(form.classes)
        threshold = service.stored.threshold if form.threshold is None else form.threshold
        task = PairsTask(service.model, table, form.classes, threshold)
        return await started(_job("pairs", table, form), task, folder, request, response)


@router.post("/duplicates", status_code=202, openapi_extra=described(DuplicatesForm))
async def find_duplicates(request: Request, response: Response) -> JobStatus:
    service = service_of(request)
    with service.jobs.place_for_job() as folder:
        table, form = await _readable(request, folder, DuplicatesForm)
        task = DuplicatesTask(service.model, table, form.threshold)
        return await started(_job("duplicates", table, form), task, folder, request, response)


@router.post("/topics", status_code=202, openapi_extra=described(TopicsForm))
async def find_topics(request: Request, response: Response) -> JobStatus:
    service = service_of(request)
    with service.jobs.place_for_job() as folder:
        table, form = await _readable(request, folder, TopicsForm)
        task = TopicsTask(service.model, table, form.breadth)
        return await started(_job("topics", table, form), task, folder, request, response)


@router.post("/collections/{name}/table", status_code=202, openapi_extra=described(RowsForm))
async def add_table(name: str, request: Request, response: Response) -> JobStatus:
    """Add a table's texts with their other columns, as `collection add` does."""
    service = service_of(request)
    collection = service.shelf.folder_for("texts", name, "name")
    with service.jobs.place_for_job() as folder:
        table, form = await _readable(request, folder, RowsForm)
        task = RowsTask(service.model, collection, table, form.answer_column, form.id_column, form.replace)
        return await started(Job("rows", name), task, folder, request, response)


@router.post("/jobs/{id}/table", response_class=Response)
async def download_table(id: str, request: Request, body: RemovalBody | None = None) -> Response:
    """The uploaded file without its duplicates, or with its verdicts or topics.

    The header X-Warnings has a JSON list, percent-encoded.
    """
    service = service_of(request)

    def changed() -> tuple[str, bytes]:
        job = finished_job(id, request, "pairs", "duplicates", "topics")
        result, name = json.loads(service.ledger.part(job, RESULT)), job.settings["file"]
        with service.jobs.scratch() as folder:
            upload, output = NamedFile(name, new_path(folder, name)), folder / "output"
            upload.path.write_bytes(service.ledger.part(job, TABLE))
            table = _FORMS[job.kind].model_validate(job.settings["form"]).table(upload, service.limits)
            if job.kind == "duplicates":
                duplicates = set(range(result["rows"])) - set(result["kept"])
                removed = duplicates if body is None or body.remove is None else body.remove
                written = write_without(table, removed, output, wanted_language(request))
            else:
                written = write_with(table, *added_columns(job.kind, result), output)
            if job.title != name:
                written = job.title + (suffix[0] if (suffix := _SUFFIX.search(written)) else "")
            return written, output.read_bytes()

    (name, content), warnings = await service.turns.run(changed, short=False)
    told = quote(json.dumps(worded(request, warnings), ensure_ascii=False))
    return Response(
        content, headers=saved_as(name) | {"X-Warnings": told}, media_type="application/octet-stream"
    )


def _job(kind: Kind, table: UploadedTable, form: DuplicatesForm | TopicsForm) -> Job:
    settings = {"file": table.upload.name, "form": form.model_dump(exclude_unset=True, exclude={"title"})}
    return Job(kind, form.title or table.upload.name, settings)


async def _readable(request: Request, folder: Path, kind: type[Form]) -> tuple[UploadedTable, Form]:
    """A table whose opening cannot be read is refused at once."""
    table, form = await received(request, folder, kind)
    await service_of(request).turns.run(lambda: table.read(1), short=False)
    return table, form
