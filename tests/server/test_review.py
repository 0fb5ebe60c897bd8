"""A teacher's review of a finished scan, through the API."""

import csv
import io

import pytest

from tests.server.servers import FERRY, GOATS, HARBOUR, fault


@pytest.fixture
def check(api):
    """The path of a check in which Bob has part of Ann's essay, and Cat's file could not be read."""
    essays = {"ann.txt": f"{GOATS} {HARBOUR}", "bob.txt": HARBOUR, "cat.txt": ""}
    return f"/jobs/{api.scan({'title': '9B/autumn'}, documents=essays)['id']}"


def shares(api, check):
    return {one["name"]: round(one["share"], 1) for one in api.get(f"{check}/result").json()["documents"]}


def add_late(api, check, **essays):
    files = {f"{name}.txt": text for name, text in essays.items()}
    return api.wait_for(api.send_files(f"{check}/documents", documents=files))


def test_what_is_set_aside_leaves_one_writers_share_and_reports_say_so_until_it_is_undone(api, check):
    before = shares(api, check)
    step = {"step": "set_aside", "document": "bob.txt", "source": "ann.txt", "note": "Dictated in class"}
    (change,) = api.post(f"{check}/review", json=step).json()["changes"]
    assert shares(api, check) == before | {"bob.txt": 0} != before
    assert fault(api.post(f"{check}/review", json=step)) == (422, "document")
    for writer in (None, "bob.txt"):
        assert "Dictated in class" in api.get(f"{check}/report", params={"writer": writer}).text
    table = api.get(f"{check}/writers", params={"format": "csv"})
    assert table.headers["Content-Disposition"].endswith("9B%20autumn.csv")
    rows = {row["writer"]: row for row in csv.DictReader(io.StringIO(table.content.decode("utf-8-sig")))}
    assert float(rows[change["writer"]]["borrowed"]) == 0

    assert api.delete(f"{check}/review/{change['number']}").json()["changes"] == []
    assert shares(api, check) == before
    assert b"Dictated" not in api.service.ledger.path.read_bytes()


@pytest.mark.parametrize(
    ("step", "field"),
    [
        ({"step": "set_aside", "document": "bob.txt"}, "source"),
        ({"step": "set_aside", "document": "eve.txt", "source": "ann.txt"}, "document"),
        ({"step": "same_writer", "document": "bob.txt", "other": "eve.txt"}, "other"),
    ],
)
def test_a_step_that_names_nothing_is_refused(step, field, api, check):
    assert fault(api.post(f"{check}/review", json=step)) == (422, field)


def test_late_essays_join_the_check_keep_its_review_and_are_undone_from_the_last(api, check):
    api.post(f"{check}/review", json={"step": "same_writer", "document": "ann.txt", "other": "bob.txt"})
    resent = add_late(api, check, cat=FERRY, bob=HARBOUR)
    assert shares(api, check) == {"ann.txt": 0, "bob.txt": 0, "cat.txt": 0}
    assert api.get(f"{check}/review").json()["unread"] == {} and len(resent["warnings"]) == 1
    namesake = add_late(api, check, cat=HARBOUR)
    assert shares(api, check)["cat.txt (2)"] == 1
    assert add_late(api, check, cat=FERRY)["state"] == "failed"

    api.post(f"{check}/review", json={"step": "set_aside", "document": "cat.txt (2)", "source": "ann.txt"})
    assert fault(api.delete(f"/jobs/{resent['id']}")) == (409, "id")
    api.delete(f"/jobs/{namesake['id']}")
    assert shares(api, check) == {"ann.txt": 0, "bob.txt": 0, "cat.txt": 0}
    assert len(api.get(f"{check}/review").json()["changes"]) == 1
    api.delete(check)
    assert api.get("/jobs").json() == []


def test_a_class_that_was_kept_meanwhile_does_not_match_itself_when_a_late_essay_comes(api):
    api.wait_for(api.send_files("/collections/essays/documents", documents={"old.txt": FERRY}))
    job = api.scan({"collections": "essays"}, documents={"ann.txt": HARBOUR})
    check = f"/jobs/{job['id']}"
    api.wait_for(api.post(f"{check}/keep", json={"collection": "essays", "label": "9B"}))
    add_late(api, check, bob=GOATS)
    assert shares(api, check) == {"ann.txt": 0, "bob.txt": 0}


def test_a_page_to_hand_over_does_not_bear_the_checks_title(api):
    job = api.scan(documents={"annika.txt": HARBOUR, "boris.txt": HARBOUR})
    page = api.get(f"/jobs/{job['id']}/report", params={"writer": "boris"})
    assert "annika" in job["title"]
    assert "annika" not in page.text + page.headers["Content-Disposition"]


@pytest.mark.parametrize(("format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_a_name_that_a_pupil_chose_stays_text_in_the_class_table(format, separator, api):
    job = api.scan(documents={"=1+1.txt": HARBOUR, "x;@A1.txt": HARBOUR})
    table = api.get(f"/jobs/{job['id']}/writers", params={"format": format}).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table), delimiter=separator))
    assert [row["writer"] for row in rows] == ["'=1+1", "x;'@A1"]
    assert (rows[0]["files"], rows[1]["sources"]) == ("'=1+1.txt", "'=1+1 (100%)")
