"""A table goes in, and comes back in its own format without the duplicates."""

import gzip
import io
import json

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from paraphrase.io.exports.files import NamedFile
from paraphrase.io.tables.options import TableOptions
from paraphrase.server.http.faults import Refusal
from paraphrase.server.limits import Limits
from paraphrase.server.tables.download import write_with
from paraphrase.server.tables.uploaded import UploadedTable
from tests.server.servers import fault

RESET, AGAIN, ORDER = "Как мне сбросить пароль?", "Как сбросить пароль?", "Где сейчас находится мой заказ?"
# The second of each table's lines is the duplicate.
TABLES = {
    "excel.csv": ("cp1251", [f"номер;text\r\n007;{RESET}\r\n", f'008;"{AGAIN}\r\n"\r\n', f"009;{ORDER}\r\n"]),
    "marked.csv": ("utf-8-sig", [f"id,text\n1,{RESET}\n", f"2,{AGAIN}\n", f"=1+1,{ORDER}"]),
    "unicode.txt": ("utf-16", [f"id\ttext\r\n1\t{RESET}\r\n", f"2\t{AGAIN}\r\n", f"3\t{ORDER}\r\n"]),
    "lines.txt": ("utf-8", [f"{RESET}\n", f"{AGAIN}\n", f"{ORDER}\n"]),
    "rows.jsonl": ("utf-8", [json.dumps({"text": text, "n": [1]}) + "\n" for text in (RESET, AGAIN, ORDER)]),
}


def found(api, name, content, **layout):
    return api.wait_for(api.send_files("/duplicates", layout, file={name: content}))


@pytest.mark.parametrize("name", TABLES)
def test_the_download_is_the_upload_without_the_duplicates_line(name, api):
    encoding, lines = TABLES[name]
    job = found(api, name, "".join(lines).encode(encoding))
    (group,) = api.result(job)["groups"]
    assert (group["head"]["text"], [one["row"] for one in group["duplicates"]]) == (RESET, [1])
    assert api.post(f"/jobs/{job['id']}/table").content == (lines[0] + lines[2]).encode(encoding)
    assert api.post(f"/jobs/{job['id']}/table", json={"remove": []}).content == "".join(lines).encode(
        encoding
    )


def test_copies_of_a_duplicate_join_its_group_and_a_packed_table_comes_back_packed(api):
    job = found(api, "lines.txt.gz", gzip.compress(f"{RESET}\n{AGAIN}\n{AGAIN}\n{RESET}\n{ORDER}\n".encode()))
    (group,) = api.result(job)["groups"]
    assert [one["probability"] == 1 for one in group["duplicates"]] == [False, False, True]
    assert gzip.decompress(api.post(f"/jobs/{job['id']}/table").content).decode() == f"{RESET}\n{ORDER}\n"
    assert fault(api.post(f"/jobs/{job['id']}/table", json={"remove": [5]})) == (422, "remove")


def test_a_workbook_keeps_its_sheets_and_formats_and_text_stays_text(api):
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Notes for the team"])
    sheet = book.create_sheet("Tickets")
    for row in (["id", "question"], [1, RESET], [2, AGAIN], ["=1+1", ORDER]):
        sheet.append(row)
    sheet["A4"].data_type, sheet["B4"].font = "s", Font(bold=True)
    book.save(content)

    preview = api.send_files("/duplicates/preview", file={"a.xlsx": content.getvalue()}).json()
    assert preview["sheets"] == ["Sheet", "Tickets"]
    job = found(api, "заявки.xlsx", content.getvalue(), sheet="Tickets", column="question")
    download = api.post(f"/jobs/{job['id']}/table")
    assert download.headers["Content-Disposition"].endswith("%D0%B8.xlsx")
    notes, tickets = load_workbook(io.BytesIO(download.content))
    assert notes["A1"].value == "Notes for the team"
    assert list(tickets.values) == [("id", "question"), (1, RESET), ("=1+1", ORDER)]
    assert (tickets["A3"].data_type, tickets["B3"].font.bold) == ("s", True)


@pytest.mark.parametrize(
    ("content", "layout", "field", "opening"),
    [
        ("", {}, "file", "t.csv: "),
        (b"%PDF-1.7\n\0\0\0", {}, "file", "t.csv: "),
        (f"id,text\n1,{RESET}\n", {"column": "question"}, "column", "t.csv"),
        (f"id,text\n1,{RESET}\n", {"encoding": "klingon"}, "encoding", ""),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_at_once(content, layout, field, opening, api):
    answer = api.send_files("/duplicates", layout, file={"t.csv": content})
    assert fault(answer) == (422, field)
    assert answer.json()["error"]["message"].startswith(opening)
    assert "--" not in answer.json()["error"]["message"]


def test_an_empty_sheet_is_named_in_the_users_language(api):
    Workbook().save(content := io.BytesIO())
    files, russian = {"file": ("a.xlsx", content.getvalue())}, {"Accept-Language": "ru"}
    answer = api.post("/duplicates/preview", files=files, headers=russian)
    assert "«Sheet» пуст;" in answer.json()["error"]["message"]


def test_a_bad_row_far_down_is_named_by_its_line(api):
    rows = "".join(f"{row},Question number {row} is here?\n" for row in range(3000))
    job = found(api, "t.csv", f"id,text\n{rows}1,two,three\n")
    assert job["error"]["message"].startswith("t.csv, line 3002: expected 2 cells")


def uploaded(tmp_path, name, content, text_count=1, limits=None, **options):
    (path := tmp_path / "stored").write_bytes(content)
    return UploadedTable(
        NamedFile(f"may/{name}", path), TableOptions(**options), limits or Limits(), text_count
    )


def test_pairs_come_back_in_the_users_file_with_their_verdicts(tmp_path):
    content = f'Пары\r\n№;Текст 1;Текст 2\r\n7;"{RESET}\nСрочно";{AGAIN}\r\n9;{RESET};{ORDER}\r\n'
    table = uploaded(tmp_path, "пары.csv", content.encode("utf-8-sig"), 2, encoding="utf-8")
    read, rows = table.read()
    assert [(row.number, row.cells[read.id_column]) for row in rows] == [(3, "7"), (4, "9")]
    assert write_with(table, ["verdict"], [["yes"], ["no"]], tmp_path / "out") == "пары.csv"
    assert (tmp_path / "out").read_bytes() == (
        f'Пары\r\n№;Текст 1;Текст 2;verdict\r\n"7";"{RESET}\nСрочно";"{AGAIN}";"yes"\r\n'
        f"9;{RESET};{ORDER};no\r\n"
    ).encode("utf-8-sig")


def test_plain_lines_come_back_as_a_table(tmp_path):
    table = uploaded(tmp_path, "a.txt", b"one, two\n")
    assert write_with(table, ["topic"], [[1]], tmp_path / "out") == "a.txt.tsv"
    assert (tmp_path / "out").read_text("utf-8-sig") == "text\ttopic\none, two\t1\n"


def test_a_text_that_is_stored_once_counts_in_every_row(tmp_path):
    pa, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(pa.table({"text": ["a b " * 100] * 100}), content := io.BytesIO())
    with pytest.raises(Refusal, match="may unpack to at most 10,000"):
        uploaded(tmp_path, "a.parquet", content.getvalue(), limits=Limits(unpacked_table_bytes=10_000)).read()


def test_the_preview_picks_the_phrases_and_not_the_id(api):
    content = f"Ticket,Topic,Details\nT-1,my own account,{RESET}\nT-2,my last order,{ORDER}\n"
    assert api.send_files("/duplicates/preview", file={"t.csv": content}).json()["column"] == 3
