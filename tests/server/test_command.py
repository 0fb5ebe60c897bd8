"""`paraphrase serve` as a process."""

import sys

import pytest

from paraphrase.server.running import listening
from tests.server.servers import GOATS, TOKEN, Client, launched


@pytest.mark.parametrize(
    ("flags", "token", "message"),
    [
        (["--host", "0.0.0.0"], "", "needs a token"),
        (["--allow-host", "essays.example"], "", "needs a token"),
        ([], "hunter2", "the token is too short"),
    ],
)
def test_it_refuses_to_start_unprotected(flags, token, message, run, monkeypatch):
    monkeypatch.setenv("PARAPHRASE_TOKEN", token)
    said = run("serve", *flags, fails=True).stderr
    assert message in said and "hunter2" not in said


def test_a_taken_port_is_one_line(run):
    with listening("127.0.0.1", 0) as (taken, _):
        said = run("serve", "--port", taken.getsockname()[1], fails=True).stderr
    assert "cannot listen" in said and "--port" in said


@pytest.mark.skipif(sys.platform == "win32", reason="stops the server with a signal")
def test_it_prints_its_address_logs_no_text_leaves_no_upload_and_keeps_its_checks_private(tmp_path):
    with launched(tmp_path) as (address, _), Client(address) as api:
        api.headers["Authorization"] = f"Bearer {TOKEN}"
        assert address.startswith("http://127.0.0.1:")
        assert api.post("/classify", json={"pairs": [[GOATS, ""]]}).json()["warnings"]
        assert api.get("/collections/essays/entries", params={"search": "goats"}).ok
        assert api.scan(documents={"goats.txt": GOATS, "b.txt": GOATS, "goats.pdf": "%PDF-1.7"})["unread"]
    log = (tmp_path / "log").read_text()
    assert [word for word in ("Ctrl-C", "goats", TOKEN, "Traceback") if word in log] == ["Ctrl-C"]
    modes = {path.name: path.stat().st_mode & 0o077 for path in (tmp_path / "data").iterdir()}
    assert modes.keys() == {"checks.sqlite", "essays"}
    assert modes["checks.sqlite"] == (tmp_path / "data").stat().st_mode & 0o077 == 0
