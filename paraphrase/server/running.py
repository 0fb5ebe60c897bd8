"""The socket, and uvicorn on it."""

import logging
import socket
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.progress import report_progress_to
from paraphrase.server.app import create_app
from paraphrase.server.http.access import Access
from paraphrase.server.service import Service

_SECONDS_TO_FINISH = 5
_SECONDS_KEPT_OPEN = 75


@contextmanager
def listening(host: str, port: int) -> Iterator[tuple[socket.socket, str]]:
    """The socket and its address for a browser. It is opened first, so that a taken port shows at once."""
    try:
        family, _, _, _, place = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM)[0]
        opened = socket.create_server(place, family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        message = Message(
            "cannot listen on {host}, port {port}: {cause}; try another",
            host=host,
            port=port,
            cause=cause,
            setting="port",
        )
        raise ParaphraseError(message) from None
    with opened:
        # asyncio sets this only on sockets of its own making. Without it, each answer waits 40 ms.
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        yield opened, f"http://{name}:{opened.getsockname()[1]}/"


def new_server(service: Service, access: Access) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            create_app(service, access),
            http="httptools",
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,  # A search in a collection has its words in the address.
            server_header=False,
            timeout_keep_alive=_SECONDS_KEPT_OPEN,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
    )


def run(service: Service, access: Access, opened: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM. Other libraries' warnings may quote users' texts, so none is shown."""
    warnings.simplefilter("ignore")
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    report_progress_to(lambda *_: None)
    try:
        with suppress(KeyboardInterrupt):
            new_server(service, access).run([opened])
    finally:
        report_progress_to(None)
