"""What the server adds to the library's cost, on loopback: python -m benchmarks.serve [--model M]

Each short request has one pair, and the server never sees a text twice. With --checks, it measures a kept
check in place of those, in the processor time of the server and its workers.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import islice
from pathlib import Path
from statistics import mean, quantiles
from urllib.parse import urlsplit

import psutil
import requests

import paraphrase
from benchmarks.processes import PARAPHRASE, distinct_pairs, measure, write_pairs
from benchmarks.tables import print_table

WARM_UP, PAIRS_TIMED, CLIENTS = 20, 200, 16
ESSAYS, SENTENCES_AN_ESSAY = 300, 30
MOST_PAIRS = 150_000
CLASS_SIZE, OTHER_JOBS, REPEATS = 100, 200, 10


class Client:
    """On the standard library, since the clients take their time from the server's cores."""

    def __init__(self, address: str) -> None:
        self._connection = HTTPConnection(urlsplit(address).netloc)

    def classify(self, pair) -> float:
        body = json.dumps({"pairs": [pair]}).encode()
        self._connection.request("POST", "/v1/classify", body, {"Content-Type": "application/json"})
        answer = self._connection.getresponse()
        content = answer.read()
        if answer.status != 200:
            raise HTTPException(content)
        return json.loads(content)["results"][0]["probability"]


@contextmanager
def serving(model: str, folder: Path):
    command = [*PARAPHRASE, "serve", "--model", model, "--port", "0", "--data", folder / "data"]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()


