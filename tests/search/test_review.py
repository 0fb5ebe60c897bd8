"""A finished scan: kept as data, and corrected by a teacher."""

import json
from dataclasses import replace

import pytest

from paraphrase import Collection, ParaphraseError, scan
from paraphrase.io.documents.document import Document
from paraphrase.messages import say
from paraphrase.search.reuse.keeping import keep_result
from paraphrase.search.reuse.reading.inputs import Unread
from paraphrase.search.reuse.result import ScanResult
from paraphrase.search.reuse.review import SameWriter, SetAside
from tests.search.essays import APPLES, BAKERY, COMETS, HARBOUR

ESSAYS = [
    Document("ann.txt", f"{HARBOUR} {COMETS}"),
    Document("bob.txt", f"{HARBOUR} " + "\u200b".join(BAKERY), breaks=(0,)),
    Unread("cy.txt", "is damaged"),
]
BOOK = Document("book.txt", COMETS)


@pytest.fixture(scope="module")
def result():
    return scan(ESSAYS, [*ESSAYS, BOOK], ignore=Document("task.txt", APPLES), model="fast")


def matches(result):
    return {writer.name: set(writer.by_source) for writer in result.writers}


def test_a_result_comes_back_whole_from_json(result):
    reviewed = result.reviewed([SetAside("ann.txt", "book.txt", note="Allowed.")])
    back = ScanResult.from_data(json.loads(json.dumps(reviewed.to_data())))
    assert back == replace(reviewed, findings=replace(reviewed.findings, ignored={}))
    assert back.to_html("ru") == reviewed.to_html("ru")
    assert "невидимые" in say(back.writer("bob").notes[0], "ru")


def test_a_later_format_is_refused(result):
    with pytest.raises(ParaphraseError, match="later release"):
        ScanResult.from_data(result.to_data() | {"format": 99})


def test_a_source_is_set_aside_for_one_writer_and_the_step_can_be_undone(result):
    step = SetAside("ann.txt", "bob.txt", note="<b>She wrote it in class.")
    reviewed = result.reviewed([step])
    assert matches(reviewed) == {"ann": {"book.txt"}, "bob": {"ann"}}
    assert reviewed.writer("ann").own == pytest.approx(result.writer("ann").by_source["bob"])
    assert [(one.start, one.end) for one in reviewed.set_aside(step)] == [(0, len(HARBOUR))]
    assert "&lt;b&gt;She wrote it in class." in reviewed.to_html()
    assert "the matches with Other writer 1" in reviewed.to_html(writer="ann")
    assert "She wrote it" not in reviewed.to_html(writer="bob")
    assert reviewed.reviewed([]).writers == result.writers


def test_a_sentence_is_set_aside_from_the_middle_of_a_passage(result):
    (passage,) = result.writer("bob").documents[0].passages
    first, middle, last = passage.sentences
    reviewed = result.reviewed([SetAside("bob.txt", None, middle.start, middle.end)])
    assert [one.sentences for one in reviewed.writer("bob").documents[0].passages] == [(first,), (last,)]
    assert reviewed.writer("ann") == result.writer("ann")


def test_two_files_of_one_writer_stop_matching(result):
    reviewed = result.reviewed([SameWriter("bob.txt", "ann.txt")])
    assert matches(reviewed) == {"bob": {"book.txt"}}
    assert [tie[:2] for tie in reviewed.ties] == [("bob", "book.txt")]
    assert "bob and ann are taken for one writer" in reviewed.to_html()


def test_a_review_outlasts_a_late_essay(result):
    inputs, late = ScanResult.from_data(result.to_data()).inputs, Document("di.txt", BAKERY)
    again = scan(
        [*inputs["documents"], late], [*inputs["sources"], late], ignore=inputs["ignore"], model="fast"
    )
    review = SetAside("bob.txt", "ann.txt"), SetAside("ann.txt", "gone.txt")
    assert matches(again.reviewed(review)) == {"ann": {"bob", "book.txt"}, "bob": {"di"}, "di": {"bob"}}
    with pytest.raises(ParaphraseError, match=r"di\.txt: is not one of the files"):
        result.reviewed([SetAside("di.txt")])


def test_a_result_is_kept_with_its_writers_as_reviewed(tmp_path):
    essays = [Document("Ann Lee_1_assignsubmission_file_/a.txt", HARBOUR), Document("late.txt", COMETS)]
    result = scan(essays, model="fast").reviewed([SameWriter("late.txt", essays[0].name)])
    keep_result(result, tmp_path / "archive", label="9A", model="fast")
    assert [(one.label, one.writer) for one in Collection(tmp_path / "archive")] == [("9A", "Ann Lee")] * 2
