"""A workbook loses rows as it would in a spreadsheet, or else has them marked."""

import io
import re
import shutil
import subprocess
import zipfile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import FormulaRule
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table
from PIL import Image as Picture

from paraphrase.errors import ParaphraseError, collected_warnings
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.text_table import open_texts

TITLE = "Ann's calls"
CALLS = "'Ann''s calls'!"
GONE = (3, 5)


def calls(numbers=range(2, 8)):
    """Rows 2 to 7 have a cost of ten times their number. `numbers` says which of them the sheet has."""
    book = Workbook()
    sheet, last = book.active, len(numbers) + 1
    sheet.title = TITLE
    sheet.append(["id", "question", "firm", "cost", "taxed"])
    for at, number in enumerate(numbers, 2):
        sheet.append([number, f"what of case {number}", None, 10 * number, f"=D{at}*tax"])
    sheet.append([None, None, "Total", f"=SUM(D2:D{last})", f"=SUM(E$2:E${last})"])
    summary = book.create_sheet("Summary")
    summary.append([2, f"={CALLS}D{last + 1}/2", "=B1+1", f'=COUNTIF({CALLS}D:D,">35")&" in D5"', "=A1*3"])
    summary.append([f"=MAX({CALLS}D2:D{last})", "=SUM(costs)", "=D5+LOG10(100)"])
    book.create_sheet("Notes").append(["Ring the bank", "=1+1"])
    book.defined_names["tax"] = DefinedName("tax", attr_text="Summary!$A$1")
    book.defined_names["costs"] = DefinedName("costs", attr_text=f"{CALLS}$D$2:$D${last}")
    return book


def picture():
    Picture.new("RGB", (4, 4)).save(stream := io.BytesIO(), "png")
    return Image(stream)


def read(path, **options):
    with open_texts(path, TableOptions(**options)) as table:
        return table, list(table)


def remove(path, output=None):
    with collected_warnings() as warnings:
        table, rows = read(path)
        table.write_back([row for row in rows if row.number not in GONE], output or path)
    return " ".join(warnings)


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def values(path, **options):
    return {sheet.title: list(sheet.values) for sheet in load_workbook(path, **options)}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.xlsx"


def test_formulas_are_those_of_a_workbook_that_never_had_the_rows(path, tmp_path):
    calls().save(path)
    calls([2, 4, 6, 7]).save(expected := tmp_path / "expected.xlsx")
    before = parts(path)
    remove(path)
    assert values(path) == values(expected)
    assert load_workbook(path).defined_names["costs"].attr_text == f"{CALLS}$D$2:$D$5"
    assert values(path, data_only=True)[TITLE][-1][3] == 190
    changed = {name for name, content in parts(path).items() if content != before[name]}
    assert changed == {"xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"}


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_no_saved_value_is_stale_and_libreoffice_works_out_the_rest(path, tmp_path):
    def resave(*files):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", *files]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        return [tmp_path / "saved" / file for file in files]

    calls().save(path)
    calls([2, 4, 6, 7]).save(tmp_path / "expected.xlsx")
    saved, expected = resave(path.name, "expected.xlsx")
    assert "4 formulas get their new values" in remove(saved, path)
    right, stored = values(expected, data_only=True), values(path, data_only=True)
    assert (stored[TITLE], stored["Notes"]) == (right[TITLE], right["Notes"])
    assert stored["Summary"] == [(2, None, None, None, 6), (70, None, 2, None, None)]
    assert values(*resave(path.name), data_only=True) == right


def test_a_shared_formula_outlives_the_cell_that_held_it(path):
    calls().save(path)
    content = parts(path)
    sheet = content["xl/worksheets/sheet1.xml"].decode()
    sheet = sheet.replace("<f>D3*tax", '<f t="shared" ref="E3:E7" si="0">D3*tax')
    content["xl/worksheets/sheet1.xml"] = re.sub(r"<f>D[4-7]\*tax</f>", '<f t="shared" si="0"/>', sheet)
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in content.items():
            archive.writestr(name, part)
    remove(path)
    assert [row[4] for row in values(path)[TITLE][1:5]] == [f"=D{row}*tax" for row in range(2, 6)]


