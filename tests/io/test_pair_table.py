import gzip
import io
import random
import zipfile

import pytest
from openpyxl import Workbook

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.io.limits import MAX_NESTING, MAX_ROW_CHARACTERS
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.pair_table import open_pairs
from paraphrase.pairs import MAX_TEXT_CHARACTERS

A, B = "Суд арестовал мэра, сообщили в пятницу", "Мэр города арестован"
C, D = "It rains, they say", "Rain falls on the town"
PAIRS = [(A, B), (C, D)]
BODY = f"{A}\t{B}\n{C}\t{D}\n"
SEMICOLONS = BODY.replace("\t", ";")


def read(path, **options):
    with open_pairs(path, TableOptions(**options)) as table:
        return [row.pair for row in table]


def workbook(**sheets):
    book, stream = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


FORMS = {
    "no header": BODY,
    "no last line end": BODY.rstrip(),
    "CRLF": BODY.replace("\n", "\r\n"),
    "CR": BODY.replace("\n", "\r"),
    "empty rows": f"\n\t\n{A}\t{B}\n \n\t\n{C}\t{D}\n\n",
    "semicolons": SEMICOLONS,
    "decimal commas": SEMICOLONS.replace("\n", ";4,5\n"),
    "commas": f'"{A}",{B}\n"{C}",{D}\n',
    "spaces after commas": f'"{A}", "{B}"\n"{C}", "{D}"\n',
    "sep line": "sep=;\n" + SEMICOLONS,
    "title": "Pairs, March\n\nText 1\tText 2\n" + BODY,
    "title with separators": "Отчёт за март;\n;\nТЕКСТ 1;ТЕКСТ 2\n" + SEMICOLONS,
    "ids and labels": f"7\t{A}\t{B}\t1\n9\t{C}\t{D}\t0\n",
    "word ids and labels": f"a7\tneutral\t{A}\t{B}\nb9\tentailment\t{C}\t{D}\n",
    "unknown names above labels": f"было\tстало\tитог\n{A}\t{B}\t1\n{C}\t{D}\t0\n",
    "unknown numbered names": "news1\tnews2\n" + BODY,
    "columns numbered by pandas": "0\t1\n" + BODY,
    "index written by pandas": f"\told\tnew\n0\t{A}\t{B}\n1\t{C}\t{D}\n",
    "columns in reverse": f"text_2\ttext_1\n{B}\t{A}\n{D}\t{C}\n",
    "target is the label": f"source\told_text\tnew_text\ttarget\nweb\t{A}\t{B}\t1\nweb\t{C}\t{D}\t0\n",
    "trailing separators": "a1;a2;;\n" + SEMICOLONS.replace("\n", ";;\n"),
    "JSON objects": f'{{"q1": "{A}", "q2": "{B}"}}\n\n{{}}\n{{"q2": "{D}", "q1": "{C}"}}\n',
    "JSON arrays": f'["{A}", "{B}"]\n["{C}", "{D}"]\n',
    "one JSON array of objects": f'[\n {{"q1": "{A}",\n  "q2": "{B}"}},\n {{"q2": "{D}", "q1": "{C}"}}\n]\n',
    "one JSON array of arrays": f'[["{A}", "{B}"], ["{C}", "{D}"]]'.encode("utf-16"),
    "gzip": gzip.compress(BODY.encode()),
    "xlsx": workbook(
        notes=[["Read me"]], pairs=[["Title"], [], [None, "text 1", "text 2"], [1, A, B], [2, C, D]]
    ),
    **{name: BODY.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1251", "koi8-r", "cp866")},
    **{
        names: names.replace("/", "\t") + "\n" + BODY
        for names in (
            "question1/question2",
            "sentence_A/sentence_B",
            "#1 String/#2 String",
            "Source/Target",
            "Оригинал/Парафраз",
        )
    },
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.filterwarnings("error::paraphrase.errors.ParaphraseWarning")
def test_every_form_gives_the_clean_pairs_from_a_file_and_from_standard_input(form, saved, monkeypatch):
    path = saved(FORMS[form])
    assert read(path) == PAIRS
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert read("-") == PAIRS


@pytest.mark.parametrize(
    "pairs",
    [
        [("null", "NA"), ("007", "7")],
        [("cat", "dog")],
        [("The price is 1", "The price is 2"), ("a", "b")],
        [("one", ""), ("", "two")],
        [('"Yes," he said.', "He agreed."), ('"Fine."', "Good.")],
        [('"It is open', "Unbalanced."), ("Plain.", "Plain too."), ('It is shut"', "Also.")],
        [("First.", '"It is open'), ("Second.", 'It is shut"')],
        [('"Open here', 'and shut here"'), ("Plain.", "Plain too.")],
        [('"Never closed', "At all."), ("Plain.", "Plain too.")],
        [("line\u2028separator", "form\x0cfeed " * 3), ("next\x85line", "x")],
    ],
)
def test_tsv_cells_are_taken_as_they_stand(pairs, saved):
    text = "".join(f"{first}\t{second}\n" for first, second in pairs)
    assert read(saved("text_1\ttext_2\n" + text)) == pairs
    assert read(saved(text)) == pairs


@pytest.mark.parametrize("rows_before", [0, 3000])
@pytest.mark.parametrize(
    ("row", "pair"),
    [
        ('"He said ""no"""\tb', ('He said "no"', "b")),
        ('"a\tb"\tc', ("a\tb", "c")),
        ('"a\r\n\r\nb"\tc', ("a\r\n\r\nb", "c")),
        ('a\t"b\nc\nd\ne"', ("a", "b\nc\nd\ne")),
        ('"a, b"\tc', ("a, b", "c")),
    ],
)
@pytest.mark.filterwarnings("ignore:.*as data")
def test_tsv_quoted_by_a_spreadsheet_is_unquoted_however_late(row, pair, rows_before, saved):
    text = f"{A}\t{B}\n" * rows_before + f"{row}\n{C}\t{D}\n"
    assert read(saved(text))[rows_before:] == [pair, (C, D)]


def test_rows_keep_their_cells_and_lines(saved):
    with open_pairs(saved(f'7,"{A}","x\ny z"\n\n8,"{C}",{D}\n')) as table:
        assert table.header == ["column_1", "text_1", "text_2"]
        assert [(row.line, row.number, row.cells) for row in table] == [
            (1, 1, ["7", A, "x\ny z"]),
            (4, 3, ["8", C, D]),
        ]


def test_json_cells_keep_their_type(saved):
    with open_pairs(saved('{"text_1": 7, "text_2": null, "tags": [true]}')) as table:
        assert [(row.cells, row.pair) for row in table] == [([7, None, [True]], ("7", ""))]


def test_xlsx_numbers_read_as_a_user_sees_them(saved):
    assert read(saved(workbook(pairs=[[7.0, 0.1 + 0.2], [True, None]]))) == [("7", "0.3"), ("TRUE", "")]


def test_a_header_alone_is_a_table_of_no_rows(saved):
    assert read(saved("id,text_1,text_2\n")) == []


TWO_SHEETS = workbook(train=[[B, A]], test=PAIRS)


@pytest.mark.parametrize(
    ("content", "message", "options"),
    [
        (f"{B}\t{A}\t{B}\n{D}\t{C}\t{D}\n", "where the texts are", {"columns": ("2", "3")}),
        (
            f"text_1\ttext_1\ttext_2\n{B}\t{A}\t{B}\n{D}\t{C}\t{D}\n",
            "1 and 2 are both",
            {"columns": ("2", "3")},
        ),
        (
            f"Title\nwas\tis\tnote\n{A}\t{B}\ta b\n{C}\t{D}\tc d\n",
            "where the texts are",
            {"columns": ("WAS", "is")},
        ),
        (BODY.replace("\t", "~"), "name the separator", {"separator": "~"}),
        (
            "Pairs for March\nwas\tis\n" + BODY,
            "line 1: expected 2 cells, found 1.*a header",
            {"header": True},
        ),
        (TWO_SHEETS, "choose one of .*'train', 'test'", {"sheet": "Test"}),
    ],
    ids=range(6),
)
@pytest.mark.filterwarnings("ignore:.*as data")
def test_an_unclear_file_names_the_setting_that_settles_it(content, message, options, saved):
    with pytest.raises(ParaphraseError, match=message) as caught:
        read(saved(content))
    assert [caught.value.message.setting] == list(options)
    assert read(saved(content), **options) == PAIRS


@pytest.mark.parametrize(
    ("content", "message", "rows"),
    [
        ("before\tafter\n" + BODY, "line 1: read 'before . after' as data; say whether", 3),
        (f"text_1\ttext_2\tnote\n{BODY}", "line 2: expected 3 cells, found 2", 2),
        (f"Saved\tMonday\ntext_1\ttext_2\n{BODY}", "header on line 2", 2),
    ],
    ids=range(3),
)
def test_a_guess_is_told(content, message, rows, saved):
    with pytest.warns(ParaphraseWarning, match=message):
        assert len(read(saved(content))) == rows


def zipped(content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("a.txt", content)
    return stream.getvalue()


FAULTS = {
    "the file is empty": "\n\n",
    "binary": bytes(range(256)) * 4,
    "found a PDF": "%PDF-1.7",
    "cannot be read as an xlsx": zipped("a"),
    "zip archive": TWO_SHEETS[:500],
    "damaged gzip": gzip.compress(BODY.encode())[:-9],
    "unpacks to over": gzip.compress((b" " * 999_999 + b"\n") * 11),
    "at most 16,384 columns": "a\t" * 20_000,
    "expected two columns": "Hello there, friend\nGood day, sir\n",
    "line 2: a quote is not closed": 'text_1,text_2\n"open,b\nc,d\n"e",f\n',
    "line 3: expected 2 cells, found 3": "text_1,text_2\na,b\nc, d,e\n",
    "line 3: expected 2 cells, found 1": BODY + "alone\n",
    "line 3: not valid utf-8": BODY.encode() + "да\tнет\n".encode("cp1251"),
    "line 2: is not valid JSON": '{"q1": "a", "q2": "b"}\n{"q1": \n',
    "line 1: expected a text": '{"q1": ["a"], "q2": "b"}',
    "surrogate": '{"q1": "\\ud800", "q2": "b"}',
    "line 1: nesting": '{"q1": ' + "[" * MAX_NESTING + "]" * MAX_NESTING + "}",
    "nesting may be": '{"q1": ' + "[" * 100_000,
    "levels deep": "<data>" * 200,
    "entities": '<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "b">]><d/>',
    "line 2: bad XML": "<data>\n</corpus>",
    "line 3: a text may have at most": BODY + "a\t" + "b" * (MAX_TEXT_CHARACTERS + 1),
    "line 3: a line may have at most": BODY + "b" * (MAX_ROW_CHARACTERS + 1),
}


@pytest.mark.parametrize("message", FAULTS)
def test_bad_input_gets_one_line_with_file_and_cause(message, saved):
    with pytest.raises(ParaphraseError, match=f"pairs.txt.*{message}") as caught:
        read(saved(FAULTS[message]))
    assert "\n" not in str(caught.value)


def test_a_text_at_the_limit_is_read_whole(saved):
    text = "я" * MAX_TEXT_CHARACTERS
    assert read(saved(f'"{text}",{text}\n')) == [(text, text)]


@pytest.mark.filterwarnings("ignore")
def test_damaged_files_are_read_or_refused_but_never_crash(saved):
    generator = random.Random(0)
    xml = '<data><paraphrase><value name="q1">a</value><value name="q2">b</value></paraphrase></data>'
    seeds = [form.encode() if isinstance(form, str) else form for form in (*FORMS.values(), xml)]
    pieces = [b"", b'"', b"\t", b"\n", b"\r", b",", b";", b"\0", b"\xff", b"{", b"]", b"<", b"\\"]
    refused = 0
    for _ in range(1000):
        content = bytearray(generator.choice(seeds))
        for _ in range(generator.randint(1, 5)):
            start = generator.randrange(len(content) + 1)
            content[start : start + generator.choice([0, 0, 1, 30])] = generator.choice(pieces)
        try:
            with open_pairs(saved(content, generator.choice(["a.txt", "a.csv"]))) as table:
                assert all(len(row.cells) == len(table.header) for row in table)
        except ParaphraseError:
            refused += 1
    assert 100 < refused < 900


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (5, "0\\%", "5%"),
        (5, '0" %"', "5%"),
        (5, "0_%", "5"),
        (0.05, "0%", "5%"),
        (0.05, "0.0%_);(0.0%)", "5%"),
    ],
)
def test_only_a_percent_sign_that_is_not_a_literal_multiplies(value, number_format, shown, tmp_path):
    book = Workbook()
    book.active.append(["text_1", "text_2", "share"])
    book.active.append(["a red car", "a red van", value])
    book.active["C2"].number_format = number_format
    book.save(tmp_path / "a.xlsx")
    with open_pairs(tmp_path / "a.xlsx") as table:
        assert [row.cells[2] for row in table] == [shown]
