import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from shutil import copytree
from unittest.mock import patch

import numpy as np
import pytest

from paraphrase import Collection, ParaphraseError, ParaphraseWarning, find, load
from paraphrase.encoders.cache import CACHE
from paraphrase.encoders.text_encoder import TextEncoder
from paraphrase.io.documents.reading import read_document
from paraphrase.search.collection import collection as collection_module
from paraphrase.search.retrieval import vectors
from paraphrase.search.reuse.reading.sentences import sentences_of
from paraphrase.search.store import vector_index, writer
from paraphrase.search.store.documents import document_of

FAQ = ["Where is my order?", "How do I reset my password?", "Можно ли оплатить наличными?"]
ANSWERS = [{"answer": "Track it"}, {"answer": "Use the link", "views": 12}, {"answer": "Нет"}]
WORDS = "river stone cloud tiger lemon piano candle bridge forest window hammer violet rocket pepper".split()  # noqa: SIM905
STORED = Path(__file__).parents[1] / "collection-v1"

pytestmark = pytest.mark.filterwarnings("ignore:.*not built for")


def phrases(count, seed=0):
    chance, found = random.Random(seed), {}
    while len(found) < count:
        found[" ".join(chance.sample(WORDS, 4))] = None
    return list(found)


def ids(rows):
    return [[match.id for match in row] for row in rows]


def table(folder, query):
    with closing(sqlite3.connect(folder / "collection.sqlite")) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture(params=["overlap_model", "neural_model"])
def model(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def faq(tmp_path, model):
    kept = Collection(tmp_path / "faq", model=model)
    kept.add(FAQ, ["order", "reset", 3], ANSWERS)
    return kept


@pytest.fixture
def encoded():
    """The texts that went through the encoder."""
    with patch.object(TextEncoder, "_encode", autospec=True, side_effect=TextEncoder._encode) as spy:
        CACHE.clear()
        yield lambda: [text for call in spy.call_args_list for text in call.args[1]]


def test_a_match_has_the_stored_columns_and_the_probability_of_classify(faq, model):
    question = "How can I reset my password?"
    (matches,) = Collection(faq.folder, model=model).match([question])
    assert (matches[0].id, matches[0].text, matches[0].columns) == ("reset", FAQ[1], ANSWERS[1])
    assert [match.score for match in matches] == sorted((match.score for match in matches), reverse=True)
    expected = load(model).predict_proba([(question, match.text) for match in matches])[:, 1]
    assert [match.probability for match in matches] == pytest.approx(expected.tolist(), abs=1e-9)


def test_top_is_filled_even_with_texts_that_share_nothing(faq):
    assert [len(row) for row in faq.match(["zzz", "", "🙂", None], top=2)] == [2, 0, 2, 0]
    assert ids(faq.match(["zzz", FAQ[0]], threshold=0.9)) == [[], ["order"]]


def test_a_copy_comes_first_and_each_entry_with_that_text_takes_a_place(faq):
    faq.add([FAQ[0], "my order is where?"], ["again", "shuffled"])
    assert ids(faq.match(["where  is my ORDER?"])) == [["order", "again", "shuffled"]]


def test_adding_twice_changes_no_byte(faq):
    before = {path: path.read_bytes() for path in faq.folder.iterdir()}
    changes = faq.add(FAQ, ["order", "reset", "3"], ANSWERS)
    assert (changes.added, changes.replaced, changes.unchanged) == ([], [], ["order", "reset", "3"])
    assert {path: path.read_bytes() for path in faq.folder.iterdir()} == before


def test_replacing_keeps_the_row_and_forgets_the_old_text(faq):
    changes = faq.add(
        ["tiger lemon piano", FAQ[1], "new"], ["order", "reset", "4"], [{}, {"answer": "Call"}, {}]
    )
    assert (changes.added, changes.replaced) == (["4"], ["order", "reset"])
    assert [(entry.id, entry.row) for entry in faq] == [("order", 0), ("reset", 1), ("3", 2), ("4", 3)]
    assert faq.get("reset").columns == {"answer": "Call"}
    assert ids(faq.match([FAQ[0], "tiger lemon piano"], threshold=0.9)) == [[], ["order"]]


def test_without_ids_a_text_is_its_own(tmp_path, overlap_model):
    kept = Collection(tmp_path, model=overlap_model)
    rows = ["one text", "one text", "one text", " ", "another"], None, [{"n": n} for n in (1, 1, 2, 3, 4)]
    assert len(kept.add(*rows).added) == 3
    assert len(kept.add(*rows).unchanged) == len(kept) == 3


def test_odd_values_are_kept_as_text_and_never_run(tmp_path, overlap_model):
    pandas = pytest.importorskip("pandas")
    kept, name = Collection(tmp_path / "a ?#% папка", model=overlap_model), "x'); DROP TABLE entries; --"
    frame = pandas.DataFrame({"id": [7.0], "day": [date(2024, 5, 1)], "price": [np.nan], "n": [np.int64(3)]})
    kept.add(["plain"], frame["id"], frame.drop(columns="id"))
    kept.add(['nul \0 "quoted" OR * half \ud83d'], [name], [{name: name}])
    assert kept.get(7).columns == {"day": "2024-05-01", "price": None, "n": 3}
    assert kept.get(name).text == 'nul \0 "quoted" OR * half \ufffd'
    assert ids(kept.match(['"quoted" OR * half nul'], top=1)) == [[name]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a text"], "expected a list"),
        ([["a", "b"], ["1"]], "ids: expected one for each of the 2 texts"),
        ([["a", "b"], ["1", "1"]], "item 1: the id '1' was given to another row at item 0"),
        ([["a", "b"], ["1", None]], "item 1: expected a text or a whole number"),
        ([["a", "b" * 100_001]], "item 1: a text may have 100,000"),
        ([["a"], None, {"answer": ["b"]}], "a mapping for each text"),
    ],
)
def test_bad_rows_are_refused_and_nothing_is_added(arguments, cause, tmp_path, overlap_model):
    kept = Collection(tmp_path, model=overlap_model)
    with pytest.raises(ParaphraseError, match=cause):
        kept.add(*arguments)
    assert len(kept) == 0


