import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from paraphrase import ParaphraseClassifier
from tests.conftest import EXAMPLES

DATA = EXAMPLES / "labelled.tsv"
TOOLKITS = ("--toolkit", "bleu", "--toolkit", "difflib", "--toolkit", "contrast", "--toolkit", "li")


def test_a_trained_model_is_used_and_knows_what_it_has_seen(run, tmp_path):
    assert "3 classes" in run("train", DATA, "--recipe", "bleu", "-o", tmp_path / "new" / "model").stderr
    result = run("evaluate", DATA, "--model", tmp_path / "new" / "model", "--classes", 3)
    assert "has seen 90 of the 90 pairs" in result.stderr
    assert float(result.rows[0]["accuracy"]) > 0.6  # Chance is a third.


def test_cross_validation_agrees_with_scikit_learn(run, labelled):
    pairs, names = labelled
    labels = [name != "non-paraphrase" for name in names]
    folds = StratifiedKFold(3, shuffle=True, random_state=4)
    model = ParaphraseClassifier("bleu", random_state=4)
    expected = (cross_val_predict(model, pairs, labels, cv=folds) == labels).mean()
    (row,) = run("evaluate", DATA, "--recipe", "bleu", "--cv", 3, "--seed", 4).rows
    assert float(row["accuracy"]) == pytest.approx(expected, abs=1e-6)
    assert float(row["accuracy_low"]) < expected < float(row["accuracy_high"])
    assert "split:cv3" in row["signature"] and "seed:4" in row["signature"]


def test_systems_stand_side_by_side_with_their_errors(run):
    result = run(
        "evaluate", DATA, "--model", "fast", "--recipe", "bleu", "--test", DATA, "--errors", 2, "--recall", 1
    )
    fast, bleu = result.rows
    assert (fast["name"], bleu["name"]) == ("fast", "bleu")
    assert (fast["difference"], fast["suggested_recall"]) == ("", "1.0")
    assert float(bleu["difference"]) == pytest.approx(
        float(bleu["accuracy"]) - float(fast["accuracy"]), abs=1e-5
    )
    assert "Confusion matrix of fast" in result.stderr and ": labelled " in result.stderr


def test_the_label_mapping_is_printed(run):
    result = run("evaluate", "-", "--model", "fast", stdin="a b\ta b\t1\nc d\tc e\t0\nf g\th i\t-1\n")
    assert "0 = near-paraphrase" in result.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--model", "fast", "--cv", 3], "never fitted"),
        (["--recipe", "bleu", "--cv", 3, "--test", DATA], "not both"),
        (["--recipe", "bleu", "--cv", 31], "the rarest class has 30"),
    ],
)
def test_senseless_requests_are_refused(run, flags, message):
    assert message in run("evaluate", DATA, *flags, fails=True).stderr


def test_ablation_has_every_subset_and_agrees_with_evaluate(run, tmp_path):
    rows = run("ablate", DATA, *TOOLKITS, "--cv", 2, "--combinations", "--plot", tmp_path / "plot.png").rows
    by_name = {row["name"]: row for row in rows}
    assert len(by_name) == 15
    widths = {"all": "13", "only li": "2", "without bleu": "5", "difflib + li": "3"}
    assert {name: by_name[name]["columns"] for name in widths} == widths
    (alone,) = run("evaluate", DATA, "--recipe", "bleu", "--cv", 2).rows
    assert by_name["only bleu"]["roc_auc"] == alone["roc_auc"]
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("by", "names"), [("engine", ["gloss", "none"]), ("feature", ["li.plain", "li.weighted"])]
)
def test_ablation_by_engine_and_by_feature(run, by, names):
    engines = "--translator", "gloss", "--translator", "none"
    rows = run("ablate", DATA, "--by", by, "--toolkit", "li", *engines, "--cv", 2).rows
    assert [(row["name"], row["columns"]) for row in rows[:3]] == [
        ("all", "4"),
        *((f"only {n}", "2") for n in names),
    ]


@pytest.mark.parametrize(
    ("file", "count"),
    [("paraphraser/paraphrases_gold.xml", "1924"), ("msrp/msr_paraphrase_test.txt", "1725")],
)
def test_fast_reaches_75_percent_on_the_official_tests(run, data, file, count):
    (row,) = run("evaluate", data / file, "--model", "fast").rows
    assert row["pairs"] == count and float(row["accuracy"]) >= 0.75
