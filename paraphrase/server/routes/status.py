"""Health, the server's settings, and signing a browser in and out."""

import secrets
from functools import partial
from pathlib import PurePath

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from paraphrase.io.documents.formats import FORMAT_NAMES
from paraphrase.server.http.access import VISITOR_COOKIE, session_cookie, visitor_of
from paraphrase.server.limits import DAY, Limits
from paraphrase.server.routes.common import service_of
from paraphrase.version import __version__

router = APIRouter(tags=["server"])

_DAYS_SIGNED_IN, _DAYS_KNOWN = 30, 400  # Browsers keep no cookie for longer.


class Health(BaseModel):
    status: str = "ok"
    version: str = __version__
    model: str


class SettingsReply(BaseModel):
    model: str
    threshold: float
    formats: str = Field(default=FORMAT_NAMES, description="Of the documents that are read.")
    needs_token: bool
    limits: Limits


@router.get("/health", openapi_extra={"security": []})
async def health(request: Request) -> Health:
    """Answers once the model is loaded, and needs no token."""
    return Health(model=PurePath(service_of(request).model.name).name)


@router.get("/settings")
async def settings(request: Request) -> SettingsReply:
    """The model, its threshold for pairs, and the limits."""
    service = service_of(request)
    name = PurePath(service.model.name).name
    return SettingsReply(
        model=name,
        threshold=service.stored.threshold,
        needs_token=request.app.state.access.needs_token,
        limits=service.limits,
    )


@router.post("/session", status_code=204, include_in_schema=False)
async def sign_in(request: Request, response: Response) -> None:
    """On each visit, the page trades the token for a cookie, which its links and its frame can send too."""
    access, visitor = request.app.state.access, visitor_of(request) or secrets.token_hex(16)
    is_secure = request.headers.get("origin", "").startswith("https:")
    set_cookie = partial(response.set_cookie, httponly=True, samesite="strict", secure=is_secure)
    set_cookie(VISITOR_COOKIE, visitor, _DAYS_KNOWN * DAY)
    if access.needs_token:
        set_cookie(session_cookie(request), access.signature(visitor), _DAYS_SIGNED_IN * DAY)


@router.delete("/session", status_code=204, include_in_schema=False)
async def sign_out(request: Request, response: Response) -> None:
    response.delete_cookie(session_cookie(request))
