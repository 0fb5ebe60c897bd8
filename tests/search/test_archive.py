"""`scan` against a kept collection."""

import random
from dataclasses import replace
from pathlib import Path
from shutil import copytree
from unittest.mock import patch
from zipfile import ZipFile

import lxml.html
import pytest

from paraphrase import Collection, ParaphraseError, ParaphraseWarning, scan
from paraphrase.errors import collected_warnings
from paraphrase.io.documents.document import Document
from paraphrase.search.retrieval import encoding
from paraphrase.search.reuse.keeping import keep_documents
from tests.conftest import EXAMPLES

HARBOUR = (
    "The harbour at Lindisholm was dredged in 1874 so that steamers could unload coal at any tide. "
    "Fishermen complained that the mud had smothered their oyster beds, and petitioned the admiralty. "
)
COMETS = (
    "A comet grows its tail only when sunlight begins to boil the ice off its dark crust. "
    "Halley guessed from three old sightings that one such body returns every seventy-six years. "
)
ADDED = "My grandmother kept a diary of every storm that closed the ferry between the wars."


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def archive(write):
    write("ann.txt", HARBOUR)
    kept = Collection("archive", model="fast")
    kept.add_documents("ann.txt")
    return kept


def sources_of(result):
    return {document.name: list(document.by_source) for document in result.documents}


def spans(result):
    return [
        replace(passage, source=passage.source.removeprefix("archive:"), probability=0, sentences=())
        for passage in result.passages
    ]


@pytest.mark.parametrize("model", ["fast", "default"])
def test_a_collection_gives_the_passages_of_its_files_after_they_are_gone(model, shipped):
    shipped(model)
    copytree(EXAMPLES / "sources", "sources")
    expected = scan(EXAMPLES / "essay.md", "sources", model=model)
    Collection("archive", model=model).add_documents("sources")
    Path("sources").rename("gone")
    result = scan(EXAMPLES / "essay.md", "archive", model=model)
    assert spans(result) == spans(expected) != []
    assert "archive:sources" in result.to_html()


def test_only_the_likely_sources_are_read(archive, write):
    chance = random.Random(0)
    words = f"{HARBOUR} {COMETS}".lower().replace(".", "").split()
    archive.add_documents(Document(f"{n}.txt", " ".join(chance.sample(words, 12))) for n in range(300))
    write("bob.txt", HARBOUR + ADDED)
    result = scan("bob.txt", archive, model="fast")
    assert sources_of(result) == {"bob.txt": ["archive:ann.txt"]}
    assert len(result.texts) < 15


def test_no_sentence_is_encoded_for_the_search_twice(write, neural_model):
    write("ann.txt", HARBOUR), write("bob.txt", HARBOUR + ADDED)
    Collection("archive", model=neural_model).add_documents("ann.txt")
    with patch.object(encoding, "_embed", side_effect=encoding._embed) as embed:
        scan("bob.txt", "archive", keep_in="archive", model=neural_model)
    encoded = [text for call in embed.call_args_list for text in call.args[2]]
    assert len(encoded) == len(set(encoded)) > 0


@pytest.mark.parametrize("text", [HARBOUR + ADDED, COMETS])
def test_another_text_with_a_taken_name_is_compared_and_erases_nothing(text, archive, write):
    write("ann.txt", text)
    with pytest.warns(ParaphraseWarning, match=r"kept as ann.txt \(2\)"):
        result = scan("ann.txt", archive, keep_in=archive, model="fast")
    assert sources_of(result) == {"ann.txt": ["archive:ann.txt"] * (text != COMETS)}
    assert scan("ann.txt", archive, keep_in=archive, model="fast").kept.unchanged == ["ann.txt (2)"]
    assert [entry.text for entry in archive] == [HARBOUR, text]


@pytest.mark.parametrize(
    ("kept", "name", "is_said"),
    [
        ("9A/essay.txt", "9A/essay.txt", True),
        ("drafts/lee.txt", "final/lee.txt", True),
        ("17/essay.txt", "18/essay.txt", False),
        ("9A/ray.txt", "9A/lee.txt", False),
    ],
)
def test_a_kept_namesake_counts_but_is_said_to_be_perhaps_the_writers_own(kept, name, is_said):
    keep_documents(Document(kept, HARBOUR), "archive", model="fast")
    with collected_warnings() as warnings:
        result = scan(Document(name, HARBOUR + ADDED), "archive", model="fast")
    assert sources_of(result) == {name: [f"archive:{kept}"]}
    assert any(f"remove {kept} from" in warning for warning in warnings) == is_said
    page = lxml.html.fromstring(type(result).from_data(result.to_data()).to_html())
    (row,) = page.xpath("//table[@id='ranking']/tbody/tr")
    assert ("70% matches a kept document of the same name" in row.text_content()) == is_said


def test_a_revision_of_a_document_of_format_1_is_clear_once_that_is_removed():
    copytree(Path(__file__).with_name("collection-v1") / "documents", "archive")
    archive = Collection("archive", model="fast")
    revised = Document("bees.txt", f"{archive.get('bees.txt').text} {ADDED}")
    with pytest.warns(ParaphraseWarning, match="own earlier copy; if it is, remove bees.txt"):
        assert scan(revised, archive, model="fast").writers[0].borrowed > 0.5
    archive.remove("bees.txt")
    (writer,) = scan(revised, archive, model="fast").writers
    assert (writer.borrowed, writer.notes) == (0, ())


