"""Who may use the server: under which names, from which pages, and with which token."""

import hmac
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.requests import Request

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.server.http.faults import Refusal

TOKEN_VARIABLE = "PARAPHRASE_TOKEN"
SHORTEST_TOKEN = 16
VISITOR_COOKIE = "paraphrase-visitor"


class Access:
    def __init__(self, host: str, token: str | None = None, other_names: Sequence[str] = ()) -> None:
        self._is_local = _is_loopback(host)
        how = Message(
            "set the variable {variable} to {least} or more random Latin letters and digits, "
            "such as the output of {command}",
            variable=TOKEN_VARIABLE,
            least=SHORTEST_TOKEN,
            command='python -c "import secrets; print(secrets.token_urlsafe())"',
        )
        if token is None and (other_names or not self._is_local):
            raise ParaphraseError(Message("serving other machines needs a token: {how}", how=how))
        if token is not None and (
            len(token) < SHORTEST_TOKEN or not (token.isascii() and token.isprintable())
        ):
            raise ParaphraseError(
                Message(
                    "the token is too short, or has characters that a header cannot carry: {how}", how=how
                )
            )
        self._token = token and token.encode()
        own = [] if self._is_local else [host, socket.gethostname(), socket.getfqdn()]
        self._names = {_host_name(name) for name in (*own, *other_names)} - {""}

    @property
    def needs_token(self) -> bool:
        return self._token is not None

    def check_site(self, request: Request) -> None:
        """Another site could point its own name at this machine, or have a browser send its requests."""
        headers = request.headers
        host = headers.get("host", "")
        name = _host_name(host)
        if not (_is_loopback(name) or name in self._names or (not self._is_local and _address(name))):
            raise Refusal(
                403,
                Message("the server does not answer to this name; {flag} adds one", flag="--allow-host"),
                "Host",
            )
        origin = headers.get("origin")
        is_foreign = origin is not None and not _is_at(origin, host)
        is_link_to_page = request.scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        if is_foreign or (headers.get("sec-fetch-site", "").endswith("-site") and not is_link_to_page):
            raise Refusal(403, Message("requests from other sites' pages are refused"), "Origin")

    def check_token(self, request: Request) -> None:
        if not self._token:
            return
        headers = request.headers
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        # A proxy with a password of its own takes up Authorization, so the token has a second header.
        offers = [
            (bearer.strip() if scheme.lower() == "bearer" else "", self._token),
            (headers.get("x-paraphrase-token", ""), self._token),
            (request.cookies.get(session_cookie(request), ""), self.signature(visitor_of(request)).encode()),
        ]
        if not any(hmac.compare_digest(given.encode(), expected) for given, expected in offers):
            message = Message("the token is missing or wrong; send it as Authorization: Bearer TOKEN")
            raise Refusal(401, message, "Authorization", {"WWW-Authenticate": "Bearer"})

    def signature(self, visitor: str) -> str:
        """For a cookie. It stands for the token without showing it, and lasts as long as the token does."""
        return hmac.new(self._token or b"", visitor.encode(), "sha256").hexdigest()


def visitor_of(request: Request) -> str:
    """The browser's own random name, which outlasts a sign-in, a token and a port. A program has ""."""
    return request.cookies.get(VISITOR_COOKIE, "")


def session_cookie(request: Request) -> str:
    """Browsers share cookies between ports, so each server on a machine has its own."""
    return f"paraphrase-{request.scope['server'][1]}"


def _is_at(origin: str, host: str) -> bool:
    """A proxy may pass the name on without its port, as nginx's `$host` does.

    >>> [_is_at("https://a.example:8443", host) for host in ("a.example", "a.example:8443", "a.example:80")]
    [True, True, False]
    """
    site = origin.partition("://")[2].lower()
    return host.lower() in (site, site.rpartition(":")[0])


def _host_name(host: str) -> str:
    """
    >>> _host_name("LocalHost:8000"), _host_name("[::1]:80"), _host_name("[")
    ('localhost', '::1', '')
    """
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    return name == "localhost" or ((address := _address(name)) is not None and address.is_loopback)
