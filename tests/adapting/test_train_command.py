import shutil
import time
from pathlib import Path

import pytest

import paraphrase
from paraphrase import progress
from paraphrase.models.fitting import training
from tests.conftest import EXAMPLES

STORED = Path(__file__).parents[1] / "models" / "model-v1"


def test_it_ends_with_before_and_after(run, write_labelled, field, tmp_path):
    data = write_labelled(*field[0])
    result = run("train", data, "--from", "fast", "-o", tmp_path / "model")
    before, after = result.rows
    (unadapted,) = run("evaluate", data, "--model", "fast").rows
    assert (before["name"], before["accuracy"]) == ("before", unadapted["accuracy"])
    assert 0 < float(after["difference_low"]) < float(after["difference"]) < float(after["difference_high"])
    assert result.stderr.endswith("The new model is better.\n") and "Warning" not in result.stderr
    assert "has seen 144 of the 144" in run("evaluate", data, "--model", tmp_path / "model").stderr


@pytest.mark.parametrize("start", [("--from", "fast"), ("--recipe", "fast")])
@pytest.mark.parametrize("metric", ["precision", "recall"])
def test_the_stored_threshold_reaches_its_target_on_new_pairs(
    run, write_labelled, field, tmp_path, start, metric
):
    result = run("train", write_labelled(*field[0]), *start, f"--{metric}", 0.9, "-o", tmp_path / "model")
    threshold = paraphrase.load(tmp_path / "model").threshold
    assert threshold != 0.5 and f"threshold {threshold:g}" in result.stderr
    (row,) = run("evaluate", write_labelled(*field[1]), "--model", tmp_path / "model").rows
    assert f"threshold:{threshold}" in row["signature"] and float(row[metric]) >= 0.87


def test_a_precision_out_of_reach_is_warned_of_and_lets_little_pass(run, write_labelled, field, tmp_path):
    data = write_labelled(field[0][0], [at % 7 == 3 for at in range(len(field[0][0]))])
    result = run("train", data, "--from", "fast", "--precision", 0.95, "-o", tmp_path / "model")
    assert "cannot confirm a precision of 0.95" in result.stderr
    assert "paraphrase" not in {
        row["prediction"] for row in run("classify", data, "--model", tmp_path / "model").rows
    }


def test_training_from_scratch_on_few_pairs_points_to_from(run, tmp_path):
    assert (
        "(see --from)" in run("train", EXAMPLES / "labelled.tsv", "--recipe", "bleu", "-o", tmp_path).stderr
    )


@pytest.mark.parametrize(
    ("relabel", "flags", "message"),
    [
        (lambda labels: [1] * len(labels), [], "labelled.tsv: adapting needs at least 5 pairs of each class"),
        (lambda labels: labels[:3], [], "labelled.tsv: adapting needs at least 5 pairs of each class"),
        (lambda labels: [*labels[:4], "", *labels[5:]], [], "labelled.tsv, line 6: expected a label"),
        (lambda labels: labels, ["--classes", 3], "labelled.tsv: three classes need"),
        (lambda labels: labels, ["--recipe", "fast"], "not both"),
    ],
)
def test_bad_input_is_named_and_an_earlier_model_stays(
    run, write_labelled, field, tmp_path, relabel, flags, message
):
    folder, labels = shutil.copytree(STORED, tmp_path / "model"), relabel(field[0][1])
    data = write_labelled(field[0][0][: len(labels)], labels)
    assert message in run("train", data, "--from", "fast", *flags, "-o", folder, fails=True).stderr
    assert (folder / "model.json").read_bytes() == (STORED / "model.json").read_bytes()


@pytest.mark.parametrize("output", ["model", "link", "model/inside"])
def test_the_model_that_it_starts_from_is_never_written(run, tmp_path, output):
    (tmp_path / "link").symlink_to(folder := shutil.copytree(STORED, tmp_path / "model"))
    result = run("train", EXAMPLES / "labelled.tsv", "--from", folder, "-o", tmp_path / output, fails=True)
    assert "starts from" in result.stderr and len(list(folder.iterdir())) == 2


def test_a_long_step_shows_signs_of_life_in_a_log(run, tmp_path, monkeypatch):
    def slow_fit(*arguments, fit=training.fit_on_table):
        for _ in progress.progress_bar("waiting", range(2), unit="naps"):
            time.sleep(0.3)
        return fit(*arguments)

    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0.02)
    monkeypatch.setattr(training, "fit_on_table", slow_fit)
    log = run("train", EXAMPLES / "labelled.tsv", "--recipe", "bleu", "-o", tmp_path).stderr
    assert "] waiting 1 of 2 naps\n" in log and "\r" not in log
