import json
import os
import shutil
import subprocess
import sys

import pytest

from training.places import ROOT, WORK
from training.record import digest, record_of
from training.steps import STEPS

SHIPPED = [
    (name, path) for name, step in STEPS.items() for path in step.makes if not path.startswith(str(WORK))
]
PATHS = {path for _, path in SHIPPED}
OLDER_THAN_THE_COMMAND = ("gloss", "lsa")
SCORE = """
import json, paraphrase
pairs = [("The shop shuts at nine.", "The store closes at 9"), ("Кошка спит на окне.", "Кот дремлет")]
models = [paraphrase.load(name) for name in ("fast", "stacked", "small", "default")]
print(json.dumps([paraphrase.__file__, [model.predict_proba(pairs)[:, 1].tolist() for model in models]]))
"""


def python(*arguments, folder=ROOT):
    variables = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_each_step_comes_after_those_that_it_reads_and_its_code_exists():
    for number, step in enumerate(STEPS.values()):
        assert set(step.after) <= set(list(STEPS)[:number])
        assert [path for path in step.code if not (ROOT / path).exists()] == []


@pytest.mark.parametrize(("step", "path"), SHIPPED)
def test_what_ships_is_what_its_step_made(step, path):
    record = json.loads((ROOT / record_of(path)).read_bytes())[step]
    assert record["made"][path] == digest(ROOT / path)
    assert (record["command"] == f"python -m training {step}") == (step not in OLDER_THAN_THE_COMMAND)
    earlier = {path: found for path, found in record["inputs"].items() if path in PATHS}
    assert earlier == {path: digest(ROOT / path) for path in earlier}


def test_what_stored_models_read_is_never_rebuilt_in_place():
    done = subprocess.run([sys.executable, "-m", "training", "lsa"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 2 and "give --out" in done.stderr


def test_missing_corpora_are_named(tmp_path):
    variables = os.environ | {"PARAPHRASE_DATA": str(tmp_path)}
    done = subprocess.run([sys.executable, "-m", "training"], env=variables, capture_output=True, text=True)
    assert done.returncode == 2 and f"{tmp_path}{os.sep}" in done.stderr and "Traceback" not in done.stderr


def test_a_sample_run_makes_a_package_that_scores_and_a_second_run_skips_every_step(data, shipped, tmp_path):
    shipped("default")
    out, package = tmp_path / "out", tmp_path / "package"
    command = "-m", "training", "--sample", "--out", str(out)
    assert {f".  {name}" for name in STEPS} <= set(python(*command).splitlines())
    assert sorted(python(*command).splitlines()) == sorted(f"-- {name}" for name in STEPS)
    assert all((out / record_of(path)).exists() and (out / path).exists() for _, path in SHIPPED)

    for source in (ROOT, out):
        shutil.copytree(source / "paraphrase", package / "paraphrase", dirs_exist_ok=True)
    (origin, rebuilt), (_, released) = (json.loads(python("-c", SCORE, folder=at)) for at in (package, ROOT))
    assert origin.startswith(str(package))
    for ours, theirs in zip(rebuilt, released, strict=True):
        assert all(0 <= probability <= 1 for probability in ours) and ours != theirs
