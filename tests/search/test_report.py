"""The page, as headless Chromium lays it out."""

import json
import shutil
import subprocess

import lxml.html
import pypdfium2
import pytest

from paraphrase.errors import ParaphraseWarning
from paraphrase.search import scan

TAKEN = "The harbour at Lindisholm was dredged in 1874 so that steamers could unload coal at any tide."
MARKUP = "<script>alert(1)</script> <img src=x> </div> &amp; {{ 7 * 7 }}"
# Looks at the report from a page around it, since the report itself allows no script.
PROBE = """<iframe src="report.html" width=1000 height=300></iframe><script>
const frame = document.querySelector("iframe");
frame.onload = () => {
  const page = frame.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
  const click = (selector) => (page.querySelector(selector).click(), page.querySelector(":target"));
  const source = click(".whole a"), back = click("#" + source.id + " a");
  const [left, right] = [back, source].map((side) => side.getBoundingClientRect());
  document.body.textContent = JSON.stringify({
    ranking: all("#ranking td:first-child").map((cell) => cell.textContent),
    marks: all(".pair mark").slice(0, 2).map((mark) => mark.textContent),
    foreign: all("script, img, i").length,
    whole: all(".whole").map((text) => text.textContent),
    sides: [back, source].map((side) => side.querySelector(".passage").textContent),
    beside: left.top == right.top && left.right < right.left && left.top >= 0 && left.top < 300,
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


def test_passages_stand_beside_their_sources_and_text_stays_text(page, write):
    dump = chromium(write("probe.html", PROBE), "--allow-file-access-from-files", "--dump-dom")
    assert json.loads(lxml.html.fromstring(dump).body.text) == {
        "ranking": ["short.txt", "<i>long.txt", "clean.txt"],
        "marks": ["1902", "1874"],
        "foreign": 0,
        "whole": [COPY, LONG],
        "sides": [COPY, TAKEN],
        "beside": True,
        "overflows": False,
        "broken": 0,
    }


def test_the_printed_page_has_the_caution_the_unread_files_and_a_sheet_a_document(page, tmp_path):
    chromium(page, f"--print-to-pdf={tmp_path / 'report.pdf'}")
    first, second = (
        sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(tmp_path / "report.pdf")
    )
    assert "not a finding of plagiarism" in first
    assert "empty.txt: holds no text" in first
    assert "<i>long.txt" in second
