"""A real server on a loopback port, and a client for it."""

import io
import os
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from threading import Thread

import requests

from paraphrase.server.http.access import Access
from paraphrase.server.running import listening, new_server
from paraphrase.server.service import Service

TOKEN = "a-token-for-the-tests"
HARBOUR = (
    "The harbour at Lindisholm was dredged in 1874 so that steamers could unload coal at any tide. "
    "Fishermen complained that the mud had smothered their oyster beds, and petitioned the admiralty."
)
GOATS = "Our neighbour keeps three goats and sells their milk at the Sunday market behind the church."
FERRY = "Старый паром дважды в день ходил через реку, пока выше по течению не открыли новый мост."


class Client(requests.Session):
    """Its paths are those under /v1."""

    def __init__(self, address, service=None):
        super().__init__()
        self.address, self.service, self.trust_env = address, service, False

    def request(self, method, path, **options):
        return super().request(method, f"{self.address}v1{path}", **options | {"timeout": 120})

    def send_files(self, path, data=None, **fields):
        """Each field is a dict of names and contents."""
        files = [(field, named) for field, contents in fields.items() for named in contents.items()]
        return self.post(path, data=data, files=files)

    def wait_for(self, started, *states):
        """The status of the job that `started` answers with, once it has ended or is in one of `states`."""
        assert started.status_code == 202, started.text
        deadline = time.monotonic() + 120
        while (job := self.get(f"/jobs/{started.json()['id']}").json())["state"] not in (
            *states,
            "done",
            "failed",
        ):
            assert time.monotonic() < deadline, job
            time.sleep(0.05)
        return job

    def result(self, job):
        assert job["state"] == "done", job
        return self.get(f"/jobs/{job['id']}/result").json()

    def scan(self, data=None, **fields):
        return self.wait_for(self.send_files("/scans", data, **fields))


@contextmanager
def serving(folder, collections=(), model="fast", token=None, **settings):
    with (
        listening("127.0.0.1", 0) as (socket, address),
        Service(str(model), folder, collections, **settings) as service,
        Client(address, service) as client,
    ):
        server = new_server(service, Access("127.0.0.1", token))
        thread = Thread(target=server.run, args=([socket],))
        thread.start()
        try:
            yield client
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def launched(folder, port=0):
    """The command's address and process. It has a token, and its data in `folder`.

    PARAPHRASE_PYTHON names another install to try.
    """
    python = os.environ.get("PARAPHRASE_PYTHON", sys.executable)
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(
            [python, "-m", "paraphrase", "serve", "--model", "fast", "--port", str(port), "--data", "data"],
            cwd=folder,
            env=os.environ | {"PARAPHRASE_TOKEN": TOKEN},
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        ) as process,
    ):
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()
            log.write(process.communicate(timeout=60)[0])


def fault(response):
    """The status of a refusal, and the field that it names."""
    return response.status_code, response.json()["error"]["field"]


def zipped(files, encoding=None):
    """With an `encoding`, the names are in it and the zip does not say so, as Windows writes them."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(Member(name) if encoding else name, text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def long_class():
    """Enough work that a test can act while the scan runs."""
    return {
        f"{pupil}.txt": " ".join(
            f"In {1700 + pupil} the miller counted {line} sacks of barley in barn {pupil * line}."
            for line in range(300)
        )
        for pupil in range(100)
    }