def test_removing_an_unknown_id_removes_nothing(faq):
    with pytest.raises(ParaphraseError, match="does not hold 'nope'; nothing was removed"):
        faq.remove(["order", "nope"])
    faq.remove(3)
    assert [entry.id for entry in faq] == ["order", "reset"]


def test_removed_text_is_nowhere_in_the_folder(tmp_path, overlap_model):
    chance, kept = random.Random(0), Collection(tmp_path, model=overlap_model)
    numbers = chance.sample(range(1500), 1500)
    kept.add([f"<{n}>" * chance.randrange(3, 60) for n in numbers], [f"<{n}>" for n in numbers])
    for start in range(0, 1400, 350):
        kept.remove(f"<{n}>" for n in range(start, start + 350))
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert [n for n in range(1500) if f"<{n}>".encode() in stored] == list(range(1400, 1500))


def test_removing_everything_leaves_no_ngram_or_vector(faq):
    faq.remove([entry.id for entry in faq])
    for name in ("texts", "occurrences", "postings", "frequencies", "vectors"):
        assert table(faq.folder, f"SELECT * FROM {name}") == []
    assert not list(faq.folder.glob("*.faiss"))
    assert faq.match(FAQ[:1]) == [[]]


def test_opening_encodes_nothing_and_trains_no_index(tmp_path, neural_model, encoded):
    Collection(tmp_path, model=neural_model).add(FAQ)
    (index,) = tmp_path.glob("*.faiss")
    written = index.stat().st_mtime_ns
    CACHE.clear()
    Collection(tmp_path, model=neural_model).match(["a question"])
    assert sorted(encoded()) == sorted([*FAQ, "a question"])
    assert index.stat().st_mtime_ns == written


def test_another_encoder_encodes_the_kept_texts_once(tmp_path, overlap_model, neural_model, encoded):
    Collection(tmp_path / "late", model=overlap_model).add(FAQ, [1, 2, 3])
    with pytest.warns(ParaphraseWarning, match="indexed again"):
        late = Collection(tmp_path / "late", model=neural_model).match(["a question"])
    CACHE.clear()
    assert Collection(tmp_path / "late", model=neural_model).match(["a question"]) == late
    assert sorted(encoded()) == sorted([*FAQ, "a question", "a question"])
    direct = Collection(tmp_path / "direct", model=neural_model)
    direct.add(FAQ, [1, 2, 3])
    assert direct.match(["a question"]) == late


