import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import paraphrase
from paraphrase.cli.diff import _show
from paraphrase.models.scoring.judge import Judge
from paraphrase.search import diff_texts
from paraphrase.search.changes.reading import MAX_CHARACTERS
from tests.search.versions import NEW, OLD

FRAME = "The ferry leaves from the north pier. {} Tickets are sold on board."


def compared(old, new, **settings):
    return diff_texts(old, new, model="fast", **settings)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "old.txt").write_bytes(OLD.replace("\n", "\r\n").encode())
    (tmp_path / "new.md").write_text(f"# {NEW}".replace("season ticket", "**season ticket**"))
    return tmp_path / "old.txt", tmp_path / "new.md"


def test_the_rows_cover_both_files_and_their_offsets_point_into_them(files):
    result = paraphrase.diff(*files, model="fast")
    statuses = ["same", "reworded", "changed", "same", "dropped", "same", "added"]
    assert [row.status for row in result.rows] == statuses
    assert [row.status for row in result] == ["changed", "dropped", "added"] and result.differs
    old, new = (file.read_bytes().decode() for file in files)
    for row in result.rows:
        assert row.start_1 is None or old[row.start_1 : row.end_1] == row.text_1
        assert row.start_2 is None or re.sub(r"# |\*", "", new[row.start_2 : row.end_2]) == row.text_2


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("It carries 120 cars.", "There is room for 210 cars.", ("number", "120", "210")),
        ("The crew is led by Anna Berg.", "The crew is led by Anna Costa.", ("name", "Berg", "Costa")),
        ("Dogs are allowed on the deck.", "Dogs are not allowed on the deck.", ("negation", "", "not")),
        ("It always sails in winter.", "It sometimes sails in winter.", ("qualifier", "always", "sometimes")),
        ("Паром не ходит зимой.", "Паром ходит зимой.", ("negation", "не", "")),
        ("Паром перевозит 120 машин.", "The ferry carries 140 cars.", ("number", "120", "140")),
        (
            "Bicycles travel free, apart from tandems and heavy electric models.",
            "Bicycles travel free.",
            ("detail", "apart from tandems and heavy electric models", ""),
        ),
    ],
)
def test_a_change_names_its_words_and_their_kind(old, new, expected):
    (row,) = compared(FRAME.format(old), FRAME.format(new))
    assert [(each.kind, each.first, each.second) for each in row.differences] == [expected]
    assert [text for text, differs in row.pieces(1) if differs] == [expected[2]] * bool(expected[2])


def test_a_move_is_marked_and_is_no_change():
    result = compared(
        f"Swimming is forbidden near the quay. {OLD}", f"{OLD} Swimming is forbidden near the quay."
    )
    assert [row.text_2 for row in result.rows if row.moved] == ["Swimming is forbidden near the quay."]
    assert (result.changes, result.differs) == ([], False)
    assert result.summary == "No change of meaning found; 1 passage moved."


@pytest.mark.parametrize("label", ["{}. ", "{}) ", "4.{} "])
def test_items_that_were_numbered_anew_have_not_changed(label):
    items = ["Lock the gate at night.", "Feed the hens daily.", "Water the young trees.", "Sweep the yard."]
    old, new = (
        "\n".join(label.format(number) + item for number, item in enumerate(listed, 1))
        for listed in (items[1:], items)
    )
    assert [(row.status, row.text_2) for row in compared(old, new)] == [("added", items[0])]


@pytest.mark.parametrize("line", ["{}", "Pay within [{}] days.", "{} tons arrived.", "- {} °C at night"])
def test_no_figure_is_taken_for_a_label_or_a_note_mark(line):
    old, new = (f"Terms\n\n{line.format(figure)}\n\nSigned by both parties." for figure in (30, 60))
    assert [row.sure for row in compared(old, new)] == [True]


