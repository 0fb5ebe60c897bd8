"""What makes a document or a row the same as a kept one, and that nothing else is erased."""

import random
from pathlib import Path

import pytest

from paraphrase import Collection, ParaphraseWarning
from paraphrase.io.documents.document import Document
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.reuse.archive import SENTENCES
from paraphrase.search.store import keeping
from paraphrase.search.store.documents import Filed, already_kept, assignments, entries_by

FORM = "Работа выполнена мною самостоятельно. Тема выбрана из списка. "
MOLE, OWL = FORM + "Крот роет ходы под огородом.", FORM + "Сова живёт на старой липе."
FAST = ("--model", "fast")

pytestmark = pytest.mark.filterwarnings("ignore:.*is kept as")


@pytest.fixture
def archive(tmp_path):
    return Collection(tmp_path / "archive", model="fast")


def filed(name, text=MOLE, label="", writer=""):
    return Filed(Document(name, text), label, writer)


def keep(archive, *documents, **options):
    return keeping.keep(archive.store, SENTENCES, Encoding(None), documents, **options)


def twins(archive, *documents):
    return [entry and entry.id for entry in already_kept(archive.store, documents)]


def test_a_namesake_from_another_year_erases_nothing_unless_asked(run, write, monkeypatch):
    def add(year, text, *flags):
        monkeypatch.chdir(write(f"{year}/Сочинение.txt", text).parent)
        return run("collection", "add", "../archive", ".", *flags, *FAST).stderr

    add(2031, MOLE)
    assert "is kept as Сочинение.txt (2)" in add(2032, OWL)
    assert "1 already there" in add(2032, OWL)
    assert [entry.text for entry in Collection("../archive")] == [MOLE, OWL]
    assert "1 replaced" in add(2031, FORM, "--replace")
    assert [entry.text for entry in Collection("../archive")] == [FORM, OWL]


@pytest.mark.parametrize(
    ("again", "is_same"),
    [
        (filed("9A/essay.txt"), True),
        (filed("essay.txt"), True),
        (filed("../9A/essay.txt"), True),
        (filed("C:\\school\\9A\\essay.txt"), True),
        (filed("9A/essay.txt", writer="Ann"), True),
        (filed("9B/essay.txt"), False),
        (filed("9A/other.txt"), False),
        (filed("9A/essay.txt", MOLE + " "), False),
        (filed("9A/essay.txt", label="2032"), False),
    ],
)
def test_only_the_same_text_name_and_label_is_already_there(again, is_same, archive):
    keep(archive, filed("9A/essay.txt"))
    assert twins(archive, again) == ["9A/essay.txt" if is_same else None]
    keep(archive, again)
    assert len(archive) == 2 - is_same


def test_a_class_that_moved_is_known_but_one_copied_essay_is_not(archive):
    keep(archive, filed("old/a.txt"), filed("old/b.txt", OWL))
    moved = filed("new/a.txt"), filed("new/b.txt", OWL), filed("new/late.txt", FORM)
    assert twins(archive, *moved) == ["old/a.txt", "old/b.txt", None]
    assert twins(archive, filed("new/a.txt"), filed("new/b.txt", FORM)) == [None, None]


def test_a_copy_by_another_writer_is_another_document(archive):
    keep(archive, filed("x/essay.txt", writer="Семёнов Пётр"))
    assert twins(archive, filed("x/essay.txt", writer="Орлова Анна")) == [None]
    assert twins(archive, filed("y/essay.txt", writer="петр_семенов")) == ["x/essay.txt"]
    assert [entry.id for entry in entries_by(archive.store, ["Петр Семенов", ""])] == ["x/essay.txt"]


def test_one_entry_stands_for_one_document(archive):
    keep(archive, filed("essay.txt"))
    assert twins(archive, filed("bob/essay.txt"), filed("essay.txt")) == [None, "essay.txt"]


