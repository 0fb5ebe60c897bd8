"""Checks on disk: their format, their age, and their erasure."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.server.jobs.board import JobBoard
from paraphrase.server.jobs.job import Job
from paraphrase.server.jobs.ledger import FILE_NAME, FORMAT_VERSION, Ledger
from paraphrase.server.jobs.workspace import Workspace
from paraphrase.server.limits import DAY, Limits
from paraphrase.server.service import Service
from tests.server.servers import GOATS, HARBOUR, serving


def test_the_checks_of_format_1_open_whole(tmp_path):
    with serving(shutil.copytree(Path(__file__).with_name("checks-v1"), tmp_path / "data")) as api:
        jobs = {job["kind"]: job for job in api.get("/jobs", headers={"Accept-Language": "ru"}).json()}
        check = f"/jobs/{jobs['scan']['id']}"
        assert jobs["scan"]["title"] == "9Б, осень"
        assert "текст" in jobs["scan"]["unread"]["empty.txt"]
        shares = {
            one["name"]: round(one["share"], 1) for one in api.get(f"{check}/result").json()["documents"]
        }
        assert shares == {"ann.txt": 1, "bob.txt": 0, "late.txt": 1}
        assert "Dictated in class" in api.get(f"{check}/report").text
        assert api.post(f"/jobs/{jobs['duplicates']['id']}/table").text == f"id,text\n1,{GOATS}\n"
        assert api.post(f"/jobs/{jobs['pairs']['id']}/table").text.count(",paraphrase,") == 1


def test_deleting_a_check_erases_its_text(api):
    job = api.scan(documents={"ann.txt": HARBOUR, "bob.txt": HARBOUR})
    folder = api.service.ledger.path.parent

    def holders():
        return [
            path.name for path in folder.rglob("*") if path.is_file() and b"Lindisholm" in path.read_bytes()
        ]

    assert holders() == [FILE_NAME]
    api.delete(f"/jobs/{job['id']}")
    assert holders() == []


def test_a_check_keeps_the_date_that_it_was_promised_unless_an_age_is_given(tmp_path):
    def titles(**settings):
        with Service("fast", tmp_path, [], **settings) as service:
            return [job.title for job in service.ledger.find()]

    ledger, now = Ledger(tmp_path), time.time()
    for title, age, days_left in (("old", 400, 600), ("due", 8, -1), ("new", 2, 363)):
        ledger.add(Job("scan", title, state="done", finished=now - age * DAY, expires=now + days_left * DAY))
    assert titles() == ["new", "old"]
    assert titles(keep_days=30) == ["new"]


def test_only_the_jobs_of_a_server_that_is_gone_are_called_interrupted(tmp_path):
    ledger, neighbour = Ledger(tmp_path), Workspace(tmp_path)
    ledger.add(job := Job("scan", "theirs", workspace=neighbour.path.name))
    with closing(JobBoard(ledger, Limits())) as board:
        assert board.standing(ledger.get(job.id)).state == "running"
        neighbour.close()
        board.sweep()
        assert "was stopped" in ledger.get(job.id).outcome.error.message


def test_a_damaged_or_later_file_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(path := Ledger(tmp_path).path)) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    with pytest.raises(ParaphraseError, match="upgrade paraphrase"):
        Ledger(tmp_path)
    path.write_text(HARBOUR)
    with pytest.raises(ParaphraseError, match="is damaged"):
        Ledger(tmp_path)
    assert path.read_text() == HARBOUR