def test_only_the_edited_sentences_of_a_long_document_go_to_the_model(monkeypatch):
    scored, weigh = [], Judge.weigh
    monkeypatch.setattr(Judge, "weigh", lambda judge, pairs: scored.extend(pairs) or weigh(judge, pairs))
    old = " ".join(f"Plot {number} has {number % 7 + 2} apple trees." for number in range(2000))
    (row,) = compared(old, old.replace("Plot 1400 has 2", "Plot 1400 has 9"))
    assert (
        scored
        == [(row.text_1, row.text_2)]
        == [("Plot 1400 has 2 apple trees.", "Plot 1400 has 9 apple trees.")]
    )


pieces = st.lists(st.sampled_from([*re.split(r"(?<=\.) ", OLD), "Да.", "5", "\n\n", "<b>", "😀", "1. "]))


@given(pieces, pieces)
def test_any_two_texts_get_rows_that_lose_no_word(first, second):
    texts = [" ".join(["Rules.", *side]) for side in (first, second)]
    result = compared(*texts)
    for side, text in enumerate(texts):
        shown = " ".join("".join(piece for piece, _ in row.pieces(side)) for row in result.rows)
        assert sorted(re.findall(r"[^\W\d]+", shown)) == sorted(re.findall(r"[^\W\d]+", text))
    assert all(row.is_change for row in result.rows if row.sure) and "<b></" not in result.to_html()


def test_a_pipe_gets_the_table_and_check_tells_a_change_from_trouble(run, files, tmp_path):
    result = run("diff", *files, "--model", "fast")
    assert [row["differences"] for row in result.rows] == ["number: 40 → 60", "", ""]
    assert result.stderr == "3 changes of meaning.\n"
    lines = run("diff", *files, "--model", "fast", "--all", "--format", "jsonl").stdout.splitlines()
    assert len(lines) == 7 and json.loads(lines[4])["start_2"] is None
    assert run("diff", *files, "--model", "fast", "--check", fails=True).exit_code == 1
    assert "word for word" in run("diff", files[0], files[0], "--model", "fast", "--check").stderr
    assert run("diff", files[0], tmp_path / "none", "--model", "fast", "--check", fails=True).exit_code == 2
    assert "overwritten" in run("diff", *files, "-o", files[0], fails=True).stderr


def test_a_terminal_gets_numbered_changes(capsys):
    _show(compared(OLD, NEW), all_rows=False)
    assert capsys.readouterr().out.startswith(
        "1. changed  number: 40 → 60\n  - A season ticket costs 40 pounds.\n"
        "  + A season ticket costs 60 pounds.\n\n2. dropped\n  - Lockers are emptied every evening.\n"
    )


def test_the_report_opens_with_the_changes_and_keeps_text_as_text(run, files, tmp_path):
    files[0].write_text(f"{OLD} <script>alert(1)</script> is no rule of ours.")
    run("diff", *files, "--model", "fast", "--html", tmp_path / "report.html", "--language", "ru")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.index("изменения смысла") < page.index("число: 40 → 60") < page.index("<mark>40</mark>")
    assert "<script" not in page and "&lt;script&gt;" in page


def test_the_report_underlines_a_small_edit_that_is_not_listed():
    page = compared(OLD, OLD.replace("is kept", "is stored"), threshold=0).to_html()
    assert re.findall("<u>(.*?)</u>", page) == ["kept", "stored"]


def test_unrelated_documents_get_one_sentence():
    result = compared(OLD, "Volcanoes form where plates meet. Lava cools into basalt. Ash enriches the soil.")
    assert (result.related, result.differs) == (False, True)
    assert "nothing in common" in result.summary and "Volcanoes" not in result.to_html()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty|no text"), ("Words. " * (MAX_CHARACTERS // 6), "too long")],
    ids=["0", "long"],
)
def test_an_empty_or_overlong_file_is_named(run, files, text, cause):
    files[1].write_text(text)
    assert re.search(f"new.md: .*({cause})", run("diff", *files, "--model", "fast", fails=True).stderr)


def test_compare_points_to_diff_for_files(run, files, monkeypatch):
    assert "paraphrase diff" in run("compare", *files, fails=True).stderr
    monkeypatch.chdir(files[0].parent)
    files[0].rename("test")
    result = run("compare", "test", "exam", "--model", "fast")
    assert "paraphrase diff" in result.stderr and "probability" in result.stdout
