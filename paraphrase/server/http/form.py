"""A multipart form, written to a folder as it arrives. Files get random names, and their own are only shown.

Starlette's own reader keeps every file open or in memory until the last has come, and a class has too many.
"""

import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any, TypeVar, get_origin

from anyio import to_thread
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, FormParser, parse_options_header
from starlette.requests import Request

from paraphrase.io.exports.files import NamedFile, new_path, shown_name
from paraphrase.messages import Message
from paraphrase.server.http.faults import Refusal

Options = TypeVar("Options", bound=BaseModel)
Files = dict[str, list[NamedFile]]

_MULTIPART = "multipart/form-data"
_MOST_FIELDS, _LONGEST_FIELD = 200, 4_000


def too_many_files(limit: int, field: str) -> Refusal:
    return Refusal(
        413,
        Message("at most {limit:,} files may be sent at once, those in zips included", limit=limit),
        field,
    )


def form_description(options: type[BaseModel], files: dict[str, str], *, many: bool = True) -> dict[str, Any]:
    """A route's body for OpenAPI. `files` describes each field of files; the first is required."""
    one: dict[str, Any] = {"type": "string", "format": "binary"}
    kind = {"type": "array", "items": one} if many else one
    fields = {name: kind | {"description": text} for name, text in files.items()}
    properties = fields | options.model_json_schema()["properties"]
    schema = {"type": "object", "required": list(files)[:1], "properties": properties}
    return {"requestBody": {"required": True, "content": {_MULTIPART: {"schema": schema}}}}


async def read_form(
    request: Request, folder: Path, options: type[Options], file_fields: list[str], most_files: int
) -> tuple[Options, Files]:
    """The first of `file_fields` must have a file."""
    kind, parameters = parse_options_header(request.headers.get("content-type"))
    if kind.decode("latin-1") != _MULTIPART:
        raise Refusal(
            415,
            Message("expected multipart/form-data, with files in {field}", field=file_fields[0]),
            "Content-Type",
        )
    parts = _Parts(folder, file_fields, most_files)
    config = {"UPLOAD_DIR": str(folder), "MAX_FIELDS": _MOST_FIELDS, "MAX_FIELD_SIZE": _LONGEST_FIELD}
    try:
        parser = FormParser(
            _MULTIPART, parts.add_field, parts.add_file, parts.end, parameters.get(b"boundary"), config=config
        )
        async for chunk in request.stream():
            await to_thread.run_sync(parser.write, chunk)
    except FormParserError:
        raise Refusal(
            400, Message("the form is malformed, or its fields are too many or too long"), "body"
        ) from None
    if not parts.is_whole:
        raise Refusal(400, Message("the form is cut short"), "body")
    if not parts.files[file_fields[0]]:
        raise Refusal(422, Message("expected at least one file"), file_fields[0])
    return _checked(options, parts.values), parts.files


class _Parts:
    def __init__(self, folder: Path, file_fields: list[str], most_files: int) -> None:
        self.files: Files = {field: [] for field in file_fields}
        self.values: defaultdict[str, list[str]] = defaultdict(list)
        self.is_whole = False
        self._folder, self._most_files = folder, most_files

    def add_field(self, part: Field) -> None:
        field = _text(part.field_name)
        if field in self.files:
            raise Refusal(
                422, Message("{field}: expected an uploaded file, found plain text", field=field), field
            )
        if part.value:
            self.values[field].append(_text(part.value))

    def add_file(self, part: File) -> None:
        field, name = _text(part.field_name)[:100], shown_name(_text(part.file_name).replace("%22", '"'))
        with part.file_object as content:
            if field not in self.files:
                raise Refusal(
                    422,
                    Message(
                        "{field}: expected files only in {fields}", field=field, fields=", ".join(self.files)
                    ),
                    field,
                )
            if sum(map(len, self.files.values())) == self._most_files:
                raise too_many_files(self._most_files, field)
            if part.file_name or part.size:  # A browser sends an empty part for an input with no file.
                self.files[field].append(upload := NamedFile(name, new_path(self._folder, name)))
                content.seek(0)
                with upload.path.open("wb") as stored:
                    shutil.copyfileobj(content, stored)

    def end(self) -> None:
        self.is_whole = True


def _text(value: bytes | None) -> str:
    return (value or b"").decode(errors="backslashreplace")


def _checked(options: type[Options], values: dict[str, list[str]]) -> Options:
    lists = {name for name, field in options.model_fields.items() if get_origin(field.annotation) is list}
    try:
        return options.model_validate(
            {name: all if name in lists else all[-1] for name, all in values.items()}
        )
    except ValidationError as error:
        raise RequestValidationError(
            [one | {"loc": ("body", *one["loc"])} for one in error.errors()]
        ) from None
