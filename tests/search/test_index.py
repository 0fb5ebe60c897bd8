import shutil
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

from paraphrase.encoders.cache import CACHE, on_disk
from paraphrase.encoders.disk import Disk
from paraphrase.encoders.text_encoder import TextEncoder
from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.models.scoring.judge import Judge
from paraphrase.search import find
from paraphrase.search.retrieval import encoding

pytestmark = pytest.mark.filterwarnings("ignore:.*not built for")

TEXTS = ["How do I reset my password?", "Суд арестовал мэра", "How can I reset my password?"]


@pytest.fixture
def work():
    """Gives the texts encoded and the pairs judged since the last call, and empties the cache's memory."""
    with (
        patch.object(encoding, "ngrams", side_effect=encoding.ngrams) as ngrams,
        patch.object(TextEncoder, "_encode", autospec=True, side_effect=TextEncoder._encode) as vectors,
        patch.object(Judge, "weigh", autospec=True, side_effect=Judge.weigh) as pairs,
    ):

        def done():
            texts = [call.args[0] for call in ngrams.call_args_list]
            texts += [text for call in vectors.call_args_list for text in call.args[1]]
            judged = sum(len(call.args[1]) for call in pairs.call_args_list)
            for spy in (ngrams, vectors, pairs):
                spy.reset_mock()
            CACHE.clear()
            return sorted(texts), judged

        done()
        yield done


@pytest.mark.parametrize("top", [None, 2])
def test_nothing_is_encoded_or_judged_twice_over_all_runs(top, tmp_path, neural_model, work):
    first = find(TEXTS, model=neural_model, index=tmp_path, top=top)
    assert work() == (sorted(TEXTS * 2), 3)
    assert find(TEXTS, model=neural_model, index=tmp_path, top=top).matches == first.matches != []
    assert work() == ([], 0)
    find(["A new text"], TEXTS, model=neural_model, index=tmp_path, top=top)
    assert work() == (["A new text"] * 2, 3)


def test_a_changed_model_judges_again(tmp_path, overlap_model, work):
    model = shutil.copytree(overlap_model, tmp_path / "model")
    find(TEXTS, model=model, index=tmp_path / "index")
    work()
    (model / "model.json").write_text((model / "model.json").read_text() + "\n")
    find(TEXTS, model=model, index=tmp_path / "index")
    assert work() == ([], 3)


def test_what_memory_holds_reaches_the_index_too(tmp_path, overlap_model, work):
    find(TEXTS, model=overlap_model)
    find(TEXTS, model=overlap_model, index=tmp_path)
    work()
    find(TEXTS, model=overlap_model, index=tmp_path)
    assert work() == ([], 0)


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_index_still_loads(version, tmp_path, overlap_model, work):
    folder = shutil.copytree(Path(__file__).with_name(f"index-v{version}"), tmp_path / "index")
    assert find(TEXTS, model=overlap_model, index=folder).kept == [0, 1]
    assert work()[0] == []
    # New texts must be encoded as the stored ones were, or the two would never meet.
    assert find([f"Please, {TEXTS[0]}"], TEXTS, model=overlap_model, index=folder).kept == []
    with on_disk(folder):
        assert CACHE.find("float_0", TEXTS[:1])[TEXTS[0]].tolist() == [0.5, -1.0]


def _flip_a_bit(data):
    at = data.index(np.array([0.0, 0, 1, 1, 2, 2]).tobytes())  # The rows of the judged pairs.
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize("damage", [lambda data: data[:5000], lambda data: data[::-1], _flip_a_bit])
def test_a_damaged_index_is_built_again(damage, tmp_path, overlap_model, work):
    expected = find(TEXTS, model=overlap_model, index=tmp_path).matches
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    work()
    with pytest.warns(ParaphraseWarning, match="damaged"):
        assert find(TEXTS, model=overlap_model, index=tmp_path).matches == expected
    work()
    find(TEXTS, model=overlap_model, index=tmp_path)
    assert work() == ([], 0)


def test_a_killed_run_keeps_the_finished_batches(tmp_path):
    script = """
import os, sys, numpy
from paraphrase.encoders.cache import CACHE, on_disk
def encode(texts):
    yield from (numpy.array([int(text)]) for text in texts[:1_003])
    os.kill(os.getpid(), 9)
with on_disk(sys.argv[1]):
    CACHE.rows("k", list(map(str, range(1_005))), encode)
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == -signal.SIGKILL
    with on_disk(tmp_path):
        found = CACHE.find("k", map(str, range(1_005)))
    assert {text: row.item() for text, row in found.items()} == {str(at): at for at in range(1_000)}


def test_a_full_disk_costs_only_the_index(tmp_path, overlap_model):
    def small_database(*arguments, connect=sqlite3.connect, **settings):
        connection = connect(*arguments, **settings)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    with patch("sqlite3.connect", small_database), pytest.warns(ParaphraseWarning, match="disk is full"):
        assert find(TEXTS, model=overlap_model, index=tmp_path).kept == [0, 1]


def test_memory_and_a_temporary_file_stay_within_their_limits(monkeypatch):
    rows = {str(number): np.full(2_000, number, np.float32) for number in range(40)}
    CACHE.clear()
    monkeypatch.setattr(CACHE, "limit", 20_000)
    with on_disk(Disk(most_bytes=100_000)):
        for text, row in rows.items():
            CACHE.add("k", {text: row})
        found = CACHE.find("k", rows)
    assert {"0", "38", "39"} < found.keys() and len(found) < 16
    assert all(np.array_equal(row, rows[text]) for text, row in found.items())
    assert CACHE.find("k", rows).keys() == {"38", "39"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [("thesis.txt", "something other than an index"), ("v3-encodings.sqlite", "format 3.*upgrade")],
)
def test_a_folder_that_is_not_ours_is_left_alone(name, cause, write, overlap_model):
    file = write(name, "precious")
    with pytest.raises(ParaphraseError, match=cause):
        find(TEXTS, model=overlap_model, index=file.parent)
    assert list(file.parent.iterdir()) == [file]
