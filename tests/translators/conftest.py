from threading import Thread

import pytest

from paraphrase.translators.registry import ENGINES
from tests.translators.loopback import KEY, REGION, Server


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """Every engine, present or future, is pointed at loopback, with an empty cache."""
    with Server() as server:
        Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        for name in filter(lambda usage: ":" not in usage, ENGINES):
            prefix = f"PARAPHRASE_{name}".upper().replace("-", "_")
            monkeypatch.setenv(f"{prefix}_URL", f"{server.address}/{name}")
            monkeypatch.setenv(f"{prefix}_KEY", KEY)
        monkeypatch.setenv("PARAPHRASE_MICROSOFT_REGION", REGION)
        monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("PARAPHRASE_ACRONYMS", raising=False)
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between tries, noted instead of slept."""
    pauses = []
    monkeypatch.setattr("paraphrase.translators.online.sleep", pauses.append)
    return pauses
