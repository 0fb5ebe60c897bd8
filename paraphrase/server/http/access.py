"""Who may use the server: under which names, from which pages, and with which token."""

import hmac
import secrets
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.requests import Request

from paraphrase.errors import ParaphraseError
from paraphrase.server.http.faults import Refusal

TOKEN_VARIABLE = "PARAPHRASE_TOKEN"
SHORTEST_TOKEN = 16


class Access:
    def __init__(self, host: str, token: str | None = None, other_names: Sequence[str] = ()) -> None:
        self._is_local = _is_loopback(host)
        how = (
            f"set the variable {TOKEN_VARIABLE} to {SHORTEST_TOKEN} or more random Latin letters and digits, "
            'such as the output of python -c "import secrets; print(secrets.token_urlsafe())"'
        )
        if token is None and (other_names or not self._is_local):
            raise ParaphraseError(f"serving other machines needs a token: {how}")
        if token is not None and (
            len(token) < SHORTEST_TOKEN or not (token.isascii() and token.isprintable())
        ):
            raise ParaphraseError(
                f"the token is too short, or has characters that a header cannot carry: {how}"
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
            raise Refusal(403, "the server does not answer to this name; --allow-host adds one", "Host")
        origin = headers.get("origin")
        is_foreign = origin is not None and origin.partition("://")[2].lower() != host.lower()
        is_link_to_page = request.scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        if is_foreign or (headers.get("sec-fetch-site", "").endswith("-site") and not is_link_to_page):
            raise Refusal(403, "requests from other sites' pages are refused", "Origin")

    def visitor(self, request: Request) -> str:
        """The signed-in browser that sent the request; "" for a program, and where there is no token."""
        if not self._token:
            return ""
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), self._token):
            return ""
        cookie = request.cookies.get(cookie_name(request), "")
        visitor = cookie.partition(".")[0]
        if not scheme and hmac.compare_digest(cookie.encode(), self._signed(visitor).encode()):
            return visitor
        message = "the token is missing or wrong; send it as Authorization: Bearer TOKEN"
        raise Refusal(401, message, "Authorization", {"WWW-Authenticate": "Bearer"})

    def new_cookie(self) -> str:
        """It stands for the token without showing it, and lasts as long as the token does."""
        return self._signed(secrets.token_hex(16))

    def _signed(self, visitor: str) -> str:
        return f"{visitor}.{hmac.new(self._token or b'', visitor.encode(), 'sha256').hexdigest()}"


def cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, so each server on a machine has its own."""
    return f"paraphrase-{request.scope['server'][1]}"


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
