"""The page, as headless Chromium lays it out."""

import json
import re
import shutil
import subprocess
from dataclasses import replace

import lxml.html
import pypdfium2
import pytest

from paraphrase.errors import ParaphraseWarning
from paraphrase.io.documents.document import Document
from paraphrase.search import scan
from paraphrase.search.reuse.judging.findings import CommonPassage, CommonSpan
from tests.search.essays import APPLES, BAKERY, COMETS, HARBOUR

TAKEN = "The harbour at Lindisholm was dredged in 1874 so that steamers could unload coal at any tide."
NEXT = "Fishermen complained that the mud had smothered their oyster beds, and petitioned the admiralty."
MARKUP = "<script>alert(1)</script> <img src=x> </div> &amp; {{ 7 * 7 }}"
# Looks at the report from a page around it, since the report itself allows no script.
PROBE = """<iframe src="report.html" width=WIDTH height=300></iframe><script>
const frame = document.querySelector("iframe");
frame.onload = () => {
  const page = frame.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
  page.querySelector(".whole a").click();
  const sides = all(":target .sentences p");
  const [left, right] = sides.map((side) => side.getBoundingClientRect());
  document.body.textContent = JSON.stringify({
    opening: all("h2").map((heading) => heading.textContent),
    ranking: all("#ranking td:first-child").map((cell) => cell.textContent),
    marks: all(".passage mark").slice(0, 2).map((mark) => mark.textContent),
    foreign: all("script, img, i").length,
    whole: all(".whole").map((text) => text.textContent),
    sides: sides.map((side) => side.textContent),
    beside: left.top == right.top && left.right < right.left,
    in_view: left.top >= 0 && left.top < 300,
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    broken: all("a").filter((link) => !page.getElementById(link.getAttribute("href").slice(1))).length,
  });
};
</script>"""
COPY = TAKEN.replace("1874", "1902")
LONG = f"{MARKUP}\n\n{'x' * 400}\n\n{COPY}"


