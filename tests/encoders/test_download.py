"""Downloads from a small stand-in for the hub, on loopback."""

import hashlib
import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from paraphrase.encoders.checkpoint import find_checkpoint

COMMIT = "a" * 40
FETCH = "from paraphrase.encoders.checkpoint import *; print(find_checkpoint('tiny/encoder').fingerprint)"


class Hub(BaseHTTPRequestHandler):
    """The first request for the weights gets half of them, and then silence."""

    def do_HEAD(self):
        files, path = self.server.files, self.path.partition("?")[0]
        if "/tree/" in path:
            entries = [
                {"type": "file", "path": name, "size": len(files[name]), "oid": name} for name in files
            ]
            body = json.dumps(entries).encode()
        elif path.startswith("/api/"):
            siblings = [{"rfilename": name} for name in files]
            body = json.dumps({"id": "tiny/encoder", "sha": COMMIT, "siblings": siblings}).encode()
        else:
            body = files[path.rpartition("/")[2]]
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        if self.path.endswith(".safetensors") and not self.server.stalled.is_set():
            self.wfile.write(body[: len(body) // 2])
            self.server.stalled.set()
            self.rfile.read(1)
        else:
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tiny_encoder):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.stalled = (
            {file.name: file.read_bytes() for file in tiny_encoder.iterdir()},
            Event(),
        )
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_a_killed_download_is_made_again_and_then_needs_no_network(hub, tiny_encoder, tmp_path):
    settings = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_CACHE": str(tmp_path)}
    command, environment = [sys.executable, "-c", FETCH], os.environ | settings | {"HF_HUB_OFFLINE": "0"}
    with subprocess.Popen(command, env=environment) as first:
        stalled = hub.stalled.wait(60)
        first.kill()
    assert stalled
    expected = find_checkpoint(str(tiny_encoder)).fingerprint
    for offline in "01":
        result = subprocess.check_output(command, env=environment | {"HF_HUB_OFFLINE": offline}, timeout=120)
        assert result.decode().strip() == expected
