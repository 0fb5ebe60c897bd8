"""`find` and a collection on two local Dask workers, one of which is killed at work."""

import os
import random
import signal
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from paraphrase import Collection, ParaphraseError, find, load, parallel
from paraphrase.encoders.cache import CACHE
from paraphrase.encoders.text_encoder import TextEncoder
from paraphrase.models.scoring.judge import Judge

WORDS = "river stone cloud tiger lemon piano candle bridge forest window hammer violet rocket pepper".split()  # noqa: SIM905
_chance = random.Random(0)
TEXTS = [" ".join(f"{_chance.choice(WORDS)}{_chance.choice('aei')}" for _ in range(3)) for _ in range(700)]


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed", reason="needs the distributed extra")
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        yield cluster


@contextmanager
def losing_a_worker(cluster, after_chunks):
    """Nothing may be encoded or judged in this process meanwhile."""
    finished, real = [], parallel._finished

    def finish(*arguments):
        finished.append(None)
        if len(finished) == after_chunks:
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
        return real(*arguments)

    cluster.wait_for_workers(2)
    CACHE.clear()
    with (
        patch.object(parallel, "_finished", finish),
        patch.object(TextEncoder, "token_vectors", side_effect=AssertionError),
        patch.object(Judge, "weigh", side_effect=AssertionError),
    ):
        yield cluster.scheduler_address
    assert len(finished) > after_chunks


def test_find_gives_the_same_pairs(cluster, neural_model):
    expected = find(TEXTS, model=neural_model)
    with losing_a_worker(cluster, after_chunks=16) as scheduler:
        assert find(TEXTS, model=neural_model, scheduler=scheduler) == expected
    assert expected.matches


def test_a_collection_is_filled_and_matched_the_same(cluster, neural_model, tmp_path):
    here = Collection(tmp_path / "here", model=neural_model)
    changes, matches = here.add(TEXTS[20:]), here.match(TEXTS[:20])
    with losing_a_worker(cluster, after_chunks=2) as scheduler:
        there = Collection(tmp_path / "there", model=neural_model, scheduler=scheduler)
        assert (there.add(TEXTS[20:]), there.match(TEXTS[:20])) == (changes, matches)
    assert next(here.folder.glob("*.faiss")).name == next(there.folder.glob("*.faiss")).name


def test_a_model_in_memory_cannot_be_sent():
    with pytest.raises(ParaphraseError, match="save it first"):
        find(TEXTS, model=load("fast"), scheduler="tcp://127.0.0.1:1")
