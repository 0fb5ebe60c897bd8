"""Who is let in, and how much they may send."""

import re
from contextlib import closing
from dataclasses import asdict
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from starlette.requests import Request

from paraphrase.server.http.access import VISITOR_COOKIE, Access
from paraphrase.server.http.faults import Refusal
from paraphrase.server.limits import Limits
from tests.conftest import EXAMPLES
from tests.server.servers import GOATS, TOKEN, Client, fault, long_class, serving, zipped

SMALL = Limits(
    json_bytes=1_000,
    unpacked_bytes=100_000,
    files=100,
    table_bytes=1_000,
    unfinished_jobs=1,
    stalled_seconds=1,
)


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("guarded"), token=TOKEN, limits=SMALL) as client:
        client.headers["Authorization"] = f"Bearer {TOKEN}"
        yield client


@pytest.mark.parametrize(
    ("headers", "field"),
    [
        ({"Host": "other.example"}, "Host"),
        ({"Host": "localhost.other.example"}, "Host"),
        ({"Origin": "https://other.example"}, "Origin"),
        ({"Origin": "http://127.0.0.1:1"}, "Origin"),
        ({"Origin": "null"}, "Origin"),
        ({"Sec-Fetch-Site": "cross-site"}, "Origin"),
    ],
)
def test_other_sites_can_neither_read_nor_drive_it(headers, field, api):
    assert fault(api.get("/jobs", headers=headers)) == (403, field)
    assert fault(api.post("/classify", json={"pairs": []}, headers=headers)) == (403, field)


def test_a_shared_server_answers_to_its_addresses_and_given_names_only():
    def check(host):
        request = Request({"type": "http", "path": "/", "headers": [(b"host", host.encode())]})
        Access("0.0.0.0", TOKEN, ["Essays.example"]).check_site(request)

    for host in ("192.0.2.7:8000", "essays.example", "localhost:8000"):
        check(host)
    with pytest.raises(Refusal, match="--allow-host"):
        check("other.example:8000")


def test_its_own_page_is_let_in_and_may_load_nothing_from_elsewhere(api):
    answer = api.get("/health", headers={"Origin": api.address.rstrip("/"), "Sec-Fetch-Site": "same-origin"})
    assert answer.json()["status"] == "ok"
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in answer.headers


def test_all_but_health_needs_the_token_and_a_cookie_does_not_show_it(guarded):
    with Client(guarded.address) as browser:
        assert browser.get("/health").ok
        assert fault(browser.get("/jobs")) == (401, "Authorization")
        assert browser.post("/session", headers={"Authorization": f"Bearer {TOKEN}x"}).status_code == 401
        browser.post("/session", headers=guarded.headers)
        (cookie,) = (one for one in browser.cookies if one.name != VISITOR_COOKIE)
        assert browser.get("/jobs").ok and TOKEN not in cookie.value
        cookie.value = f"0{cookie.value}"
        assert browser.get("/jobs").status_code == 401


def test_a_proxy_may_have_a_password_of_its_own_and_another_port(guarded):
    with Client(guarded.address) as browser:
        browser.auth = ("teacher", "the proxy's password")
        assert browser.get("/jobs").status_code == 401
        browser.post("/session", headers={"X-Paraphrase-Token": TOKEN})
        assert browser.get("/jobs").ok
    proxied = {"Host": "localhost", "Origin": "https://localhost:8443"}
    assert guarded.post("/classify", json={"pairs": []}, headers=proxied).ok
    assert fault(guarded.get("/jobs", headers=proxied | {"Sec-Fetch-Site": "same-site"})) == (403, "Origin")


def test_stalled_uploads_keep_no_job_out_and_are_dropped(guarded):
    headers = {"Content-Type": "multipart/form-data; boundary=b", "Content-Length": "900", **guarded.headers}
    stalled = [HTTPConnection(urlsplit(guarded.address).netloc, timeout=60) for _ in range(3)]
    for connection in stalled:
        connection.request("POST", "/v1/scans", b"--b\r\n", headers)
    job = guarded.send_files("/scans", documents={"a.txt": GOATS})
    assert job.status_code == 202
    guarded.delete(f"/jobs/{job.json()['id']}")
    for connection in stalled:
        with closing(connection):
            assert connection.getresponse().status == 408


def test_too_much_is_refused_and_nothing_is_left_on_disk(guarded):
    assert fault(guarded.post("/classify", json={"pairs": [[GOATS] * 2] * 9})) == (413, "body")
    assert fault(guarded.post("/classify", data=(b" " * 600 for _ in range(3)))) == (413, "body")
    assert fault(guarded.send_files("/duplicates", file={"a.txt": GOATS * 20})) == (413, "body")
    many = {f"{number}.txt": GOATS for number in range(101)}
    for documents in (many, {"many.zip": zipped(many)}, {"large.zip": zipped({"a.txt": " " * 100_001})}):
        assert fault(guarded.send_files("/scans", documents=documents)) == (413, "documents")
    with guarded.service.jobs.scratch() as folder:
        assert [path for path in folder.parent.iterdir() if path.is_dir()] == [folder]


def test_a_full_queue_refuses_and_each_browser_lists_only_its_own_jobs(guarded):
    job = guarded.send_files("/scans", documents=long_class()).json()
    refused = guarded.send_files("/scans", documents={"a.txt": GOATS})
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "5")
    with Client(guarded.address) as browser:
        browser.post("/session", headers=guarded.headers)
        assert (browser.get("/jobs").json(), len(guarded.get("/jobs").json())) == ([], 1)
        guarded.delete(f"/jobs/{job['id']}")
        own = browser.send_files("/scans", documents={"a.txt": GOATS}).json()
        browser.delete("/session")
        assert browser.get("/jobs").status_code == 401
        browser.post("/session", headers=guarded.headers)
        assert [one["id"] for one in browser.get("/jobs").json()] == [own["id"]]
        browser.delete(f"/jobs/{own['id']}")


def test_the_manual_states_every_limit():
    manual = (EXAMPLES.parent / "docs" / "api.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", manual, re.MULTILINE)
    assert {name: int(value.replace(",", "")) for name, value in stated} == asdict(Limits())