def timed(work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - began, result


def new_session() -> requests.Session:
    session = requests.Session()
    session.trust_env = False
    session.hooks["response"].append(lambda answer, **_: answer.raise_for_status())
    return session


def essays_from(pairs, count: int) -> list[str]:
    return [" ".join(first for first, _ in islice(pairs, SENTENCES_AN_ESSAY)) for _ in range(count)]


def start_scan(session, address: str, essays: list[str]) -> str:
    """The job's address."""
    files = [("documents", (f"{number}.txt", text)) for number, text in enumerate(essays)]
    return f"{address}v1/jobs/{session.post(f'{address}v1/scans', files=files).json()['id']}"


def one_pair(address: str, model: str, pairs):
    """The two take turns on the same pairs."""
    client, library, served, called = Client(address), paraphrase.load(model), [], []
    for pair in islice(pairs, WARM_UP + PAIRS_TIMED):
        served.append(timed(client.classify, pair))
        called.append(timed(library.predict_proba, [pair]))
        assert abs(served[-1][1] - called[-1][1][0, 1]) < 1e-6
    ours, theirs = (1000 * mean(seconds for seconds, _ in one[WARM_UP:]) for one in (served, called))
    yield "one pair, ms; against the library's call", ours, theirs


def many_clients(address: str, process, model: str, pairs, seconds: int, folder: Path):
    began, answered, errors = time.perf_counter(), [], []

    def ask() -> None:
        client = Client(address)
        while time.perf_counter() < began + seconds:
            try:
                client.classify(pair := next(pairs))
                answered.append(pair)
            except (HTTPException, OSError) as error:
                errors.append(error)
                client = Client(address)

    with ThreadPoolExecutor(CLIENTS) as threads:
        clients, megabytes = [threads.submit(ask) for _ in range(CLIENTS)], []
        for _ in range(6):
            time.sleep(seconds / 6)
            megabytes.append(process.memory_info().rss / 2**20)
        for client in clients:
            client.result()
    rate = len(answered) / (time.perf_counter() - began)
    print(f"{len(answered):,} answers, {len(errors)} errors; MB:", *map(round, megabytes), "\n")

    start_up, whole = (
        measure(*PARAPHRASE, "classify", write_pairs(folder / "pairs.tsv", part), "--model", model).seconds
        for part in (answered[:WARM_UP], answered)
    )
    own_rate = (len(answered) - WARM_UP) / (whole - start_up)
    yield f"{CLIENTS} clients, pairs a second; against `classify` without its start-up", rate, own_rate
    yield "MB at their end; against half way", megabytes[-1], megabytes[2]


def during_a_scan(address: str, pairs, seconds: int):
    """The idle server then gets the same pairs with a word added, so that it has remembered none."""
    client, session = Client(address), new_session()
    job = start_scan(session, address, essays_from(pairs, ESSAYS))
    while not session.get(job).json()["progress"]:
        time.sleep(0.1)

    asked, busy, ends = [], [], time.perf_counter() + seconds
    while time.perf_counter() < ends:
        taken, _ = timed(client.classify, pair := next(pairs))
        if session.get(job).json()["state"] != "running":
            break
        asked.append(pair)
        busy.append(1000 * taken)
        time.sleep(0.05)
    session.delete(job)

    idle = []
    for pair in asked:
        idle.append(1000 * timed(client.classify, [f"So {text}" for text in pair])[0])
        time.sleep(0.05)
    yield f"one pair during a scan of {ESSAYS} essays, ms; against none", mean(busy), mean(idle)
    yield "the same, 95th percentile", quantiles(busy, n=20)[-1], quantiles(idle, n=20)[-1]


def a_kept_check(address: str, process, pairs, folder: Path):
    session, essays = new_session(), essays_from(pairs, CLASS_SIZE - 1)
    essays.append(essays[0])

    def milliseconds(work, repeats: int = REPEATS) -> float:
        def used() -> float:
            return sum(sum(one.cpu_times()[:4]) for one in [process, *process.children(recursive=True)])

        before = used()
        for _ in range(repeats):
            work()
        return 1000 * (used() - before) / repeats

    def finish(job: str) -> None:
        while (state := session.get(job).json()["state"]) != "done":
            assert state != "failed"
            time.sleep(0.5)

    def set_aside_and_undo() -> None:
        step = {"step": "set_aside", "document": "0.txt", "source": f"{CLASS_SIZE - 1}.txt"}
        (change,) = session.post(f"{job}/review", json=step).json()["changes"]
        session.delete(f"{job}/review/{change['number']}")

    finish(start_scan(session, address, essays_from(pairs, 2)))  # The worker loads its model.
    job = start_scan(session, address, essays)
    scanning = milliseconds(lambda: finish(job), 1)
    stored, written = (folder / "data" / "checks.sqlite").stat().st_size, len("".join(essays).encode())
    yield f"a check of {CLASS_SIZE} essays on disk, kB; against their text", stored / 1000, written / 1000
    yield "a change of its review, ms; against its scan", milliseconds(set_aside_and_undo) / 2, scanning
    alone = milliseconds(lambda: session.get(f"{job}/report"))
    for first, second in islice(pairs, OTHER_JOBS):
        table = {"file": ("pair.jsonl", json.dumps({"text_1": first, "text_2": second}))}
        other = f"{address}v1/jobs/{session.post(f'{address}v1/pairs', files=table).json()['id']}"
        while session.get(other).json()["ahead"] > 10:
            time.sleep(0.2)
    finish(other)
    crowded = milliseconds(lambda: session.get(f"{job}/report"))
    yield f"its report after {OTHER_JOBS} other jobs, ms; against before them", crowded, alone


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default")
    parser.add_argument("--seconds", type=int, default=60, help="How long the clients go on.")
    parser.add_argument("--checks", action="store_true", help="Measure a kept check.")
    flags = parser.parse_args()
    os.environ["HF_HUB_OFFLINE"] = "1"
    pairs = distinct_pairs(MOST_PAIRS) if flags.checks else iter(list(distinct_pairs(MOST_PAIRS)))
    with tempfile.TemporaryDirectory() as scratch, serving(flags.model, Path(scratch)) as (address, process):
        if flags.checks:
            figures = list(a_kept_check(address, process, pairs, Path(scratch)))
        else:
            figures = [
                *one_pair(address, flags.model, pairs),
                *many_clients(address, process, flags.model, pairs, flags.seconds, Path(scratch)),
                *during_a_scan(address, pairs, flags.seconds // 4),
            ]
    rows = [[name, f"{ours:,.1f}", f"{other:,.1f}", f"{ours / other:.3f}"] for name, ours, other in figures]
    print_table(f"`serve --model {flags.model}`", ["measure", "served", "against", "ratio"], rows)


if __name__ == "__main__":
    main()
