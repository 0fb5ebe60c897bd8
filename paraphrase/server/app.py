"""The application: the routes, the page's files, and the guard in front of both."""

import mimetypes
import re

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from paraphrase.server.http.access import Access
from paraphrase.server.http.faults import ErrorBody, error_response
from paraphrase.server.http.guard import Guard
from paraphrase.server.routes import (
    answers,
    collections,
    diff,
    jobs,
    page,
    pairs,
    reviews,
    scans,
    status,
    table_forms,
    tables,
)
from paraphrase.server.service import Service
from paraphrase.version import __version__

_TAKES_A_TABLE = re.compile(r"/v1/((pairs|duplicates|topics)(/preview)?|collections/.+/table)")


def create_app(service: Service, access: Access) -> FastAPI:
    # FastAPI's own pages for the description load their scripts from elsewhere.
    app = FastAPI(
        title="paraphrase",
        summary="Paraphrases, duplicates and reused text in Russian and English.",
        version=__version__,
        openapi_url="/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        # An exporter that the environment has set up would be sent users' texts.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        responses={"4XX": {"model": ErrorBody, "description": "What is wrong, and in which field."}},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={HTTPException: error_response, RequestValidationError: error_response},
    )
    app.state.service, app.state.access = service, access
    for routes in (pairs, diff, status, collections, answers, scans, reviews, table_forms, tables, jobs):
        app.include_router(routes.router, prefix="/v1")
    app.include_router(page.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text.
    app.mount("/page", StaticFiles(directory=page.PAGE))

    def most_bytes(path: str) -> int:
        if path == "/v1/scans" or path.endswith("/documents"):
            return service.limits.upload_bytes
        if path == "/v1/diff":
            return service.limits.diff_bytes
        return service.limits.table_bytes if _TAKES_A_TABLE.fullmatch(path) else service.limits.json_bytes

    app.add_middleware(
        Guard, access=access, most_bytes=most_bytes, most_silence=service.limits.stalled_seconds
    )
    description = app.openapi()
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    description["security"] = [{"token": []}] if access.needs_token else []
    return app
