"""Kills, full disks, other processes and damaged files."""

import errno
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from paraphrase import Collection, ParaphraseError, ParaphraseWarning

TEXTS = ["river stone cloud", "tiger lemon piano", "candle bridge forest"]
ADDING = """
import os, pathlib, resource, sys
from paraphrase import Collection, ParaphraseError
from paraphrase.search.store import writer
writer._TEXTS_A_BATCH = 20
kept = Collection(sys.argv[1], model=sys.argv[2])
def after(calls, real, fault, made=[]):
    def faulty(*arguments):
        result = real(*arguments)
        made.append(None)
        if len(made) == calls:
            fault()
        return result
    return faulty
kill = lambda: os.kill(os.getpid(), 9)
{fault}
try:
    kept.add([f"{{sys.argv[3]}} number {{n}}" for n in range(100)])
except ParaphraseError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def kept(tmp_path, neural_model):
    collection = Collection(tmp_path / "kept", model=neural_model)
    collection.add(TEXTS, ["a", "b", "c"])
    return collection


def adding(kept, model, fault="", word="new"):
    command = [sys.executable, "-c", ADDING.format(fault=fault), kept.folder, model, word]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def best(kept, texts):
    return [row[0].text for row in kept.match(texts, top=1)]


@pytest.mark.parametrize(
    ("fault", "survivors"),
    [
        ("writer.delete_unused_texts = after(3, writer.delete_unused_texts, kill)", 40),
        ("pathlib.Path.write_bytes = after(1, pathlib.Path.write_bytes, kill)", 20),
        ("pathlib.Path.replace = after(1, pathlib.Path.replace, kill)", 20),
    ],
    ids=["in a transaction", "writing the index", "before the index is recorded"],
)
def test_a_kill_keeps_the_finished_batches(fault, survivors, kept, neural_model):
    with adding(kept, neural_model, fault) as process:
        assert process.wait() == -signal.SIGKILL
    new = [f"new number {n}" for n in range(100)]
    assert len(kept) == 3 + survivors
    assert best(kept, [*TEXTS, new[survivors - 1]]) == [*TEXTS, new[survivors - 1]]
    assert len(kept.add(new).added) == 100 - survivors
    assert len(list(kept.folder.glob("*index*"))) == 1


def test_a_full_disk_gets_one_line_and_loses_nothing(kept, neural_model):
    size = (kept.folder / "collection.sqlite").stat().st_size
    with adding(
        kept, neural_model, f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    ) as process:
        (line,) = process.communicate()[1].splitlines()
    assert line.startswith(f"{kept.folder}: the disk")
    assert len(kept) < 103
    assert best(kept, TEXTS) == TEXTS


def test_an_index_that_cannot_be_saved_costs_only_speed(kept):
    with (
        patch.object(Path, "write_bytes", side_effect=OSError(errno.ENOSPC, "No space left on device")),
        pytest.warns(ParaphraseWarning, match="index cannot be saved"),
    ):
        kept.add(["window hammer violet"])
        kept.remove("a")
    assert not list(kept.folder.glob("*index*"))  # The old one had the removed vector.
    assert len(kept.match(["zzz"], top=5)[0]) == 3


def test_readers_go_on_and_a_second_writer_waits_its_turn(kept, neural_model):
    pause = "lambda: (print(flush=True), input())"
    with adding(
        kept, neural_model, f"writer.delete_unused_texts = after(2, writer.delete_unused_texts, {pause})"
    ) as first:
        first.stdout.readline()
        with adding(kept, neural_model, word="other") as second:
            assert len(kept) == 23
            assert best(kept, [TEXTS[0], "new number 19"]) == [TEXTS[0], "new number 19"]
            assert (first.communicate("\n")[1], second.communicate()[1]) == ("", "")
    assert len(kept) == 203
    assert best(kept, ["new number 99", "other number 99"]) == ["new number 99", "other number 99"]


@pytest.mark.parametrize("damage", [None, lambda data: data[:-9], lambda data: data[:-60] + bytes(60)])
def test_a_damaged_index_is_built_again(damage, kept, neural_model):
    expected = kept.match(["zzz"])
    (file,) = kept.folder.glob("*.faiss")
    whole = file.read_bytes()
    file.write_bytes(damage(whole)) if damage else file.unlink()
    with pytest.warns(ParaphraseWarning, match="index is damaged"):
        assert Collection(kept.folder, model=neural_model).match(["zzz"]) == expected
    assert file.read_bytes() == whole


def test_a_folder_that_cannot_be_written_is_searched_without_its_damaged_index(kept, neural_model):
    expected = kept.match(["zzz"])
    next(kept.folder.glob("*.faiss")).unlink()
    with (
        patch("filelock.FileLock.acquire", side_effect=PermissionError(errno.EACCES, "Permission denied")),
        pytest.warns(ParaphraseWarning, match="cannot be written.*slower"),
    ):
        assert Collection(kept.folder, model=neural_model).match(["zzz"]) == expected


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "is not a collection"),
        (lambda data: b"some other file" * 100, "is damaged"),
        (lambda data: data[:20_000], "is damaged"),
    ],
)
def test_a_damaged_database_is_named_and_left_alone(damage, cause, kept, neural_model):
    file = kept.folder / "collection.sqlite"
    file.write_bytes(damaged := damage(file.read_bytes()))
    with pytest.raises(ParaphraseError, match=f"kept: .*{cause}"):
        Collection(kept.folder, model=neural_model).add(["a text"])
    assert file.read_bytes() == damaged


def test_a_later_format_is_refused(kept):
    with closing(sqlite3.connect(kept.folder / "collection.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 3")
    with pytest.raises(ParaphraseError, match=r"kept: the collection has format 3.*upgrade"):
        Collection(kept.folder)


def test_other_things_are_not_made_collections(write, tmp_path):
    file = write("thesis/chapter.txt", "precious")
    for path in (file, file.parent):
        with pytest.raises(ParaphraseError, match=f"{path.name}: is not a collection"):
            Collection(path)
    with pytest.raises(ParaphraseError, match="typo: no such collection"):
        Collection(tmp_path / "typo", create=False)
    assert sorted(tmp_path.rglob("*")) == [file.parent, file]
