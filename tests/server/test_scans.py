"""Scans as jobs: uploads, zips, the report, keeping, and cancelling."""

import re

import pytest

from paraphrase.io.documents.document import Document
from paraphrase.search import scan
from tests.conftest import EXAMPLES
from tests.server.servers import FERRY, GOATS, HARBOUR, fault, long_class, zipped

OLD_WORD = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def shares(api, job):
    return {one["name"]: round(one["share"], 1) for one in api.result(job)["documents"]}


def test_the_report_is_the_one_that_the_command_writes(api, run, tmp_path, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    run(
        "scan",
        "class",
        "--sources",
        "class",
        "sources",
        "--model",
        "fast",
        "--html",
        tmp_path / "report.html",
    )
    essays, sources = (
        {f"{folder}/{path.name}": path.read_bytes() for path in sorted((EXAMPLES / folder).iterdir())}
        for folder in ("class", "sources")
    )
    job = api.scan(documents=essays, sources=sources)
    assert job["counts"]["matched"] > 0
    report, written = api.get(f"/jobs/{job['id']}/report").text, (tmp_path / "report.html").read_text("utf-8")
    assert report.partition("</h1>")[2] == written.partition("</h1>")[2] != ""
    assert "У кого с кем общий текст" in api.get(f"/jobs/{job['id']}/report?language=ru").text


def test_the_result_has_the_librarys_passages(api):
    texts = {"ann.txt": f"{GOATS} {HARBOUR}", "bob.txt": HARBOUR}
    expected = scan([Document(*named) for named in texts.items()], model="fast").passages
    found = [
        one for document in api.result(api.scan(documents=texts))["documents"] for one in document["passages"]
    ]
    fields = ("document", "start", "end", "source", "source_start", "source_end", "probability")
    assert len(found) == 2
    assert {tuple(one[name] for name in fields) for one in found} == {
        tuple(getattr(one, name) for name in fields) for one in expected
    }


@pytest.mark.parametrize("encoding", [None, "cp866", "utf-8", "cp1251"])
def test_a_course_systems_zip_keeps_its_russian_names(encoding, api):
    export = {
        "Иванов Пётр_101_assignsubmission_file_/эссе.txt": FERRY.encode("cp1251"),
        "Ли Ян_102_assignsubmission_file_/работа.zip": zipped({"эссе.txt": FERRY}),
        "__MACOSX/._эссе.txt": b"\0\5",
    }
    job = api.scan(documents={"9Б.zip": zipped(export, encoding)})
    assert shares(api, job) == {
        "Иванов Пётр_101_assignsubmission_file_/эссе.txt": 1,
        "Ли Ян_102_assignsubmission_file_/работа/эссе.txt": 1,
    }
    assert (job["title"], job["unread"]) == ("9Б.zip", {})


def test_names_never_become_paths_and_namesakes_are_both_checked(api, tmp_path):
    outside = tmp_path / "escaped.txt"
    export = zipped({f"../../../../../..{outside}": GOATS, str(outside): GOATS})
    job = api.scan(documents={"class.zip": export, f"../../../../../..{outside}": FERRY})
    assert sorted(shares(api, job).values()) == [0, 1, 1]
    assert not outside.exists()
    assert fault(api.send_files("/scans", {"sources": str(EXAMPLES)}, documents={"a.txt": GOATS})) == (
        422,
        "sources",
    )
    assert fault(api.send_files("/scans", {"collections": str(tmp_path)}, documents={"a.txt": GOATS})) == (
        404,
        "collections",
    )


def test_unread_files_are_named_with_what_to_do_and_get_no_share(api):
    bad = {
        "old.doc": OLD_WORD,
        "empty.txt": "",
        "cut.docx": zipped({"word/document.xml": GOATS})[:60],
        "cut.zip": zipped({"a.txt": GOATS})[:40],
        "cut.pdf": b"%PDF-1.7\n1 0 obj",
        "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(100),
        "cut.rtf": r"{\rtf1\ansi The essay breaks {\b off",
        "slides.pptx": zipped({"[Content_Types].xml": "<Types/>", "ppt/presentation.xml": "<p/>"}),
        "packed.rar": b"Rar!\x1a\x07\x00",
    }
    job = api.scan(documents={"ann.txt": GOATS, "bob.txt": FERRY, **bad})
    assert shares(api, job) == {"ann.txt": 0, "bob.txt": 0}
    assert job["unread"].keys() == bad.keys()
    assert [cause for cause in job["unread"].values() if "; " not in cause or "/uploads-" in cause] == []
    in_russian = api.get(f"/jobs/{job['id']}", headers={"Accept-Language": "ru-RU"}).json()["unread"]
    assert [cause for cause in in_russian.values() if re.search(r"[a-z]+ [a-z]+ ", cause)] == []


def test_a_scan_that_cannot_be_done_says_why(api):
    lone = api.scan(documents={"ann.txt": GOATS})
    assert (lone["state"], lone["error"]["field"]) == ("failed", "sources")
    assert "nothing to check against" in lone["error"]["message"]
    assert fault(api.get(f"/jobs/{lone['id']}/report")) == (409, "id")
    # Without its assignment, the whole class would seem to have copied.
    job = api.scan(documents={"ann.txt": GOATS, "bob.txt": GOATS}, ignore={"task.doc": OLD_WORD})
    assert job["error"]["field"] == "ignore"


def test_the_assignment_is_not_copying_and_no_file_matches_itself(api):
    essays = {"ann.txt": f"{HARBOUR} {GOATS}", "bob.txt": f"{HARBOUR} {FERRY}", "task.txt": HARBOUR}
    job = api.scan(documents=essays, sources={"ann.txt": essays["ann.txt"]}, ignore={"task.txt": HARBOUR})
    assert shares(api, job) == {"ann.txt": 0, "bob.txt": 0}
    assert api.scan(documents={"ann.txt": GOATS, "bob.txt": FERRY})["warnings"] == []


def test_kept_essays_are_next_years_sources_and_not_their_own(api):
    essays = {"essay.txt": HARBOUR, "other.txt": GOATS}
    first = api.scan(documents=essays)
    keeping = api.post(f"/jobs/{first['id']}/keep", json={"collection": "essays", "label": "2025"})
    assert api.result(api.wait_for(keeping))["added"] == ["2025/essay.txt", "2025/other.txt"]

    again = api.scan({"collections": "essays", "label": "2025"}, documents=essays)
    assert shares(api, again) == {"essay.txt": 0, "other.txt": 0}
    later = api.scan({"collections": "essays", "label": "2026"}, documents={"essay.txt": HARBOUR})
    assert list(api.result(later)["documents"][0]["by_source"]) == ["essays:2025/essay.txt"]
    api.post("/collections/faq/texts", json={"entries": [{"text": GOATS}]})
    assert fault(api.post(f"/jobs/{first['id']}/keep", json={"collection": "faq"})) == (422, "collection")


def test_documents_are_added_without_a_scan(api):
    job = api.wait_for(
        api.send_files("/collections/essays/documents", documents={"a.txt": GOATS, "b.txt": ""})
    )
    assert (api.result(job)["added"], list(job["unread"])) == (["a.txt"], ["b.txt"])
    assert fault(api.post("/collections/essays/match", json={"texts": [GOATS]})) == (422, "name")


def test_a_running_scan_lets_others_be_answered_and_goes_with_its_files_when_deleted(api):
    long = api.wait_for(api.send_files("/scans", documents=long_class()), "running")
    waiting = api.send_files("/scans", documents={"ann.txt": GOATS, "bob.txt": GOATS})
    assert api.post("/classify", json={"pairs": [[GOATS, FERRY]]}).ok
    assert [(job["state"], job["ahead"]) for job in api.get("/jobs").json()] == [
        ("queued", 1),
        ("running", 0),
    ]

    folder = max(
        api.service.ledger.path.parent.glob("uploads-*/*/"), key=lambda one: len(list(one.iterdir()))
    )
    assert len(list(folder.iterdir())) == 100
    assert api.delete(f"/jobs/{long['id']}").status_code == 204
    assert not folder.exists()
    assert fault(api.get(f"/jobs/{long['id']}")) == (404, "id")
    assert shares(api, api.wait_for(waiting)) == {"ann.txt": 1, "bob.txt": 1}
