"""Why a request got no reply, in words that never hold an address: a proxy's may carry a password."""

import os
import ssl
from collections.abc import Iterator
from importlib.util import find_spec

from paraphrase.messages import Message

_PROXY_VARIABLES = ("https_proxy", "http_proxy", "all_proxy")
_MODULES = {"socksio": "socksio", "PySocks": "socks"}
_USABLE_SOCKS = ("socks5://", "socks5h://")


def socks_obstacle(error: BaseException, package: str) -> Message | None:
    """The cure, if the client gave up on a SOCKS proxy before it connected. `package` is what it lacks."""
    if not any(isinstance(cause, ImportError | ValueError) for cause in _chain(error)):
        return None
    for variable, address in _proxies().items():
        if address.startswith(_USABLE_SOCKS):
            if find_spec(_MODULES[package]) is None:
                return Message(
                    "{variable} names a SOCKS proxy: run pip install {package}, or unset the variable",
                    variable=variable,
                    package=package,
                )
        elif address.startswith("socks"):
            return Message(
                "{variable} names a kind of SOCKS proxy that cannot be used: "
                "begin it with socks5:// or socks5h://, or unset the variable",
                variable=variable,
            )
    return None


def why_failed(error: BaseException) -> str:
    """The system's own reason, which clients bury under errors of their own."""
    causes = list(_chain(error))
    reason: str = type(causes[-1]).__name__
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            reason = Message("the server's certificate is not trusted")
        elif isinstance(cause, TimeoutError):
            reason = Message("timed out")
        elif isinstance(cause, OSError) and isinstance(cause.strerror, str):
            reason = cause.strerror
        elif (response := getattr(cause, "response", None)) is not None:
            reason = f"HTTP {response.status_code}"
    if proxies := _proxies():
        return Message("{reason}; a proxy is set in {variables}", reason=reason, variables=", ".join(proxies))
    return reason


def _proxies() -> dict[str, str]:
    return {
        name: value.lower()
        for name, value in os.environ.items()
        if value and name.lower() in _PROXY_VARIABLES
    }


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
