"""Every error as JSON that names the field: {"error": {"message": ..., "field": ...}}."""

import errno
import logging
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from paraphrase.errors import ParaphraseError
from paraphrase.server.wording import asked_language, say

_log = logging.getLogger(__name__)


class Fault(BaseModel):
    message: str
    field: str | None = Field(
        default=None, description="The field or header at fault, such as `pairs[2][0]`."
    )


class ErrorBody(BaseModel):
    error: Fault


class Refusal(HTTPException):
    def __init__(
        self, status: int, message: str, field: str | None = None, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, message, headers)
        self.field = field


def busy(what: str) -> Refusal:
    return Refusal(429, f"the server is busy with {what}; try again shortly", headers={"Retry-After": "5"})


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """What the library objects to in this block is a fault of `field`."""
    try:
        yield
    except ParaphraseError as error:
        raise Refusal(422, str(error), field) from None


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        return _invalid(error)
    if isinstance(error.__cause__, UnicodeDecodeError) and isinstance(error, HTTPException):
        return Refusal(400, "the body is not in UTF-8", "body")
    if isinstance(error, HTTPException):
        return Refusal(error.status_code, error.detail, headers=error.headers)
    if isinstance(error, ParaphraseError):
        return Refusal(422, str(error))
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Refusal(507, "the server's disk is full; delete old jobs")
    # An exception's own words may quote a user's text, so only its kind and its place are logged.
    _log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return Refusal(500, "an internal error; the server's log says where")


async def error_response(request: Request, error: Exception) -> Response:
    refusal = as_refusal(error)
    message = say(refusal.detail, asked_language(request.headers.get("accept-language", "")))
    fault = Fault(message=_printable(message), field=refusal.field and _printable(refusal.field))
    body = ErrorBody(error=fault).model_dump_json()
    return Response(body, refusal.status_code, refusal.headers, "application/json")


def _invalid(error: RequestValidationError) -> Refusal:
    first = error.errors()[0]
    place, *steps = first["loc"]
    if first["type"] == "json_invalid":
        return Refusal(400, f"the body is not valid JSON, at character {steps[0]}", "body")
    if not steps:
        return Refusal(422, "expected a JSON object, sent with Content-Type: application/json", place)
    steps = [step for step in steps if step != "constrained-str"]  # pydantic's name for one kind of id.
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)[1:200]
    return Refusal(422, f"{field}: {first['msg']}", field)


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()
