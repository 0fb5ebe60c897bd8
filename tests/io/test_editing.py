"""The user's own file comes back with fewer rows or more columns, and nothing else changed."""

import datetime
import decimal
import gzip
import json
import random

import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.output import table_writer
from paraphrase.io.tables.text_table import open_texts

TEXTS = ["the bus is late", "нет воды в доме", "the lift is stuck"]
RECORDS = [{"id": 1, "text": TEXTS[0]}, {"id": 2, "text": TEXTS[1], "tags": ["a"]}, {"text": TEXTS[2]}]


def read(path, **options):
    with open_texts(path, TableOptions(**options)) as table:
        return table, list(table)


def remove_second(path, output=None, **options):
    table, rows = read(path, **options)
    table.write_back([rows[0], *rows[2:]], output or path)


def add_numbers(path, output=None, value=None, **options):
    table, rows = read(path, **options)
    table.write_extended(["n"], [(row, [value or at]) for at, row in enumerate(rows, 1)], output or path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_csv_keeps_its_title_blank_rows_and_encoding(encoding, pack, saved):
    def content(*rows):
        return "sep=;\r\nЗаявки за март\r\n\r\n{}\r\n{}\r\n{};\r\n{}".format(*rows).encode(encoding)

    def now():
        return gzip.decompress(path.read_bytes()) if pack is gzip.compress else path.read_bytes()

    path = saved(pack(content("id;text", "007;нет воды", '8;"две\r\nстроки"\r\n', "9;нет света")), "a.csv")
    given = encoding.removesuffix("-sig")  # Naming the encoding must not cost the file its mark.
    remove_second(path, encoding=given)
    assert now() == content("id;text", "007;нет воды", "", "9;нет света")
    add_numbers(path, encoding=given)
    assert now() == content("id;text;n", "007;нет воды;1", "", "9;нет света;2")


def test_a_new_cell_that_the_encoding_cannot_hold_makes_the_file_utf8(saved):
    path = saved("id,text\n1,café au lait\n".encode("cp1252"), "a.csv")
    add_numbers(path, value="да", encoding="cp1252")
    assert path.read_bytes() == "id,text,n\n1,café au lait,да\n".encode("utf-8-sig")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["tsv", "csv", "jsonl", "json"])
def test_an_edited_file_reads_as_the_rows_that_were_kept_with_their_new_cells(format, tmp_path):
    generator, path = random.Random(0), tmp_path / f"a.{format}"
    for _ in range(40):
        texts = ["я" + "".join(generator.choices([*'"\t\n\r,;}] a', "\r\n"], k=5)) for _ in range(5)]
        with table_writer(["id", "text"], path) as writer:
            writer.write([str(at), text] for at, text in enumerate(texts))
        table, rows = read(path)
        kept = [row for row in rows if row.number == rows[2].number or generator.random() < 0.5]
        table.write_back(kept, path)
        add_numbers(path, value='a,\t"b')
        assert [row.cells for row in read(path)[1]] == [[*row.cells, 'a,\t"b'] for row in kept]


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("elements", [TEXTS, RECORDS])
def test_a_json_array_is_a_row_an_element_and_comes_back_as_it_was_written(elements, indent, name, saved):
    path = saved(json.dumps(elements, indent=indent), name)
    assert [(row.number, row.text) for row in read(path)[1]] == list(enumerate(TEXTS, 1))
    remove_second(path, output := path.with_name("kept.json"))
    assert output.read_text() == json.dumps(elements[::2], indent=indent)


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_inside_an_exports_object_is_the_table(indent, saved):
    path = saved(json.dumps({"title": "[1] of 2", "tickets": RECORDS, "next": None}, indent=indent), "a.json")
    remove_second(path)
    assert json.loads(path.read_text()) == {"title": "[1] of 2", "tickets": RECORDS[::2], "next": None}


def test_a_lone_object_is_one_row_and_a_list_of_texts_has_no_header(saved):
    assert [row.text for row in read(saved('{"text": "a b", "tags": ["c"]}', "a.json"))[1]] == ["a b"]
    assert [row.text for row in read(saved('["Question", "a b"]', "a.json"))[1]] == ["Question", "a b"]


def test_a_json_array_may_be_one_line_longer_than_any_row(saved):
    assert len(read(saved(json.dumps(["a b " * 20_000] * 60), "a.json"))[1]) == 60


