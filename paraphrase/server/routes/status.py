"""Health, the server's settings, and signing a browser in."""

from pathlib import PurePath

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from paraphrase.io.documents.formats import FORMAT_NAMES
from paraphrase.server.http.access import cookie_name
from paraphrase.server.limits import Limits
from paraphrase.server.routes.common import service_of
from paraphrase.version import __version__

router = APIRouter(tags=["server"])

_COOKIE_SECONDS = 30 * 24 * 3600


class Health(BaseModel):
    status: str = "ok"
    version: str = __version__
    model: str


class Settings(BaseModel):
    model: str
    threshold: float
    formats: str = Field(default=FORMAT_NAMES, description="Of the documents that are read.")
    limits: Limits


@router.get("/health", openapi_extra={"security": []})
async def health(request: Request) -> Health:
    """Answers once the model is loaded, and needs no token."""
    return Health(model=PurePath(service_of(request).model.name).name)


@router.get("/settings")
async def settings(request: Request) -> Settings:
    """The model, its threshold for pairs, and the limits."""
    service = service_of(request)
    name = PurePath(service.model.name).name
    return Settings(model=name, threshold=service.stored.threshold, limits=service.limits)


@router.post("/session", status_code=204, include_in_schema=False)
async def sign_in(request: Request, response: Response) -> None:
    """The page trades the token for a cookie, which its links and its frame can send too."""
    response.set_cookie(
        cookie_name(request),
        request.app.state.access.new_cookie(),
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="strict",
        secure=request.headers.get("origin", "").startswith("https:"),
    )
