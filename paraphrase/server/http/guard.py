"""What every request passes through first: the checks of site, token and size, and the safety headers."""

from collections.abc import Callable

from anyio import fail_after
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from paraphrase.messages import Message
from paraphrase.server.http.access import Access, visitor_of
from paraphrase.server.http.faults import Refusal, error_response

_OPEN_PATHS = ("/v1/health", "/v1/openapi.json")
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "content-security-policy": _POLICY,
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    """`most_bytes` gives the limit on a body, by the request's path, and `most_silence` on a pause in it."""

    def __init__(
        self, app: ASGIApp, access: Access, most_bytes: Callable[[str], int], most_silence: float
    ) -> None:
        self._app, self._access, self._most_bytes, self._most_silence = app, access, most_bytes, most_silence

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, path, has_answered = Request(scope), scope["path"], False

        async def send_with_headers(message: Event) -> None:
            nonlocal has_answered
            if message["type"] == "http.response.start":
                has_answered = True
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            self._access.check_site(request)
            if path.startswith("/v1/") and path not in _OPEN_PATHS:
                self._access.check_token(request)
                request.state.visitor = visitor_of(request)
            limited = _limited(request, receive, self._most_bytes(path), self._most_silence)
            await self._app(scope, limited, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            response = await error_response(request, error)
            if not has_answered:
                await response(scope, receive, send_with_headers)


def _limited(request: Request, receive: Receive, most_bytes: int, most_silence: float) -> Receive:
    """A body that declares too much is refused unread, and any other as soon as it passes the limit."""
    received, is_whole = 0, False

    def check(size: int) -> None:
        if size > most_bytes:
            raise Refusal(
                413, Message("the request may have at most {limit:,} bytes", limit=most_bytes), "body"
            )

    async def counting() -> Event:
        nonlocal received, is_whole
        try:
            with fail_after(None if is_whole else most_silence):
                message = await receive()
        except TimeoutError:
            stalled = Message("the upload has stalled; check the connection, and send it again")
            raise Refusal(408, stalled, "body", {"Connection": "close"}) from None
        is_whole = not message.get("more_body")
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(request.headers.get("content-length", 0)))
    return counting
