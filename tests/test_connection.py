"""A request that cannot be made says why, and what to do. Every address here is on loopback."""

import os
import socket
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from huggingface_hub import close_session, constants

from paraphrase import ParaphraseError
from paraphrase.encoders.hub import download
from paraphrase.messages import say
from paraphrase.translators import online
from paraphrase.translators.registry import make_translator

CLIENTS = {
    "hub": lambda: download("tiny/encoder", None),
    "libre": lambda: make_translator("libre").translate(["Суд арестовал мэра"]),
    "google-web": lambda: make_translator("google-web").translate(["Суд арестовал мэра"]),
}


@pytest.fixture
def closed_port(monkeypatch, tmp_path):
    """A port that refuses connections, and to which every client is pointed."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for module in ("socks", "socksio"):
        monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(online, "sleep", lambda _: None)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}"
        monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path))
        monkeypatch.setenv("PARAPHRASE_LIBRE_URL", f"http://{place}")
        monkeypatch.setenv("PARAPHRASE_GOOGLE_WEB_URL", f"http://{place}")
        monkeypatch.setattr(constants, "ENDPOINT", f"http://{place}")
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        close_session()  # The hub's client reads the proxies once.
        yield place
        close_session()


def failure(client):
    with pytest.raises(ParaphraseError) as raised:
        CLIENTS[client]()
    return raised.value


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize(
    ("scheme", "cure"),
    [("socks5", "pip install"), ("socks", "begin it with socks5://"), ("http", "refused; a proxy is set")],
)
def test_a_proxy_is_named_without_its_password(closed_port, monkeypatch, client, scheme, cure):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://anna:secret@{closed_port}")
    error = failure(client)
    assert cure in str(error) and "ALL_PROXY" in str(error) and "secret" not in str(error)
    assert "прокси" in say(error.message, "ru")
    assert error.__context__ is None or error.__suppress_context__


@pytest.mark.parametrize("client", CLIENTS)
def test_the_systems_reason_is_given(closed_port, client):
    assert "refused" in str(failure(client)) and "proxy" not in str(failure(client))


def test_an_encoder_that_the_hub_lacks_gives_its_status(closed_port, monkeypatch):
    class NothingHere(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), NothingHere) as server:
        Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        assert "HTTP 404; check the name" in str(failure("hub"))


def test_offline_mode_is_named(closed_port, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    error = failure("hub")
    assert "HF_HUB_OFFLINE forbids downloads: unset it" in str(error) and str(tmp_path) in str(error)
    assert error.message.setting == "model"
