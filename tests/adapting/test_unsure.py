import openpyxl
import pytest

from paraphrase.models.fitting.adapting import unsure
from tests.conftest import EXAMPLES

FAST = "--model", "fast"


@pytest.fixture
def pairs(labelled, tmp_path):
    rows = [("text_1", "text_2"), *labelled[0], *(pair[::-1] for pair in labelled[0]), ("a", "a"), ("a", "")]
    (tmp_path / "pairs.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return tmp_path / "pairs.tsv"


def doubt(rows):
    return sum(min(chance := float(row["probability"]), 1 - chance) for row in rows) / len(rows)


def test_the_rows_are_unsure_distinct_and_ready_to_fill_in(run, pairs):
    rows = run("classify", pairs, *FAST, "--unsure", 20).rows
    assert list(rows[0]) == ["text_1", "text_2", "prediction", "probability", "label"]
    assert len({frozenset((row["text_1"], row["text_2"])) for row in rows}) == 20
    assert {row["label"] for row in rows} == {""}
    assert doubt(rows) > 1.5 * doubt(run("classify", pairs, *FAST).rows)


def test_the_sheet_goes_round_to_train_and_is_not_asked_again(run, pairs, labelled, tmp_path):
    sheet, known = tmp_path / "sheet.xlsx", dict(zip(map(frozenset, labelled[0]), labelled[1], strict=True))
    run("classify", pairs, *FAST, "--unsure", 60, "-o", sheet)
    assert (
        "line 2: expected a label"
        in run("train", sheet, "--from", "fast", "-o", tmp_path / "m", fails=True).stderr
    )
    book = openpyxl.load_workbook(sheet)
    for first, second, *_, label in book.active.iter_rows(min_row=2):
        label.value = known[frozenset((first.value, second.value))]
    book.save(sheet)
    assert (
        "line 2: has a label" in run("classify", pairs, *FAST, "--unsure", 5, "-o", sheet, fails=True).stderr
    )
    run("train", sheet, "--from", "fast", "-o", tmp_path / "m")
    result = run("classify", pairs, "--model", tmp_path / "m", "--unsure", 60)
    # Of the 30 that are left, a conflict of numbers settles two.
    assert len(result.rows) == 28 and "only 28 pairs" in result.stderr


def test_one_template_does_not_fill_the_sheet(run, pairs):
    (top,) = run("classify", pairs, *FAST, "--unsure", 1).rows
    with pairs.open("a", encoding="utf-8") as file:
        file.writelines(f"{top['text_1']} {number}\t{top['text_2']} {number}\n" for number in range(100))
    rows = run("classify", pairs, *FAST, "--unsure", 20).rows
    assert sum(row["text_1"].startswith(top["text_1"]) for row in rows) <= 2


def test_only_the_least_sure_are_held(run, pairs, monkeypatch):
    monkeypatch.setattr(unsure, "_POOL", 5)
    margins = {abs(float(row["probability"]) - 0.5) for row in run("classify", pairs, *FAST).rows}
    rows = run("classify", pairs, *FAST, "--unsure", 5).rows
    assert {abs(float(row["probability"]) - 0.5) for row in rows} == set(sorted(margins)[:5])


def test_a_label_column_is_reused(run):
    rows = "text_1\ttext_2\tlabel\nThe shop is shut\tThe store is closed\t1\nIt rains\tIt is raining\t\n"
    (row,) = run("classify", "-", *FAST, "--unsure", 2, stdin=rows).rows
    assert list(row.values())[:3] == ["It rains", "It is raining", ""] and len(row) == 5
    assert "worth checking" in run("classify", EXAMPLES / "labelled.tsv", *FAST, "--unsure", 2).stderr


def test_the_input_is_not_overwritten(run, pairs):
    before = pairs.read_bytes()
    assert "is the input" in run("classify", pairs, *FAST, "--unsure", 5, "-o", pairs, fails=True).stderr
    assert pairs.read_bytes() == before


def test_a_formula_stays_text(run, tmp_path):
    rows = "text_1\ttext_2\n=SUM(A1) is wrong\tthe sum is wrong\n"
    run("classify", "-", *FAST, "--unsure", 1, "-o", tmp_path / "sheet.xlsx", stdin=rows)
    cell = openpyxl.load_workbook(tmp_path / "sheet.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=SUM(A1) is wrong", "s")
