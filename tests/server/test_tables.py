"""A table comes back with verdicts or topics."""

import csv
import io
import json

import pytest

import paraphrase
from paraphrase.server.routes.page import PAGE
from tests.server.servers import GOATS, HARBOUR


def downloaded(api, job):
    return list(csv.DictReader(io.StringIO(api.post(f"/jobs/{job['id']}/table").text)))


def test_pairs_get_the_librarys_verdicts_and_an_empty_text_is_named_by_its_row(api, shipped):
    pairs = [
        ("A storm delayed the flight.", "The flight was delayed by a storm."),
        (GOATS, HARBOUR),
        (GOATS, ""),
    ]
    table = "note,first,second\n" + "".join(f'"two\nlines","{one}","{other}"\n' for one, other in pairs)
    job = api.wait_for(api.send_files("/pairs", {"column": ["first", "second"]}, file={"p.csv": table}))
    assert job["counts"] == {"rows": 3, "paraphrases": 1}
    assert job["warnings"][0].startswith("row 4: an empty text")
    rows, model = downloaded(api, job), shipped("fast")
    assert [row["prediction"] for row in rows] == list(model.predict(pairs))
    chances = [float(row["probability"]) for row in rows]
    assert chances == pytest.approx(model.predict_proba(pairs)[:, 1], abs=1e-3)


def test_rows_get_the_librarys_topics(api):
    table = json.loads((PAGE / "samples" / "en.json").read_bytes())["topics table"]
    job = api.wait_for(api.send_files("/topics", file=table))
    rows = downloaded(api, job)
    expected = paraphrase.topics([row["message"] for row in rows], model="fast")
    assert job["counts"]["topics"] == len(expected.topics) > 1
    assert [row["topic"] for row in rows] == ["" if one is None else str(one) for one in expected.labels]