@pytest.mark.parametrize("most_exact", [10_000, 100])
def test_the_index_follows_additions_and_removals(most_exact, tmp_path, neural_model, monkeypatch):
    monkeypatch.setattr(vector_index, "MOST_IN_A_FLAT_INDEX", most_exact)
    monkeypatch.setattr(vectors, "MOST_IN_A_FLAT_INDEX", most_exact)
    monkeypatch.setattr(writer, "_TEXTS_A_BATCH", 90)
    kept, texts = Collection(tmp_path, model=neural_model), phrases(402)
    kept.add(texts[:400], range(1, 401))
    kept.remove(range(1, 51))
    kept.add(texts[400:], [401, 402])
    ((encoder, last_key, size, trained_on),) = table(
        tmp_path, "SELECT encoder, last_key, size, trained_on FROM indexes"
    )
    assert (last_key, size, trained_on > 0) == (400, 350, most_exact == 100)
    held = kept.store.vectors_of(texts, encoder)
    nearest = kept.store.vector_index(encoder).nearest(np.array(list(held.values())), 5)
    assert all(key in row and min(row) > 50 for key, row in zip(range(51, 403), nearest, strict=True))
    assert len(list(tmp_path.glob("*index*"))) == 1


def test_a_file_and_a_collection_give_the_same_pairs(tmp_path, model):
    kept, texts, queries = Collection(tmp_path, model=model), phrases(25), phrases(8, seed=1)
    kept.add(texts)
    from_file = find(queries, texts, model=model)
    from_collection = find(queries, kept, model=model)
    assert [replace(match, entry=None) for match in from_collection.matches] == from_file.matches != []
    assert from_collection.kept == from_file.kept


def test_threads_match_while_others_add_and_remove(faq):
    def change(number):
        faq.add(phrases(5, number), [f"{number}-{at}" for at in range(5)])
        faq.remove([f"{number}-{at}" for at in range(1, 5)])

    with ThreadPoolExecutor(8) as pool:
        jobs = [
            (pool.submit(change, n), [pool.submit(faq.match, FAQ, 1) for _ in range(3)]) for n in range(8)
        ]
        for changing, matching in jobs:
            changing.result()
            assert all(ids(job.result()) == [["order"], ["reset"], ["3"]] for job in matching)
    assert len(faq) == 3 + 8


def test_a_document_comes_back_as_it_was_read(tmp_path, write, overlap_model):
    page = write("in/page.html", "<p>One sentence here.</p><blockquote>A quoted one.</blockquote>")
    broken = write("in/broken.docx", "not a zip")
    kept = Collection(tmp_path / "archive", model=overlap_model)
    with pytest.warns(ParaphraseWarning, match="broken.docx.*left out"):
        changes = kept.add_documents(tmp_path / "in")
    assert (changes.added, list(changes.unread)) == ([str(page)], [str(broken)])
    entry = kept.get(str(page))
    assert document_of(entry.id, entry.text, entry.columns) == read_document(page)
    assert kept.add_documents([page]).unchanged == [str(page)]
    with pytest.raises(ParaphraseError, match="holds documents"):
        kept.add(["a text"])
    with pytest.raises(ParaphraseError, match="holds documents"):
        kept.match(["a text"])


def test_new_rules_split_the_kept_documents_again(tmp_path, write, neural_model, monkeypatch):
    essay, kept = (
        write("essay.txt", "Bees make honey. Trams run on rails."),
        Collection(tmp_path / "kept", model=neural_model),
    )
    with monkeypatch.context() as earlier:
        by_words = replace(collection_module.SENTENCES, version=0, split=lambda entry: entry.text.split())
        earlier.setattr(collection_module, "SENTENCES", by_words)
        kept.add_documents(essay)
    before, sentences = list(kept), [(one.text,) for one in sentences_of(read_document(essay))]
    essay.unlink()
    with pytest.warns(ParaphraseWarning, match="indexed again"):
        kept.add_documents([])
    assert table(kept.folder, "SELECT text FROM texts JOIN vectors USING (key)") == sentences
    assert list(kept) == before


@pytest.mark.filterwarnings("error::paraphrase.ParaphraseWarning")
@pytest.mark.parametrize("name", ["fast", "default"])
def test_texts_of_format_1_still_open(name, tmp_path, shipped):
    kept = Collection(copytree(STORED / "texts", tmp_path / "texts"), model=shipped(name))
    assert [(entry.id, entry.text, entry.columns) for entry in kept] == list(
        zip(["order", "reset", "3"], FAQ, ANSWERS, strict=True)
    )
    assert ids(kept.match(["How can I reset my password?", "Можно заплатить наличными?"], 1)) == [
        ["reset"],
        ["3"],
    ]
    kept.add(["Do you ship to Norway?"], ["ship"])
    kept.remove("order")
    assert ids(kept.match(["Can you ship to Norway?"], 1)) == [["ship"]]