def test_whatever_is_kept_stays_and_keeping_it_again_adds_nothing(archive):
    chance, held = random.Random(0), {}
    for _ in range(12):
        names = chance.sample(["a.txt", "b.txt", "x/a.txt", "y/a.txt", "a.txt (2)"], 3)
        label = chance.choice(["", "x"])
        batch = [filed(name, chance.choice([MOLE, OWL, FORM]), label) for name in names]
        keep(archive, *batch)
        assert len(set(keep(archive, *batch).unchanged)) == len(batch)
        before, held = held, {entry.id: entry.text for entry in archive}
        assert before.items() <= held.items()


def test_an_id_that_another_process_takes_meanwhile_is_not_overwritten(archive, monkeypatch):
    def overtaken(store, documents):
        monkeypatch.undo()
        keep(archive, filed("essay.txt", OWL), filed("same.txt"))
        return [None] * len(documents)

    monkeypatch.setattr(keeping, "already_kept", overtaken)
    with pytest.warns(ParaphraseWarning, match="kept as"):
        keep(archive, filed("essay.txt"), filed("same.txt"))
    assert {one.id: one.text for one in archive} == {
        "essay.txt": OWL,
        "same.txt": MOLE,
        "essay.txt (2)": MOLE,
    }


def test_a_class_remembers_its_assignment_until_its_last_essay_goes(archive):
    task = Document("task.txt", "Опишите животное возле дома.", (0,))
    for _ in range(2):
        keep(archive, filed("a.txt", label="9A"), filed("b.txt", OWL, "9A"), assignment=[task])
    keep(archive, filed("a.txt", label="9B"))
    archive.remove("9A/a.txt")
    assert (assignments(archive.store, ["9A"]), assignments(archive.store, ["9B"])) == ([task], [])
    archive.remove("9A/b.txt")
    assert assignments(archive.store) == []
    assert "Опишите".encode() not in (archive.folder / "collection.sqlite").read_bytes()


def test_a_search_reads_text_and_writer_with_yo_as_ye(archive):
    keep(archive, filed("1.txt", writer="Семёнов"), filed("2.txt", OWL, writer="Орлова"))
    found = {
        words: [one.id for one in archive.search(words)] for words in ("СЕМЕНОВ", "живет орлова", "%", "")
    }
    assert found == {"СЕМЕНОВ": ["1.txt"], "живет орлова": ["2.txt"], "%": [], "": ["1.txt", "2.txt"]}
    assert [one.id for one in archive.search("тёма", offset=1)] == ["2.txt"]


def test_an_emptied_collection_takes_either_kind(archive):
    archive.add(["a question"], [1], [{"answer": "yes"}])
    archive.remove(1)
    assert (archive.kind, archive.column_names) == (None, [])
    archive.add_documents(Document("a.txt", MOLE))
    assert archive.kind == "documents"


def test_ids_from_another_file_are_refused_unless_replaced(run, tmp_path, monkeypatch):
    def add(name, rows, *flags, fails=False):
        if name != "-":
            Path(name).write_text(f"id,text\n{rows}")
        stdin = f"id,text\n{rows}" if name == "-" else None
        return run("collection", "add", "faq", name, *flags, *FAST, stdin=stdin, fails=fails).stderr

    monkeypatch.chdir(tmp_path)
    Collection("faq", model="fast").add(["Of no file"], [1])
    assert "1 replaced" in add("spring.csv", "1,The lift is stuck\n2,No hot water\n")
    for name in ("autumn.csv", "-"):
        refusal = add(name, "3,A broken lock\n1,The roof leaks\n2,Mice in the cellar\n", fails=True)
        assert "the ids '1', '2' belong to rows from 'spring.csv'" in refusal
        assert "--replace" in refusal
    assert [entry.text for entry in Collection("faq")] == ["The lift is stuck", "No hot water"]
    assert "1 replaced" in add(str(tmp_path / "spring.csv"), "1,The lift is slow\n")
    assert "1 replaced" in add("autumn.csv", "1,The roof leaks\n2,No hot water\n", "--replace")
    assert "1 replaced" in add("autumn.csv", "2,No cold water\n")
    assert Collection("faq", model="fast").add(["By a program"], [2]).replaced == ["2"]