@pytest.mark.parametrize(
    "first", ["[1] see above", '["Hi"] he wrote', '["Hi" he wrote]', "[] to do", "[[Home]]"]
)
def test_lines_that_open_with_a_bracket_stay_lines(first, saved):
    assert [row.text for row in read(saved(f"{first}\nmore text\n"))[1]] == [first, "more text"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n"a b",\n"c d', "line 3: is not valid JSON at character 1"),
        ('[\n"a b"\n"c d"]', "line 3: is not valid JSON"),
        ('[\n"a b",\n]', "line 3: is not valid JSON"),
        ('[\n{"text": "a b"},\n"c d"]', "line 3: some rows are JSON objects"),
        ('["a b", "c d', "line 1: is not valid JSON"),
        ('[\n"a b"]]', "line 2: is not valid JSON"),
        ("[]", "empty"),
    ],
)
def test_a_bad_array_is_named_by_its_line(content, message, saved):
    with pytest.raises(ParaphraseError, match=message):
        read(saved(content))


def test_a_key_that_comes_late_is_kept(saved):
    lines = [f'{{"text": "case {at}"}}\n' for at in range(1200)] + ['{"text": "last",  "cost": 1.10}\n']
    path = saved("".join(lines), "a.jsonl")
    remove_second(path, table := path.with_suffix(".csv"))
    assert table.read_text("utf-8-sig").endswith("last,1.1\n")
    remove_second(path)
    assert path.read_text() == "".join(lines[:1] + lines[2:])


def test_a_file_that_changed_since_it_was_read_is_left_alone(saved):
    table, rows = read(path := saved("one\ntwo\n"))
    path.write_text("zero\none\ntwo\n")
    with pytest.raises(ParaphraseError, match="changed during"):
        table.write_back(rows[:1], path)
    assert path.read_text() == "zero\none\ntwo\n"


def test_xml_is_not_replaced_by_a_table(saved):
    path = saved("<data>" + '<paraphrase><value name="text">a b</value></paraphrase>' * 3 + "</data>")
    with pytest.raises(ParaphraseError, match="would lose"):
        remove_second(path)


def test_parquet_keeps_its_types(tmp_path):
    pa, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "text": pa.array(TEXTS, pa.large_string()),
        "view": pa.array(["a", "b", None], pa.string_view()),
        "id": pa.array([1, None, 2**62], pa.uint64()),
        "share": pa.array([0.1, 0.123456789, None], pa.float32()),
        "at": pa.array([1, 2, 3], pa.timestamp("ns", "UTC")),
        "day": [datetime.date(2025, 3, day) for day in (1, 2, 3)],
        "cost": [decimal.Decimal("1.10"), None, None],
        "kind": pa.array(["x", "y", "x"]).dictionary_encode(),
        "more": [{"tags": [b"\xff"]}, None, {"tags": []}],
    }
    parquet.write_table(
        pa.table(columns, metadata={"from": "desk"}), path := tmp_path / "a", row_group_size=2
    )
    before = parquet.read_table(path)
    cells = read(path)[1][0].cells
    assert cells[:4] + cells[5:] == [TEXTS[0], "a", 1, 0.1, "2025-03-01", "1.10", "x", {"tags": ["\\xff"]}]
    remove_second(path, kept := tmp_path / "kept.parquet")
    add_numbers(kept)
    after = parquet.read_table(kept)
    assert after.schema.remove(len(columns)).equals(before.schema, check_metadata=True)
    assert after.drop_columns(["n", "kind"]) == pa.concat_tables([before[:1], before[2:]]).drop_columns(
        "kind"
    )
    assert (after["kind"].to_pylist(), after["n"].to_pylist()) == (["x", "x"], [1, 2])
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ParaphraseError, match="cannot be read as Parquet"):
        read(path)


def test_a_parquet_column_gets_the_type_that_fits_all_of_it(tmp_path, monkeypatch):
    parquet = pytest.importorskip("pyarrow.parquet")
    monkeypatch.setattr("paraphrase.io.tables.parquet._CHUNK_ROWS", 2)
    with table_writer([*"abcde"], tmp_path / "a.parquet") as writer:
        writer.write([[None, 1, 1, [1], {"k": 1}]] * 2 + [[7, 0.5, "x", [], {}]])
    assert parquet.read_table(tmp_path / "a.parquet").slice(1).to_pydict() == {
        "a": [None, 7],
        "b": [1.0, 0.5],
        "c": ["1", "x"],
        "d": [[1], []],
        "e": ['{"k": 1}', "{}"],
    }
