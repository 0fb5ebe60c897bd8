import json
from pathlib import Path

import pytest

FAQ = "id,question,answer\n007,Where is my order?,Track it\n8,How do I reset my password?,=Use the link\n"
TICKETS = "ticket,text\nT1,How can I reset my password?\nT2,Tell me where my order is\n"
FAST = ("--model", "fast")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "faq.csv": FAQ,
        "tickets.csv": TICKETS,
        "a.txt": "One line.\nTwo lines.",
        "b.txt": "More.",
    }.items():
        Path(name).write_text(text, encoding="utf-8")


def test_add_list_and_remove(run):
    assert run("collection", "add", "kept", "faq.csv", *FAST).stderr == "Added 2 texts. kept holds 2.\n"
    changed = FAQ.replace("Track it", "Call us") + ",,\n"
    assert run("collection", "add", "kept", "-", *FAST, stdin=changed).stderr == (
        "Added 0 texts, 1 replaced, 1 already there. kept holds 2.\n"
    )
    assert run("collection", "remove", "kept", "8").stderr == "Removed 1. kept holds 1.\n"
    assert run("collection", "list", "kept").rows == [
        {"id": "007", "text": "Where is my order?", "answer": "Call us"}
    ]


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl"])
def test_a_list_can_be_added_again(format, run):
    run("collection", "add", "kept", "faq.csv", *FAST)
    run("collection", "list", "kept", "-o", f"copy.{format}")
    assert "2 already there" in run("collection", "add", "kept", f"copy.{format}", *FAST).stderr


def test_json_values_keep_their_types(run):
    record = {"id": 5, "text": "Where is my order?", "price": 0.123456789, "tags": ["a"]}
    run("collection", "add", "kept", "-", *FAST, stdin=json.dumps(record))
    assert json.loads(run("collection", "list", "kept", "--format", "jsonl").stdout) == record | {"id": "5"}


def test_find_gives_the_same_columns_from_a_file_and_from_a_collection(run):
    run("collection", "add", "kept", "faq.csv", *FAST)
    from_file, from_collection = (
        run("find", "tickets.csv", "--against", against, "--top", 1, "--keep-columns", *FAST).rows
        for against in ("faq.csv", "kept")
    )
    assert [row | {"score": ""} for row in from_file] == [row | {"score": ""} for row in from_collection]
    assert [(row["ticket_1"], row["id_2"], row["answer_2"], row["row_2"]) for row in from_collection] == [
        ("T1", "8", "=Use the link", "2"),
        ("T2", "007", "Track it", "1"),
    ]
    assert list(run("find", "tickets.csv", "--against", "kept", *FAST).rows[0])[6:] == ["id_2"]


def test_the_answers_of_a_table_may_be_in_any_column(run):
    Path("replies.csv").write_text(FAQ.replace("answer", "reply") + "9,Track my order,Track it\n")
    ask = "find", "tickets.csv", "--against", "replies.csv", "--top", 3, *FAST
    assert (len(run(*ask).rows), len(run(*ask, "--answer-column", "reply").rows)) == (6, 4)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["a.txt"], "Added 2 texts."),
        (["a.txt", "--documents"], "Added 1 document."),
        (["a.txt", "b.txt"], "Added 2 documents."),
        (["a.txt", "b.txt", "--texts"], "Added 3 texts."),
    ],
)
def test_plain_text_is_lines_or_a_document(arguments, said, run):
    assert run("collection", "add", "kept", *arguments, *FAST).stderr.startswith(said)


def test_plain_text_follows_what_the_collection_holds(run):
    run("collection", "add", "kept", "a.txt", "--documents", *FAST)
    run("collection", "add", "kept", "b.txt", *FAST)
    assert [(row["name"], row["characters"]) for row in run("collection", "list", "kept").rows] == [
        ("a.txt", "20"),
        ("b.txt", "5"),
    ]
    assert "holds documents" in run("collection", "add", "kept", "faq.csv", *FAST, fails=True).stderr


