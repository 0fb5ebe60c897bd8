"""The forms that bring a table, and a look at how it would be read."""

from pathlib import Path
from typing import Any, ClassVar, TypeVar

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, PositiveInt

from paraphrase.io.exports.files import NamedFile
from paraphrase.io.tables.cells import cell_text
from paraphrase.io.tables.options import TableOptions
from paraphrase.messages import Message
from paraphrase.server.http.faults import Refusal
from paraphrase.server.http.form import form_description, read_form
from paraphrase.server.limits import Limits
from paraphrase.server.routes.common import Body, Threshold, Title, service_of, worded
from paraphrase.server.tables.uploaded import UploadedTable

router = APIRouter(tags=["tables"])

_ROWS_SHOWN, _CHARACTERS_SHOWN = 5, 200


class Layout(Body):
    """What is left out is detected."""

    column: list[str] = Field(
        default=[], description="Of the texts: a name, or a number from 1. Pairs take two."
    )
    sheet: str | None = None
    header: bool | None = Field(default=None, description="Whether a row names the columns.")
    separator: str | None = None
    encoding: str | None = None

    text_count: ClassVar[int] = 1

    def table(self, file: NamedFile, limits: Limits) -> UploadedTable:
        options = TableOptions(
            tuple(self.column) or None,
            header=self.header,
            encoding=self.encoding,
            sheet=self.sheet,
            separator=self.separator,
        )
        return UploadedTable(file, options, limits, self.text_count)


class DuplicatesForm(Layout):
    title: Title = ""
    threshold: Threshold = None


class PairsForm(DuplicatesForm):
    classes: int = Field(
        default=2, ge=2, le=3, description="With 3, paraphrases are parted into precise and near."
    )

    text_count: ClassVar[int] = 2


class TopicsForm(Layout):
    title: Title = ""
    breadth: float = Field(default=0, ge=-1, le=1, description="From -1, for the finest topics, to 1.")


class RowsForm(Layout):
    answer_column: PositiveInt | None = Field(default=None, description="By default, the one named answer.")
    id_column: bool = Field(default=True, description="Whether a column named id has the rows' ids.")
    replace: bool = Field(
        default=False, description="Whether rows may replace another file's with the same ids."
    )


class Preview(BaseModel):
    columns: list[str] | None = Field(description="Null for a file of one text a line.")
    column: int = Field(description="The column of texts, from 1. Where that is unclear, the likeliest.")
    text_columns: list[int] = Field(description="That column, or the two of a pair.")
    sheets: list[str]
    sheet: str | None
    rows: list[list[str]] = Field(description="The first few, with long cells cut.")
    warnings: list[str] = []


Form = TypeVar("Form", bound=Layout)


def described(form: type[Layout]) -> dict[str, Any]:
    return form_description(form, {"file": "A table, or one text a line."}, many=False)


@router.post("/pairs/preview", openapi_extra=described(PairsForm))
async def preview_pairs(request: Request) -> Preview:
    """How a table of pairs would be read. Nothing is stored."""
    return await _preview(request, PairsForm)


@router.post("/duplicates/preview", openapi_extra=described(DuplicatesForm))
async def preview_texts(request: Request) -> Preview:
    """How a table of single texts would be read, for any job on one. Nothing is stored."""
    return await _preview(request, DuplicatesForm)


async def received(request: Request, folder: Path, kind: type[Form]) -> tuple[UploadedTable, Form]:
    limits = service_of(request).limits
    form, files = await read_form(request, folder, kind, ["file"], limits.files)
    if len(files["file"]) > 1:
        raise Refusal(422, Message("expected one table"), "file")
    return form.table(files["file"][0], limits), form


async def _preview(request: Request, kind: type[Layout]) -> Preview:
    service = service_of(request)
    with service.jobs.scratch() as folder:
        uploaded, _ = await received(request, folder, kind)
        (table, rows), warnings = await service.turns.run(
            lambda: uploaded.with_first_choices().read(_ROWS_SHOWN), short=False
        )
    return Preview(
        columns=table.header,
        column=table.text_columns[0] + 1,
        text_columns=[column + 1 for column in table.text_columns],
        sheets=table.sheets,
        sheet=table.sheet,
        rows=[[cell_text(cell)[:_CHARACTERS_SHOWN] for cell in row.cells] for row in rows],
        warnings=worded(request, warnings),
    )
