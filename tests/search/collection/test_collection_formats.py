"""Collections that releases have written, and where SQLite is told to look for them."""

import errno
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath
from shutil import copytree
from unittest.mock import patch
from urllib.parse import unquote, urlsplit

import pytest

from paraphrase import Collection, ParaphraseError, scan
from paraphrase.io.documents.document import Document
from paraphrase.search.store.database import address_of
from tests.conftest import EXAMPLES

DOCUMENTS_OF_FORMAT_2 = [("2025/essay.txt", "2025", "pupil-1"), ("2025/essay.txt (2)", "2025", "pupil-2")]
KILLED_WHILE_UPGRADING = """
import os, sys
from paraphrase import Collection
from paraphrase.search.store import database
def upgrade(connection, real=database._upgrade):
    real(connection)
    os.kill(os.getpid(), 9)
database._upgrade = upgrade
Collection(sys.argv[1]).remove("order")
"""


@pytest.fixture
def released(tmp_path):
    return lambda name: copytree(Path(__file__).parents[1] / name, tmp_path / "kept")


def query(folder, statement):
    with closing(sqlite3.connect(folder / "collection.sqlite")) as connection:
        return connection.execute(statement).fetchall()


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def read_only():
    return patch("filelock.FileLock.acquire", side_effect=PermissionError(errno.EACCES, "Permission denied"))


def test_format_1_is_read_as_it_is_and_upgraded_whole_by_its_first_change(released, tmp_path):
    folder = released("collection-v1/texts")
    kept, before = Collection(folder, model="fast"), files(folder)
    entries = list(kept)
    assert kept.match(["How can I reset my password?"], 1)[0][0].id == "reset"
    assert files(folder) == before
    kept.add(["Do you ship to Norway?"])
    assert list(kept)[:-1] == entries
    new = Collection(tmp_path / "new").folder
    for statement in ("PRAGMA user_version", "SELECT sql FROM sqlite_master ORDER BY name"):
        assert query(folder, statement) == query(new, statement)


def test_a_kill_during_the_upgrade_leaves_format_1(released):
    folder = released("collection-v1/texts")
    entries = list(Collection(folder))
    assert (
        subprocess.run([sys.executable, "-c", KILLED_WHILE_UPGRADING, folder]).returncode == -signal.SIGKILL
    )
    assert (list(Collection(folder)), query(folder, "PRAGMA user_version")) == (entries, [(1,)])
    Collection(folder).remove("order")
    assert list(Collection(folder)) == entries[1:]


def test_a_read_only_archive_of_format_1_is_searched_by_its_old_sentences(released):
    folder = released("collection-v1/documents")
    before = files(folder)
    with read_only():
        (document,) = scan(EXAMPLES / "essay.md", folder, model="fast").documents
        with pytest.raises(ParaphraseError, match="cannot be written"):
            Collection(folder).remove("bees.txt")
    assert set(document.by_source) == {f"{folder}:bees.txt", f"{folder}:pollination.md"}
    assert files(folder) == before


@pytest.mark.filterwarnings("ignore:.*indexed again")
def test_a_document_of_format_1_is_known_again_by_the_label_in_its_name(released):
    kept = Collection(folder := released("collection-v1/documents"), model="fast")
    with closing(sqlite3.connect(folder / "collection.sqlite")) as connection, connection:
        connection.execute("UPDATE entries SET id = '9A/' || id")
    again = Document("bees.txt", kept.get("9A/bees.txt").text)
    assert kept.add_documents(again, label="9A").unchanged == ["9A/bees.txt"]
    assert kept.get("9A/bees.txt").label == "9A"
    assert kept.add_documents(again, label="9B").added == ["9B/bees.txt"]


def test_texts_of_format_2_keep_their_files_answers_and_corrections(released):
    kept = Collection(released("collection-v2/texts"), model="fast")
    assert [(entry.id, entry.file) for entry in kept] == [
        (id, "faq.csv") for id in ("order", "track", "cash")
    ]
    assert kept.answer_column == "reply"
    assert [(one.number, one.question, one.id) for one in kept.corrections] == [
        (1, "Курьер не приехал", "order"),
        (3, "Are you hiring?", None),
    ]
    taught, stranger = kept.match(["Курьер не приехал", "Are you hiring?"])
    assert (taught[0].columns, taught[0].decision, len(taught)) == ({"reply": "See the link"}, "answer", 2)
    assert stranger[0].decision == "none"
    assert kept.teach().precision == 0.9


@pytest.mark.filterwarnings("ignore:.*indexed again")
def test_documents_of_format_2_keep_their_labels_writers_and_assignment(released):
    folder = released("collection-v2/documents")
    assert [(entry.id, entry.label, entry.writer) for entry in Collection(folder)] == DOCUMENTS_OF_FORMAT_2
    assert query(folder, "SELECT label, name FROM assignments") == [("2025", "task.txt")]
    kept = Collection(folder).get(DOCUMENTS_OF_FORMAT_2[0][0])
    (document,) = scan(Document("new.txt", kept.text), folder, model="fast").documents
    assert list(document.by_source) == [f"{folder}:{kept.id}"]


def test_the_address_of_a_windows_share_names_no_host():
    file = PureWindowsPath(r"\\server\учителя\100% #1\collection.sqlite")
    address = urlsplit(address_of(file))
    assert (address.netloc, unquote(address.path), address.query) == ("", str(file), "mode=rw")


def test_a_path_that_starts_with_two_slashes_opens(tmp_path):
    assert len(Collection(f"/{tmp_path}/kept")) == 0