def test_the_ids_may_be_in_any_column_or_none(run):
    run("collection", "add", "named", "tickets.csv", "--id-column", "Ticket", *FAST)
    assert [row["id"] for row in run("collection", "list", "named").rows] == ["T1", "T2"]
    run("collection", "add", "made", "-", "--no-id-column", *FAST, stdin=FAQ.replace("007", "8"))
    assert [row["id (2)"] for row in run("collection", "list", "made").rows] == ["8", "8"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (
            ["-"],
            FAQ.replace("007", "8"),
            "line 3: the id '8' was given to another row at standard input, line 2",
        ),
        (
            ["-"],
            FAQ.replace("007", ""),
            "standard input, line 2: expected a text or a whole number as the id",
        ),
        (["faq.csv", "--id-column", "key"], None, "faq.csv: no column 'key'"),
        (["faq.csv", "--answer-column", "reply"], None, "faq.csv: no column 'reply'"),
        (["faq.csv", "missing.csv"], None, "missing.csv: No such file"),
        (["missing.docx"], None, "missing.docx: no such file"),
        (["faq.csv", "essay.docx"], None, "a collection holds one kind"),
        (["faq.csv", "--model", "nope"], None, "expected a model"),
    ],
)
def test_bad_input_is_named_and_makes_no_folder(arguments, stdin, cause, run):
    assert cause in run("collection", "add", "kept", *FAST, *arguments, stdin=stdin, fails=True).stderr
    assert not Path("kept").exists()


@pytest.mark.parametrize("line", ["collection list .", "collection remove . 1", "find a.txt --against ."])
def test_another_folder_is_refused(line, run):
    assert ".: is not a collection" in run(*line.split(), fails=True).stderr


@pytest.mark.parametrize("line", ["collection list kept", "find a.txt --against kept"])
def test_the_output_never_replaces_the_collection(line, run):
    run("collection", "add", "kept", "faq.csv", *FAST)
    assert "would be overwritten" in run(*line.split(), "-o", "kept/collection.sqlite", fails=True).stderr


@pytest.mark.parametrize(
    "table",
    [
        "question,id\nparcel lost,007\nweather today,\n",
        "question,id,note\nparcel lost,007,sure\nweather today,,sure\n",
        "id,question,Correct answer\n8,parcel lost,Track it\n007,weather today,\n",
        "id;question;answer\n8;parcel lost;track it\n007;weather today;-\n",
        "Вопрос\tВерно\nparcel lost\tWhere is my order?\nweather today\tнет\n\t\n",
        '{"text": "parcel lost", "entry": "007", "id": 8}\n'
        '{"text": "weather today", "entry": null, "id": 9}\n',
    ],
)
def test_corrections_are_taught_listed_and_removed(table, run):
    def listed():
        rows = run("collection", "list", "kept", "--corrections").rows
        return [(row["number"], row["question"], row["entry"]) for row in rows]

    run("collection", "add", "kept", "faq.csv", *FAST)
    assert "2 corrections are in use" in run("collection", "teach", "kept", "-", *FAST, stdin=table).stderr
    run("collection", "list", "kept", "--corrections", "-o", "copy.csv")
    run("collection", "teach", "kept", "copy.csv", *FAST)
    assert listed() == [("1", "parcel lost", "007"), ("2", "weather today", "")]
    run("collection", "remove", "kept", "--corrections", 1)
    assert listed() == [("2", "weather today", "")]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("question,id\nparcel lost,007\nlocked out,9\n", "standard input, line 3: no entry has '9'"),
        ("id,question,verdict\n8,parcel lost,007\n007,locked out,8\n", "no column 'entry'"),
        (
            "question,a,b\nparcel lost,007,8\n",
            "no column 'entry'; beside the texts there are 'a', 'b' (see --entry",
        ),
    ],
)
def test_a_bad_correction_is_named(table, cause, run):
    run("collection", "add", "kept", "faq.csv", *FAST)
    assert cause in run("collection", "teach", "kept", "-", *FAST, stdin=table, fails=True).stderr
