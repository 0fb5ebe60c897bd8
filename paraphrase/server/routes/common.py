"""What the routes share: the kinds of field, and the way to the service."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import Request

from paraphrase.messages import say
from paraphrase.pairs import MAX_TEXT_CHARACTERS
from paraphrase.server.http.faults import language_of
from paraphrase.server.limits import Limits
from paraphrase.server.service import Service

MOST_TEXTS = Limits.texts_a_request

Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
Threshold = Annotated[
    float | None,
    Field(
        ge=0, le=1, description="The least probability that counts as a match. By default, the model's own."
    ),
]
Label = Annotated[
    str,
    Field(
        max_length=100, description="The class or year. It goes before each name, as in `2026/essay.docx`."
    ),
]


class Body(BaseModel):
    """A misspelt field is an error, and not a setting that silently does nothing."""

    model_config = ConfigDict(extra="forbid")


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def worded(request: Request, messages: list[str]) -> list[str]:
    return [say(message, language_of(request)) for message in messages]