def test_the_very_same_file_is_already_there_and_says_so_beside_its_share(archive):
    result = scan("ann.txt", archive, model="fast")
    (document,) = result.documents
    assert (document.share, document.earlier_copies) == (0, ("archive:ann.txt",))
    (row,) = lxml.html.fromstring(result.to_html()).xpath("//table[@id='ranking']/tbody/tr")
    assert "Already there" in row.text_content()
    assert result.writer_table()[1][0][-1].startswith("Already there")


@pytest.mark.parametrize(("name", "label"), [("ann-final.txt", ""), ("ann.txt", "2027")])
def test_the_same_text_under_another_name_or_label_is_a_match(name, label, archive, write):
    write(name, HARBOUR)
    assert scan(name, archive, label=label, model="fast").documents[0].share == 1


def test_a_kept_zip_is_known_beside_a_late_essay_and_from_another_folder(write, tmp_path, monkeypatch):
    with ZipFile(write("term/9A.zip", ""), "w") as export:
        export.writestr("ann.txt", HARBOUR), export.writestr("bob.txt", COMETS)
    scan("term/9A.zip", keep_in="archive", model="fast")
    write("term/late.txt", COMETS + ADDED)
    monkeypatch.chdir("term")
    result = scan(".", [".", "../archive"], keep_in="../archive", model="fast")
    assert {one.name: list(one.by_source) for one in result.writers} == {
        "ann": [],
        "bob": ["late"],
        "late": ["bob"],
    }
    assert (result.kept.added, len(result.kept.unchanged)) == (["late.txt"], 2)


@pytest.mark.parametrize("final", ["Ann Lee_77_assignsubmission_file_/final.txt", "late/Lee Ann/final.txt"])
def test_a_known_writers_kept_draft_is_their_earlier_work_and_a_source_for_others(final):
    drafts = [Document("Ann Lee_5_assignsubmission_file_/draft.txt", HARBOUR), Document("bob.txt", COMETS)]
    scan(drafts, keep_in="archive", label="drafts", model="fast")
    (ann,) = scan(Document(final, HARBOUR + ADDED), "archive", model="fast").writers
    assert ann.borrowed == 0
    assert ann.notes == ("Earlier work by this writer, not counted: draft.txt has 70% of these sentences.",)
    (other,) = scan(
        Document("Cy Ray_9_assignsubmission_file_/draft.txt", HARBOUR), "archive", model="fast"
    ).writers
    assert other.by_source == {"Ann Lee (drafts)": 1}


def test_a_copy_that_shares_only_its_file_name_with_a_known_writers_is_a_match(tmp_path):
    text, kept = (
        "Swifts sleep on the wing, and may not land for ten months after they fledge.",
        tmp_path / "kept",
    )
    keep_documents(Document("Bo Ek_1_assignsubmission_file/essay.txt", text), kept, model="fast")
    assert scan(Document("essay.txt", text), kept, model="fast").writers[0].by_source == {"Bo Ek (kept)": 1}


def test_a_kept_class_remembers_its_assignment():
    task = Document("task.txt", HARBOUR)
    essays = [Document("ann.txt", HARBOUR + COMETS), Document("bob.txt", HARBOUR + ADDED)]
    scan(essays, ignore=task, keep_in="archive", model="fast")
    late = Document("cy.txt", f"{HARBOUR} Our cat sleeps on the warm lid of the old printer all afternoon.")
    assert sources_of(scan(late, "archive", model="fast")) == {"cy.txt": []}
    assert sources_of(scan(late, ["archive", task], model="fast")) == {"cy.txt": ["task.txt"]}


def test_a_class_is_kept_in_a_new_archive_and_checked_again(run, write):
    write("class/ann.txt", HARBOUR), write("class/bob.txt", HARBOUR + COMETS)
    line = (
        "scan",
        "class",
        "--sources",
        "class",
        "archive",
        "--keep-in",
        "archive",
        "--summary",
        "--model",
        "fast",
    )
    first, second = run(*line), run(*line)
    assert first.rows == second.rows
    assert [row["source"] for row in first.rows] == [
        str(Path("class", name)) for name in ("bob.txt", "ann.txt")
    ]
    assert first.stderr.endswith("archive: Added 2 documents.\n")
    assert "2 already there" in second.stderr
    assert "would be overwritten" in run(*line, "--html", "archive/collection.sqlite", fails=True).stderr


def test_a_removed_document_is_no_source(archive, write):
    archive.remove("ann.txt")
    write("bob.txt", HARBOUR)
    with pytest.warns(ParaphraseWarning, match="holds no documents"):
        assert sources_of(scan("bob.txt", archive, model="fast")) == {"bob.txt": []}


def test_only_a_collection_of_documents_is_taken(write):
    Collection("faq", model="fast").add(["Where is my order?"])
    write("class/ann.txt", HARBOUR), write("class/bob.txt", COMETS)
    for flags, cause in [
        ({"sources": "faq"}, "holds texts"),
        ({"keep_in": "class"}, "class: is not a collection"),
    ]:
        with pytest.raises(ParaphraseError, match=cause):
            scan("class", model="fast", **flags)


@pytest.mark.parametrize("model", ["fast", "default"])
def test_documents_of_format_1_still_open(model, shipped):
    shipped(model)
    copytree(Path(__file__).with_name("collection-v1") / "documents", "archive")
    with pytest.warns(ParaphraseWarning, match="indexed again"):  # It was split by earlier rules.
        (document,) = scan(EXAMPLES / "essay.md", "archive", model=model).documents
    assert set(document.by_source) == {"archive:bees.txt", "archive:pollination.md"}
