"""Duplicates in a table: a look at its columns, the search, and the table without them."""

import json
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, NonNegativeInt

from paraphrase.io.tables.cells import cell_text
from paraphrase.io.tables.options import TableOptions
from paraphrase.messages import Message
from paraphrase.server.http.faults import Refusal
from paraphrase.server.jobs.finding import DuplicatesTask
from paraphrase.server.jobs.lane import Job
from paraphrase.server.jobs.task import RESULT
from paraphrase.server.routes.common import Body, Threshold, service_of, worded
from paraphrase.server.routes.jobs import JobStatus, finished_job, started
from paraphrase.server.tables.download import write_without
from paraphrase.server.tables.uploaded import UploadedTable
from paraphrase.server.uploads.form import form_description, read_form

router = APIRouter(tags=["duplicates"])

_ROWS_SHOWN, _CHARACTERS_SHOWN = 5, 200


class Layout(Body):
    """What is left out is detected."""

    column: str | None = Field(default=None, description="The column of texts: a name, or a number from 1.")
    sheet: str | None = None
    header: bool | None = Field(default=None, description="Whether a row names the columns.")
    separator: str | None = None
    encoding: str | None = None
    threshold: Threshold = None


class Preview(BaseModel):
    columns: list[str] | None = Field(description="Null for a file of one text a line.")
    column: int = Field(description="The column of texts, from 1. Where that is unclear, the first.")
    sheets: list[str]
    sheet: str | None
    rows: list[list[str]] = Field(description="The first few, with long cells cut.")
    warnings: list[str] = []


class Removal(Body):
    remove: list[NonNegativeInt] | None = Field(
        default=None, description="Rows from 0. By default, all duplicates."
    )


_FORM = form_description(Layout, {"file": "A table, or one text a line."}, many=False)


@router.post("/duplicates/preview", openapi_extra=_FORM)
async def preview_table(request: Request) -> Preview:
    """How the table would be read. Nothing is stored."""
    service = service_of(request)
    with service.jobs.scratch() as folder:
        table, _ = await _received(request, folder)
        preview, warnings = await service.turns.run(lambda: _preview(table), short=False)
    return preview.model_copy(update={"warnings": worded(request, warnings)})


@router.post("/duplicates", status_code=202, openapi_extra=_FORM)
async def find_duplicates(request: Request, response: Response) -> JobStatus:
    service = service_of(request)
    with service.jobs.place_for_job() as folder:
        table, threshold = await _received(request, folder)
        await service.turns.run(lambda: table.read(1), short=False)
        job = Job(
            folder, DuplicatesTask(service.model, table, threshold), table.upload.name, request.state.visitor
        )
        return started(job, request, response)


@router.post("/jobs/{id}/table", response_class=Response)
async def download_table(id: str, request: Request, body: Removal | None = None) -> Response:
    """The uploaded table without the duplicates, in the format that it came in."""
    service, job = service_of(request), finished_job(id, request, "duplicates")

    def pruned() -> tuple[str, bytes]:
        assert isinstance(job.task, DuplicatesTask)
        result = json.loads((job.folder / RESULT).read_bytes())
        duplicates = set(range(result["rows"])) - set(result["kept"])
        removed = duplicates if body is None or body.remove is None else set(body.remove)
        with service.jobs.scratch() as folder:
            return write_without(job.task.table, removed, folder / "table"), (folder / "table").read_bytes()

    (name, content), _ = await service.turns.run(pruned, short=False)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=headers, media_type="application/octet-stream")


async def _received(request: Request, folder: Path) -> tuple[UploadedTable, float | None]:
    limits = service_of(request).limits
    layout, files = await read_form(request, folder, Layout, ["file"], limits.files)
    if len(files["file"]) > 1:
        raise Refusal(422, Message("expected one table"), "file")
    columns = None if layout.column is None else (layout.column,)
    options = TableOptions(columns, **layout.model_dump(exclude={"column", "threshold"}))
    return UploadedTable(files["file"][0], options, limits), layout.threshold


def _preview(uploaded: UploadedTable) -> Preview:
    uploaded = uploaded.with_first_choices()
    table, rows = uploaded.read(_ROWS_SHOWN)
    sheets, sheet = uploaded.sheets()
    return Preview(
        columns=table.header,
        column=table.text_column + 1,
        sheets=sheets,
        sheet=sheet,
        rows=[[cell_text(cell)[:_CHARACTERS_SHOWN] for cell in row.cells] for row in rows],
    )
