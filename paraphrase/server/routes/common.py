"""What the routes share: the kinds of field, and the way to the service."""

import re
from collections.abc import Iterable
from typing import Annotated
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StringConstraints
from starlette.requests import Request

from paraphrase.messages import say
from paraphrase.pairs import MAX_TEXT_CHARACTERS
from paraphrase.search.collection.rows import MAX_ID_CHARACTERS
from paraphrase.server.http.faults import wanted_language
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
Id = Annotated[str, Field(max_length=MAX_ID_CHARACTERS)] | StrictInt
Label = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=100),
    Field(description="The class or year. It goes before each kept name, as in `2026/essay.docx`."),
]
Title = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=100),
    Field(description="The job's name, which its saved files carry. By default, that of the upload."),
]


class Body(BaseModel):
    """A misspelt field is an error, and not a setting that silently does nothing."""

    model_config = ConfigDict(extra="forbid")


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def saved_as(name: str, disposition: str = "attachment") -> dict[str, str]:
    """The header that names a download."""
    name = re.sub(r'[\\/:*?"<>|\s]+', " ", name)
    return {"Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name, safe='')}"}


def worded(request: Request, messages: Iterable[str]) -> list[str]:
    return [say(message, wanted_language(request)) for message in messages]