@pytest.fixture
def page(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    documents = {
        "<i>long.txt": LONG,
        "clean.txt": "Nothing here is taken.",
        "short.txt": COPY,
        "empty.txt": "",
    }
    for name, text in documents.items():
        write(name, text)
    with pytest.warns(ParaphraseWarning, match="empty.txt"):
        result = scan(documents, write("source.txt", f"{TAKEN}\n\n<i>Gulls nest here."), model="fast")
    return write("report.html", result.to_html())


def chromium(page, *flags):
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    quiet = [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--no-first-run",
    ]
    command = [program, *quiet, f"--user-data-dir={page.parent / 'profile'}", *flags, page.as_uri()]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


@pytest.mark.parametrize(("width", "is_beside"), [(1000, True), (360, False)])
def test_passages_stand_by_their_sources_and_text_stays_text(width, is_beside, page, write):
    probe = write("probe.html", PROBE.replace("WIDTH", str(width)))
    dump = chromium(probe, "--allow-file-access-from-files", "--dump-dom")
    assert json.loads(lxml.html.fromstring(dump).body.text) == {
        "opening": [
            "Who shares with whom",
            "Each writer's text",
            "Files that were not checked",
            "Passages beside their sources",
            "Whole texts",
        ],
        "ranking": ["short", "<i>long", "clean"],
        "marks": ["1902", "1874"],
        "foreign": 0,
        "whole": [f"1{COPY}", LONG.replace(COPY, f"2{COPY}")],
        "sides": [COPY, TAKEN],
        "beside": is_beside,
        "in_view": True,
        "overflows": False,
        "broken": 0,
    }


def test_the_printed_page_has_the_overview_the_pairs_and_the_texts_on_sheets_of_their_own(page, tmp_path):
    chromium(page, f"--print-to-pdf={tmp_path / 'report.pdf'}")
    *opening, pairs, texts = (
        sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(tmp_path / "report.pdf")
    )
    overview = " ".join(opening)
    assert "Passages beside" not in overview
    assert "not a finding of plagiarism" in overview
    assert "empty.txt: holds no text" in overview
    assert "<i>long" in pairs
    assert "<script>" in texts


def shown(result):
    """Each pair's heading, with the headers of its passages."""
    (pairs,) = lxml.html.fromstring(result.to_html()).xpath("//section[@id='pairs']")
    return [" ".join(part.text_content().split()) for part in pairs.xpath("h3 | div/header/b")]


def test_a_passage_of_two_classmates_appears_once(write):
    result = scan([write("ann.txt", f"{TAKEN} {NEXT}"), write("bob.txt", f"{TAKEN} {NEXT}")], model="fast")
    assert len(result.passages) == 2
    assert shown(result) == ["ann and bob", "1. Verbatim"]


@pytest.fixture(scope="module")
def result():
    """Ann shares one text with Bob and a book, and another with Cy."""
    texts = {
        "ann": f"{HARBOUR} {COMETS}",
        "bob": f"{HARBOUR} {BAKERY}",
        "cyril": f"{APPLES} {COMETS}",
        "dina": TAKEN[:40],
    }
    essays = [Document(f"9A/{name}.txt", text) for name, text in texts.items()]
    return scan(essays, [*essays, Document("library/book.txt", HARBOUR)], model="fast")


def test_every_listed_match_opens_its_own_passages(result):
    page, opened = lxml.html.fromstring(result.to_html()), {}
    for row in page.xpath("//table[@id='ranking']/tbody/tr"):
        for link in row[-1].iter("a"):
            heading = page.get_element_by_id(link.get("href")[1:])
            names = row[0].text_content(), link.text
            assert set(heading.text.split(" and ")) == set(names)
            opened[names] = heading.xpath("string(following::div[@class='row sentences'][1]/p[1])")
    assert opened.keys() == {(one.name, other) for one in result.writers for other in one.by_source}
    assert all(text in (COMETS if "cyril" in names else HARBOUR) for names, text in opened.items())
    assert {("ann", "book.txt"), ("ann", "cyril"), ("cyril", "ann")} <= opened.keys()


def test_a_pair_is_shown_with_its_reason_and_its_place_among_all_pairs(result):
    page = lxml.html.fromstring(result.to_html())
    assert sum(map(int, page.xpath("//figure[@id='distribution']/div[1]//span/text()"))) == 6
    (tie,) = result.writer("cyril").ties
    for words in (tie.reason, "Who copied whom is not known", " of 6."):
        assert words in page.get_element_by_id("pairs").text_content()


def test_what_is_common_is_shown_once_and_counted_for_each_writer(result):
    sentence = BAKERY.partition(". ")[0] + "."
    span = CommonSpan("9A/bob.txt", len(HARBOUR) + 1, len(HARBOUR) + 1 + len(sentence))
    result = replace(result, findings=replace(result.findings, common=[CommonPassage(sentence, 5, (span,))]))
    page = lxml.html.fromstring(result.to_html())
    assert page.get_element_by_id("common").text_content().strip() == f"{sentence} 5 writers"
    assert page.xpath("//div[@class='whole']/span[@class='marked common']/text()") == [sentence]
    assert result.writer("bob").common == pytest.approx(len(sentence) / len(HARBOUR + BAKERY), abs=0.01)


@pytest.mark.parametrize(("language", "other"), [("en", "Other writer 1"), ("ru", "Другой автор 1")])
def test_the_page_about_one_writer_has_nothing_else_of_the_others(language, other, result):
    page = result.to_html(language, writer="Ann")
    for shown in (HARBOUR, COMETS, "book.txt", other, result.date, "fast"):
        assert shown in page
    for hidden in ("bob", "cyril", "dina", "9A", BAKERY[:30], APPLES[:30]):
        assert hidden not in page


def test_classmates_given_as_sources_are_not_named_either(result):
    essays = result.inputs["documents"]
    page = scan(essays[0], essays, model="fast").to_html(writer="ann")
    assert ("Other writer 2" in page, "bob" in page, "cyril" in page) == (True, False, False)


@pytest.mark.parametrize(
    ("source", "beside"),
    [
        ("архив/Петрова.docx", ["пчёлы", "трамваи"]),
        ("архив/Ким.docx", ["Иванов", "Петрова"]),
        ("old/kim essay.txt", ["bees", "trams"]),
        ("2025/kim.txt", []),
    ],
)
def test_an_outside_file_that_may_be_a_pupils_is_named_to_the_teacher_alone(source, beside):
    folder, _, name = source.partition("/")
    sources = [Document(f"{folder}/{other}.txt", APPLES) for other in beside]
    sources += [Document(source, HARBOUR), Document("library/comets.txt", COMETS)]
    result = scan(Document("ann.txt", f"{HARBOUR} {COMETS}"), sources, model="fast")
    page = result.to_html(writer="ann")
    assert (name in result.to_html(), name in page) == (True, False)
    assert "Other source" in page and "comets.txt" in page


def test_the_russian_report_has_no_english_of_its_own():
    essays = [
        Document("а.txt", "\u200b".join(APPLES)),
        Document("б.txt", APPLES),
        Document("в.txt", "Ёж спит."),
    ]
    text = lxml.html.fromstring(scan(essays, model="fast").to_html("ru")).body.text_content()
    assert set(re.findall("[A-Za-z]+", text)) == {"fast"}


def test_the_picture_has_a_group_for_each_set_of_files_that_share_text(write):
    essays = [write(f"{number}.txt", text) for number, text in enumerate([TAKEN, TAKEN, TAKEN, NEXT, MARKUP])]
    page = lxml.html.fromstring(scan(essays, [*essays, write("book.txt", NEXT)], model="fast").to_html())
    drawn = [
        [len(svg.findall(f".//{shape}")) for shape in ("circle", "rect", "line")] for svg in page.iter("svg")
    ]
    assert drawn == [[3, 0, 3], [1, 1, 1]]


def test_two_classmates_have_one_pair_view_though_one_joined_the_others_sentences(write):
    essays = write("ann.txt", f"{TAKEN[:-1]}, and f{NEXT[1:]}"), write("bob.txt", f"{TAKEN} {NEXT} {TAKEN}")
    assert sum(" and " in line for line in shown(scan(essays, model="fast"))) == 1
