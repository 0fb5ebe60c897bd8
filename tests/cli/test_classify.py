import json

import pytest

from tests.conftest import EXAMPLES

FAST = ("--model", "fast")


def test_rows_and_columns_are_kept(run):
    result = run("classify", "-", *FAST, stdin="id;Text_1;Text_2\n007;null;null\n\n2;NA;\n3;a cat;tax law\n")
    assert [list(row.values())[:4] for row in result.rows] == [
        ["007", "null", "null", "paraphrase"],
        ["2", "NA", "", "non-paraphrase"],
        ["3", "a cat", "tax law", "non-paraphrase"],
    ]
    assert list(result.rows[0]) == ["id", "Text_1", "Text_2", "prediction", "probability"]
    assert "line 4: an empty text" in result.stderr


def test_the_threshold_moves_every_verdict_but_that_of_a_conflict(run):
    lowest, highest = (run("classify", EXAMPLES / "pairs.tsv", *FAST, "--threshold", p).rows for p in (0, 1))
    assert [row["text_1"] for row in lowest if row["prediction"] != "paraphrase"] == [
        "Билет стоит 200 рублей."
    ]
    assert {row["prediction"] for row in highest} == {"non-paraphrase"}


def test_reasons_come_as_columns(run):
    stdin = "Завод уволил 200 рабочих\tЗавод уволил триста рабочих\n"
    row = json.loads(run("classify", "-", *FAST, "--explain", "--format", "jsonl", stdin=stdin).stdout)
    assert (row["conflicts"], row["stage"]) == ("number: 200 against триста", "conflict")
    assert row["aligned"] == "Завод, уволил, рабочих"


def test_compare_gives_the_verdict_and_its_reasons(run):
    lines = run(
        "compare", "The mayor of Leeds was arrested", "The mayor was arrested", *FAST
    ).stdout.splitlines()
    assert "paraphrase, probability 0." in lines[0]
    assert [" ".join(line.split()) for line in lines[2:5]] == [
        "addition text 1 only adds to the other",
        "aligned mayor, arrested",
        "only in 1 Leeds",
    ]


def test_features_are_added_as_columns(run):
    rows = run("features", "-", "--toolkit", "difflib", stdin="a cat\ta cap\n").rows
    assert rows == [{"text_1": "a cat", "text_2": "a cap", "difflib.ratio": "0.8"}]


def test_a_bad_row_leaves_the_earlier_output_alone(run, tmp_path):
    source, output = tmp_path / "pairs.tsv", tmp_path / "out.tsv"
    source.write_text("text_1\ttext_2\n" + "a b\tc d\n" * 1500 + "a\tb\tc\n")
    output.write_text("earlier")
    result = run("classify", source, *FAST, "-o", output, fails=True)
    assert result.stderr.startswith(f"Error: {source}, line 1502:") and result.stderr.count("\n") == 1
    assert output.read_text() == "earlier" and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["classify", "missing.tsv", *FAST], "missing.tsv"),
        (["classify", "-", "--model", "best"], "expected a model among"),
        (["classify", "-", "--threshold", "nan"], "from 0 to 1"),
        (["features", "-", "--toolkit", "blue"], "unknown toolkit"),
        (["features", "-", "--toolkit", "bpd-ide"], "learns from labels"),
    ],
)
def test_mistakes_are_named(run, arguments, message):
    assert message in run(*arguments, fails=True).stderr
