"""The command as a real process: pools, clusters, signals, pipes and broken surroundings."""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.conftest import EXAMPLES

COMMAND = [sys.executable, "-m", "paraphrase"]
EXAMPLE = [*COMMAND, "classify", EXAMPLES / "pairs.tsv", "--model", "fast"]


def call(command, **environment):
    return subprocess.run(command, capture_output=True, env=os.environ | environment, timeout=300)


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    chance, words = random.Random(0), "мэр суд не закон city council tax road two bridge".split()  # noqa: SIM905
    rows = (
        f"{' '.join(chance.sample(words, 3))} {row}\t{' '.join(chance.sample(words, 4))}\n"
        for row in range(9000)
    )
    path = tmp_path_factory.mktemp("many") / "pairs.tsv"
    path.write_text("text_1\ttext_2\n" + "".join(rows), encoding="utf-8")
    return [*COMMAND, "classify", path, "--model", "fast"]


@pytest.fixture(scope="module")
def expected(many):
    output = call([*many, "--jobs", "1"]).stdout
    assert output.count(b"\n") == 9001
    return output


def test_two_jobs_write_the_same_file(many, expected):
    assert call([*many, "--jobs", "2"]).stdout == expected


def test_a_cluster_that_loses_a_worker_writes_the_same_file(many, expected):
    distributed = pytest.importorskip("distributed", reason="needs the distributed extra")
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        process = subprocess.Popen([*many, "--scheduler", cluster.scheduler_address], stdout=subprocess.PIPE)
        opening = process.stdout.read(1000)
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        assert opening + process.stdout.read() == expected
        assert process.wait() == 0


def test_a_closed_pipe_ends_quietly(many):
    process = subprocess.Popen(many, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == b""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_the_earlier_file(many, tmp_path, stop):
    output = tmp_path / "out.tsv"
    output.write_text("earlier")
    process = subprocess.Popen(
        [*many, "--jobs", "2", "-o", output],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    )
    while not any(draft.stat().st_size > 1000 for draft in tmp_path.glob(".*/*")):
        assert process.poll() is None
        time.sleep(0.02)
    os.killpg(process.pid, stop) if stop == signal.SIGINT else process.send_signal(stop)
    assert b"Traceback" not in process.stderr.read()  # Ends only when the workers have gone too.
    assert process.wait() != 0 and output.read_text() == "earlier"
    assert stop == signal.SIGKILL or list(tmp_path.iterdir()) == [output]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(EXAMPLE, stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"Error: standard output: No space left on device\n")


def test_two_processes_can_start_on_an_empty_cache(tmp_path):
    environment = os.environ | {"PARAPHRASE_CACHE": str(tmp_path)}
    processes = [subprocess.Popen(EXAMPLE, stdout=subprocess.PIPE, env=environment) for _ in range(2)]
    assert [process.communicate()[0] for process in processes] == [call(EXAMPLE).stdout] * 2


def test_a_console_that_is_not_utf8_gets_escapes():
    result = call(
        [*COMMAND, "compare", "мэр арестован", "мэр задержан", "--model", "fast"], PYTHONIOENCODING="cp1252"
    )
    assert result.returncode == 0 and rb"\u043c" in result.stdout


@pytest.mark.parametrize("model", ["default", "stacked"])
def test_without_a_network_one_line_names_the_fast_model(tmp_path, model):
    result = call(
        [*COMMAND, "compare", "a b", "a c", "--model", model], HF_HOME=str(tmp_path), HF_HUB_OFFLINE="1"
    )
    assert result.returncode == 1 and result.stderr.count(b"\n") == 1
    assert b"The model fast needs no download (see --model)" in result.stderr


@pytest.mark.parametrize("model", ["fast", "stacked", "default"])
def test_scoring_imports_no_training_library(shipped, model):
    shipped(model)
    result = call([sys.executable, "-X", "importtime", *EXAMPLE[1:-1], model])
    imported = {line.split(b"|")[-1].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0 and b"numpy" in imported
    assert imported.isdisjoint([b"torch", b"transformers", b"sklearn", b"spacy", b"pandas"])
