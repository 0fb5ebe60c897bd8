"""Every error as JSON that names the field: {"error": {"message": ..., "field": ...}}."""

import errno
import logging
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from paraphrase.errors import ParaphraseError, about_file
from paraphrase.messages import Language, Message, say

_PLACES_NAMED = 5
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


def wanted_language(request: Request) -> Language:
    return "ru" if request.headers.get("accept-language", "").lstrip().lower().startswith("ru") else "en"


def about_places(places: Sequence[str], matter: str) -> Message:
    """One warning, however many rows it is about.

    >>> about_places("abcdefg", "odd")
    'a, b, c, d, e and 2 more: odd'
    """
    named, more = ", ".join(places[:_PLACES_NAMED]), len(places) - _PLACES_NAMED
    if more > 0:
        return Message("{places} and {more:,} more: {matter}", places=named, more=more, matter=matter)
    return about_file(named, matter)


def busy() -> Refusal:
    return Refusal(429, Message("the server is busy; try again shortly"), headers={"Retry-After": "5"})


def disk_full() -> Refusal:
    return Refusal(507, Message("the server's disk is full; delete old checks"))


@contextmanager
def blaming(field: str, *others: str) -> Iterator[None]:
    """What the library objects to in this block is a fault of `field`, unless it names one of `others`."""
    try:
        yield
    except ParaphraseError as error:
        setting = getattr(error.message, "setting", None)
        raise Refusal(422, error.message, setting if setting in others else field) from None


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        return _invalid(error)
    if isinstance(error.__cause__, UnicodeDecodeError) and isinstance(error, HTTPException):
        return Refusal(400, Message("the body is not in UTF-8"), "body")
    if isinstance(error, HTTPException):
        return Refusal(error.status_code, error.detail, headers=error.headers)
    if isinstance(error, ParaphraseError):
        return Refusal(422, error.message)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return disk_full()
    # An exception's own words may quote a user's text, so only its kind and its place are logged.
    _log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return Refusal(500, Message("an internal error; the server's log says where"))


async def error_response(request: Request, error: Exception) -> Response:
    refusal = as_refusal(error)
    message = say(refusal.detail, wanted_language(request))
    fault = Fault(message=_printable(message), field=refusal.field and _printable(refusal.field))
    body = ErrorBody(error=fault).model_dump_json()
    return Response(body, refusal.status_code, refusal.headers, "application/json")


def _invalid(error: RequestValidationError) -> Refusal:
    first = error.errors()[0]
    place, *steps = first["loc"]
    if first["type"] == "json_invalid":
        return Refusal(
            400, Message("the body is not valid JSON, at character {place}", place=steps[0]), "body"
        )
    if not steps:
        return Refusal(
            422, Message("expected a JSON object, sent with Content-Type: application/json"), place
        )
    steps = [step for step in steps if step != "constrained-str"]  # pydantic's name for one kind of id.
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)[1:200]
    cause = first["msg"]
    if first["type"] == "string_too_long":  # The page's own checks leave no other for its users to meet.
        cause = Message("may have at most {limit:,} characters", limit=first["ctx"]["max_length"])
    return Refusal(422, about_file(field, cause), field)


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()
