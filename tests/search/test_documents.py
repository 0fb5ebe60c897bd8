import random
import sys
import zipfile
import zlib
from contextlib import suppress
from itertools import pairwise

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from paraphrase.errors import ParaphraseError
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.reading import document_paths, read_document
from paraphrase.search.reuse.reading.sentences import LONGEST_SENTENCE, sentences_of
from paraphrase.text.sentences import sentence_spans
from tests.search.writers import write_docx, write_html, write_pdf, write_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            "<title>T</title><style>p{}</style><p>One <b>wo</b>rd<script>x()</script><!-- no --><p>Two",
            "One word\n\nTwo",
        ),
        ("<table><tr><td>a&amp;b<td>c<br>d</table>", "a&b\n\nc d"),
        ('<?xml version="1.0" encoding="windows-1251"?><meta charset="windows-1251"><p>Ёж', "Ёж"),
        ("<div>" * 900 + "deep", "deep"),
    ],
)
def test_html_gives_what_a_reader_sees(html, text, write):
    assert read_document(write("page.html", html)).text == text


def test_docx_gives_tables_and_tracked_insertions_but_not_deletions(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Kept ")
    for xml in (
        "<w:ins {}><w:r><w:t>added</w:t></w:r></w:ins>",
        "<w:del {}><w:r><w:delText>cut</w:delText></w:r></w:del>",
    ):
        paragraph._p.append(parse_xml(xml.format(nsdecls("w"))))
    document.add_table(1, 1).cell(0, 0).text = "Cell"
    document.add_paragraph("Said", style="Quote")
    document.save(tmp_path / "a.docx")
    read = read_document(tmp_path / "a.docx")
    assert (read.text, read.block_quotes) == ("Kept added\n\nCell\n\nSaid", ((18, 22),))


def test_a_pdf_joins_divided_words(tmp_path):
    write_pdf(tmp_path / "a.pdf", ["The harbour was dredged so that the steam-\ners could unload coal.", ""])
    (sentence,) = sentences_of(read_document(tmp_path / "a.pdf"))
    assert sentence.text == "The harbour was dredged so that the steamers could unload coal."


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "no text"),
        ("a.html", b"<p> <img src=a.png>", "no text"),
        ("a.doc", b"\xd0\xcf\x11\xe0 text", "save it as docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0 text", "needs a password"),
        ("a.pages", b"PK\x03\x04", "export it to Word"),
        ("a.bin", bytes(range(256)) * 9, "binary"),
        ("a.pdf", b"%PDF-1.7 cut short", "damaged"),
        ("a.docx", b"plain text", "zip archive"),
        ("a.html", b"<div>" * 1001 + b"text", "nested at most 1,000"),
        ("a.md", b"a\n" * 200_001, "at most 200,000 lines"),
        ("a.txt", b"a" * 5_000_001, "at most 5,000,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name, data, cause, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ParaphraseError, match=f"{name}: .*{cause}"):
        read_document(tmp_path / name)


@pytest.mark.parametrize(
    ("member", "cause"), [("word/document.xml", "unpacks to over"), ("content.xml", "another kind")]
)
def test_an_archive_is_refused_before_it_is_unpacked(member, cause, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(member, bytes(50_000_001))
    with pytest.raises(ParaphraseError, match=cause):
        read_document(tmp_path / "a.docx")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_pdf_that_unpacks_past_the_memory_limit_is_refused(tmp_path, monkeypatch):
    def read(padding):
        page = zlib.compress(b"BT /F1 9 Tf (Hello) Tj ET" + b" " * padding, 1)
        (tmp_path / "a.pdf").write_bytes(
            b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
            b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
            b"3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R>>endobj\n"
            b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream endobj\n"
            b"trailer<</Root 1 0 R>>" % (len(page), page)
        )
        return read_document(tmp_path / "a.pdf").text

    monkeypatch.setattr("paraphrase.io.documents.pdf.reading.MAX_PDF_MEMORY", 200_000_000)
    assert read(1000) == "Hello"
    with pytest.raises(ParaphraseError, match="needs over 200,000,000 bytes"):
        read(150_000_000)


@pytest.mark.filterwarnings("ignore::paraphrase.errors.ParaphraseWarning")
@pytest.mark.parametrize(
    ("name", "writer"),
    [("a.docx", write_docx), ("a.pdf", write_pdf), ("a.html", write_html), ("a.md", write_text)],
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(name, writer, tmp_path):
    writer(tmp_path / name, ["> *One* [sentence](here).", "Второе предложение."])
    whole, rng = (tmp_path / name).read_bytes(), random.Random(0)
    for _ in range(40):
        start = rng.randrange(len(whole))
        (tmp_path / name).write_bytes(
            whole[:start] + rng.randbytes(2) + whole[start + rng.choice([2, 2, 9999]) :]
        )
        with suppress(ParaphraseError):
            document = read_document(tmp_path / name)
            assert all(sentence.end <= len(document.text) for sentence in sentences_of(document))


def test_a_stray_control_character_does_not_make_text_binary(write):
    text = "A sentence that was pasted from somewhere\0 else, long ago. " * 3
    assert read_document(write("a.txt", text)).text == text


def test_a_folder_stands_for_its_visible_files(write, tmp_path):
    for name in ["b.txt", "sub/a.txt", ".git/config", "~$b.docx", "c.pages/Index.zip"]:
        write(name, "text")
    assert document_paths([tmp_path, tmp_path / "b.txt"]) == [
        tmp_path / name for name in ("b.txt", "c.pages", "sub/a.txt")
    ]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("A heading\nMr. Li left. Он жил на ул. Мира.", ["A heading", "Mr. Li left.", "Он жил на ул. Мира."]),
        (
            "This line was wrapped just before\nLondon was named.",
            ["This line was wrapped just before London was named."],
        ),
        ("Things to bring\n- a tent\n- a stove", ["Things to bring", "- a tent", "- a stove"]),
    ],
)
def test_line_ends_part_headings_and_lists_but_not_wrapped_sentences(text, sentences):
    assert [sentence.text for sentence in sentences_of(Document("a", text))] == sentences


@given(st.text('Aaя .!\n\r"(1,', max_size=40), st.sampled_from([1, 20, 300]))
def test_sentences_are_in_order_and_lose_no_letter(piece, times):
    text = piece * times
    spans = list(sentence_spans(text))
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())
    assert all(0 < one.end - one.start <= LONGEST_SENTENCE for one in sentences_of(Document("a", text)))