def test_what_is_attached_to_a_row_follows_it(path):
    book = calls()
    sheet, chart = book[TITLE], BarChart()
    sheet["C3"], sheet["C5"] = "Acme", "Globex"
    sheet.merge_cells("C3:C4")
    sheet.merge_cells("C5:C7")
    sheet.row_dimensions[6].hidden, sheet.row_dimensions[7].height = True, 40
    sheet["B3"].comment, sheet["B6"].comment = Comment("goes", "a"), Comment("stays", "a")
    sheet["B5"].hyperlink, sheet["B7"].hyperlink = "https://example.org/5", "https://example.org/7"
    sheet.conditional_formatting.add("D3:D7", FormulaRule(["$D3>$D$7"]))
    sheet.conditional_formatting.add("A5", FormulaRule(["TRUE"]))
    sheet.add_data_validation(DataValidation("list", "$A$6:$A$7", sqref="A3 A4:A7"))
    sheet.add_table(Table(displayName="Calls", ref="A1:E7"))
    sheet.add_image(picture(), "G6")
    chart.add_data(Reference(sheet, 4, 2, 4, 7))
    book["Summary"].add_chart(chart, "A9")
    book.save(path)
    assert [row.cells[2] for row in read(path)[1]] == ["", *["Acme"] * 2, *["Globex"] * 3, "Total"]

    assert "no row is removed" not in remove(path)
    assert [row.cells[2] for row in read(path)[1]] == ["", "Acme", "Globex", "Globex", "Total"]
    book = load_workbook(path)
    sheet = book[TITLE]
    assert list(map(str, sheet.merged_cells.ranges)) == ["C4:C5"]
    assert [number for number, row in sheet.row_dimensions.items() if row.hidden] == [4]
    assert sheet.row_dimensions[5].height == 40
    assert {cell.row: cell.comment.text for cell in sheet["B"] if cell.comment} == {4: "stays"}
    assert {cell.row: cell.hyperlink.target[-1] for cell in sheet["B"] if cell.hyperlink} == {5: "7"}
    assert [(one.sqref, one.rules[0].formula) for one in sheet.conditional_formatting] == [
        ("D3:D5", ["$D3>$D$5"])
    ]
    assert [(one.sqref, one.formula1) for one in sheet.data_validations.dataValidation] == [
        ("A3:A5", "$A$4:$A$5")
    ]
    assert sheet.tables["Calls"].ref == sheet.tables["Calls"].autoFilter.ref == "A1:E5"
    assert sheet._images[0].anchor._from.row == 3
    assert book["Summary"]._charts[0].series[0].val.numRef.f == f"{CALLS}$D$2:$D$5"
    assert re.findall(rb"Row>(\d+)<", parts(path)["xl/drawings/commentsDrawing1.vml"]) == [b"3"]


OBSTACLES = {
    "uses a cell of a duplicate": lambda book: book["Notes"].append([f"={CALLS}D3"]),
    "unclear which cells": lambda book: book["Notes"].append(['=INDIRECT("D"&A1)']),
    "formula in Notes!A2": lambda book: book["Notes"].append(["=SUM(Summary:Notes!D7)"]),
    "fills several cells": lambda book: book[TITLE].__setitem__("E2", ArrayFormula("E2:E7", "=D2:D7*2")),
    "G3, beside the table": lambda book: book[TITLE].__setitem__("G3", "Ring Ann"),
    "a picture stands in row 5": lambda book: book[TITLE].add_image(picture(), "F5"),
    "one text is merged": lambda book: book[TITLE].merge_cells("B2:B3"),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_rows_that_cannot_go_soundly_are_marked(obstacle, path, tmp_path):
    OBSTACLES[obstacle](book := calls())
    book.save(path)
    before = parts(path)
    assert "only the values" in remove(path, copy := tmp_path / "copy.xlsx")
    assert [row.cells[0] for row in read(copy)[1]] == ["2", "4", "6", "7", ""]
    assert re.search(f"no row is removed, because .*{obstacle}", remove(path))
    assert [row[-1] for row in values(path)[TITLE]] == ["duplicate row", None, 1, None, 1, None, None, None]
    assert [name for name, content in parts(path).items() if content != before[name]] == [
        "xl/worksheets/sheet1.xml"
    ]


def test_new_columns_join_the_table_and_their_text_stays_text(path):
    book = calls()
    book[TITLE].add_table(Table(displayName="Calls", ref="A1:E7"))
    book.save(path)
    before = values(path)
    table, rows = read(path)
    table.write_extended(["topic", "share"], [(row, ["=1+1", 1 / 3]) for row in rows], path)
    sheet = load_workbook(path)[TITLE]
    assert [row[:5] for row in sheet.values] == before[TITLE]
    assert [(cell.value, cell.data_type) for cell in sheet[2][5:]] == [("=1+1", "s"), (0.333333, "n")]
    assert (sheet.tables["Calls"].ref, sheet.tables["Calls"].column_names[5:]) == (
        "A1:G7",
        ["topic", "share"],
    )


def test_a_merged_title_and_a_merged_header_are_not_data(path):
    book = Workbook()
    for row in (
        ["Calls in May"],
        ["id", "question", "cost"],
        [None, None, "net", "gross"],
        [1, "who is it", 2, 3],
    ):
        book.active.append(row)
    for area in ("A1:D1", "A2:A3", "B2:B3", "C2:D2"):
        book.active.merge_cells(area)
    book.save(path)
    assert [row.cells for row in read(path)[1]] == [["1", "who is it", "2", "3"]]


def test_an_empty_sheet_is_named_with_what_to_do(path):
    book = Workbook()
    book.save(path)
    with pytest.raises(ParaphraseError, match="'Sheet' is empty; put the texts"):
        read(path)
    book.create_sheet("Calls").append(["who is it"])
    book.save(path)
    with pytest.raises(ParaphraseError, match="'Sheet' is empty; choose the sheet"):
        read(path, sheet="1")
    book["Calls"]["A1"] = "=B1"
    book.save(path)
    with pytest.raises(ParaphraseError, match="no saved values; open the workbook"):
        read(path, sheet="Calls")


def test_formulas_with_no_saved_value_are_named_where_their_values_are_needed(path, tmp_path):
    book = calls()
    book.save(path)
    assert "such as D8 have no saved value" in remove(path, tmp_path / "kept.csv")
    assert "no saved value" not in remove(path)
    book.active["B4"] = "=C4&A4"
    book.save(path)
    assert "such as B4 have no saved value" in remove(path)


def test_a_web_page_named_as_a_workbook_is_not_read_as_lines(saved):
    page = "<meta charset=utf-8>\n<table>\n<tr>\n<td>Where is my order?</td>\n</tr>\n</table>"
    with pytest.raises(ParaphraseError, match=r"web page.*save it as xlsx"):
        read(saved(page, "tickets.xls"))
