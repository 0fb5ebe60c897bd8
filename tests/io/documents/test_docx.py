import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.io.documents.reading import read_document
from tests.io.documents.makers import (
    ENGLISH,
    PADDING,
    RUSSIAN,
    STRICT,
    TRANSITIONAL,
    docx,
    run,
    seen,
    with_letters_inside,
)

WHITE = '<w:color w:val="FFFFFF"/>'
STYLES = (
    '<w:style w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Ghost"><w:basedOn w:val="Base"/></w:style>'
    '<w:style w:styleId="Banner"><w:pPr><w:shd w:val="clear" w:fill="203040"/></w:pPr></w:style>'
    '<w:style w:styleId="Grid"><w:tcPr><w:shd w:fill="203040"/></w:tcPr></w:style>'
)
CONCEALMENTS = [
    ("<w:vanish/>", "Hidden"),
    ('<w:rStyle w:val="Ghost"/>', "Hidden"),
    (WHITE, "White"),
    ('<w:color w:val="FDFDFA"/><w:shd w:val="clear" w:fill="auto"/>', "White"),
    ('<w:color w:val="000000"/><w:highlight w:val="black"/>', "White"),
    ('<w:sz w:val="2"/>', "Tiny"),
    ('<w:w w:val="1"/>', "Tiny"),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "essay.docx"


@pytest.mark.parametrize("text", [ENGLISH, RUSSIAN])
@pytest.mark.parametrize(("properties", "note"), CONCEALMENTS)
def test_concealed_letters_do_not_break_words(text, properties, note, path):
    body = with_letters_inside(text, run, lambda letters: run(letters, properties))
    assert seen(docx(path, f"<w:p>{body}</w:p>", STYLES)) == (text, [note])


@pytest.mark.parametrize(("properties", "note"), CONCEALMENTS)
def test_a_concealed_paragraph_does_not_pad_the_text(properties, note, path):
    body = f"<w:p>{run(ENGLISH)}</w:p><w:p>{run(PADDING, properties)}</w:p>"
    assert seen(docx(path, body, STYLES)) == (ENGLISH, [note])


@pytest.mark.parametrize("text", [ENGLISH, RUSSIAN])
def test_white_letters_in_place_of_spaces_are_spaces(text, path):
    assert seen(docx(path, f"<w:p>{run('o', WHITE).join(map(run, text.split()))}</w:p>")) == (text, ["White"])


@pytest.mark.parametrize(
    "body",
    [
        '<w:tbl><w:tr><w:tc><w:tcPr><w:shd w:fill="203040"/></w:tcPr><w:p>{}</w:p></w:tc></w:tr></w:tbl>',
        '<w:tbl><w:tblPr><w:tblStyle w:val="Grid"/></w:tblPr><w:tr><w:tc><w:p>{}</w:p></w:tc></w:tr></w:tbl>',
        '<w:p><w:pPr><w:pStyle w:val="Banner"/></w:pPr>{}</w:p>',
        "<w:p><w:r><w:pict><w:txbxContent><w:p>{}</w:p></w:txbxContent></w:pict></w:r></w:p>",
        '<w:p><w:r><w:drawing><anchor xmlns="urn:d" behindDoc="1"/></w:drawing></w:r></w:p><w:p>{}</w:p>',
    ],
)
def test_white_text_on_a_dark_ground_is_no_trick(body, path):
    assert seen(docx(path, body.format(run(ENGLISH, WHITE)), STYLES)) == (ENGLISH, [])


def test_what_word_itself_hides_gets_no_note(path):
    form = f"<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{run('Top of Form', '<w:vanish/>')}</w:p>"
    shown = run(ENGLISH, '<w:rStyle w:val="Ghost"/><w:vanish w:val="0"/><w:webHidden/>')
    assert seen(docx(path, f"{form * 4}<w:p>{shown}</w:p>", STYLES)) == (ENGLISH, [])


def test_a_document_with_nothing_to_see_is_named(path):
    with pytest.raises(ParaphraseError, match="no text that can be seen"):
        seen(docx(path, f"<w:p>{run(ENGLISH, WHITE)}</w:p>"))


def test_deleted_paragraph_marks_hyphens_and_rows_count_as_accepted(path):
    body = (
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('The fer')}</w:p>"
        f"<w:p>{run('ry cro')}<w:del><w:r><w:noBreakHyphen/><w:br/></w:r></w:del>{run('ssed')}</w:p>"
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{run('cut')}</w:p></w:tc></w:tr></w:tbl>"
    )
    assert seen(docx(path, body)) == ("The ferry crossed", [])


@pytest.mark.parametrize("namespaces", [TRANSITIONAL, STRICT])
def test_text_boxes_follow_their_paragraph_and_notes_the_body(namespaces, path):
    box = f"<w:r><w:txbxContent><w:p>{run('Box.')}</w:p></w:txbxContent></w:r>"
    body = f"<w:p>{run('The fer')}{box}{run('ry.')}</w:p><w:p>{run('End.')}</w:p>"
    notes = f"<w:footnote><w:p>{run('Note.')}</w:p></w:footnote>"
    assert seen(docx(path, body, notes=notes, namespaces=namespaces)) == ("The ferry. Box. End. Note.", [])


@pytest.mark.parametrize("suffix", ["html", "mht", "txt", "rtf", "docx"])
def test_an_embedded_chunk_is_read_in_its_place(suffix, path, tmp_path):
    chunk = {
        "html": f"<html><p>{ENGLISH}</html>",
        "mht": 'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n'
        "--b\nContent-Type: text/html\n"
        f"Content-Transfer-Encoding: quoted-printable\n\n<p>{ENGLISH.replace(' ', '=20')}\n--b--",
        "txt": ENGLISH,
        "rtf": rf"{{\rtf1 {ENGLISH}}}",
        "docx": docx(tmp_path / "inner.docx", f"<w:p>{run(ENGLISH)}</w:p>").read_bytes(),
    }[suffix]
    body = f'<w:p>{run("Before.")}</w:p><w:altChunk r:id="aFChunk"/><w:p>{run("After.")}</w:p>'
    assert seen(docx(path, body, chunk=(f"chunk.{suffix}", chunk))) == (f"Before. {ENGLISH} After.", [])


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text)}</w:p>"


def drawn(text):
    return f"<a:p><a:r><a:t>{text[:3]}</a:t></a:r><a:r><a:t>{text[3:]}</a:t></a:r></a:p>"


CATEGORY = "<a:strCache><a:v>Spring</a:v></a:strCache><a:numCache><a:v>7</a:v></a:numCache>"


@pytest.mark.parametrize(
    ("drawing", "part", "text"),
    [
        ('<a:relIds r:dm="part"/>', drawn(ENGLISH) + drawn(RUSSIAN), f"{ENGLISH} {RUSSIAN}"),
        ('<a:chart r:id="part"/>', drawn("Ferries") + 2 * CATEGORY, "Ferries Spring"),
        (f"<a:txBody>{drawn(ENGLISH)}</a:txBody>", "", ENGLISH),
        (f'<v:textpath string="{RUSSIAN}"/>', "", RUSSIAN),
    ],
    ids=["SmartArt", "chart", "shape", "WordArt"],
)
def test_a_drawing_s_text_follows_its_paragraph(drawing, part, text, path):
    body = f"<w:p>{run('Be')}<w:r><w:drawing>{drawing}</w:drawing></w:r>{run('fore.')}</w:p>"
    body += paragraph("After.")
    assert seen(docx(path, body, linked={"part": part})) == (f"Before. {text} After.", [])


def test_an_equation_is_read_on_one_line(path):
    x, two, hidden = (
        f"<m:r><m:rPr/>{inner}</m:r>"
        for inner in ("<m:t>x</m:t>", "<m:t>2</m:t>", "<w:rPr><w:vanish/></w:rPr><m:t>q</m:t>")
    )
    square = f"<m:sSup><m:e><m:d><m:e>{x}{hidden}</m:e></m:d></m:e><m:sup>{two}</m:sup></m:sSup>"
    equation = f"<m:oMath><m:f><m:num>{square}</m:num><m:den>{two}</m:den></m:f></m:oMath>"
    assert seen(docx(path, f"<w:p>{run('So ')}{equation}{run('.')}</w:p>")) == ("So (x)^2/2.", [])


@pytest.mark.parametrize(
    ("namespace", "choice", "text"),
    [
        ("http://schemas.microsoft.com/office/word/2010/wordprocessingShape", run("Choice"), "Choice"),
        ("http://schemas.microsoft.com/office/word/2010/wordml", "", "Fallback"),
        ("urn:unheard-of", run("Choice"), "Fallback"),
    ],
)
def test_of_alternatives_only_the_one_that_word_shows_is_read(namespace, choice, text, path):
    options = f'<mc:Choice xmlns:x="{namespace}" Requires="x">{choice}</mc:Choice>'
    options += f"<mc:Fallback>{run('Fallback')}</mc:Fallback>"
    assert seen(docx(path, f"<w:p><mc:AlternateContent>{options}</mc:AlternateContent></w:p>")) == (text, [])


def test_content_controls_symbols_and_raised_numbers_are_read(path):
    control = f"<w:sdt><w:sdtPr>{run('Type')}</w:sdtPr><w:sdtContent>{run('Caf')}</w:sdtContent></w:sdt>"
    raised = '<w:vertAlign w:val="superscript"/>'
    body = f'<w:p>{control}<w:r><w:sym w:font="Arial" w:char="00E9"/></w:r>'
    body += run(" 1") + run("st", raised) + run(".") + run("12", raised) + "</w:p>"
    assert seen(docx(path, body)) == ("Café 1st.¹²", [])


@pytest.mark.parametrize(
    ("kind", "text", "is_read"),
    [("default", ENGLISH, True), ("default", "Petrova, 9B", False), ("first", ENGLISH, False)],
)
def test_a_header_is_read_once_if_it_is_shown_and_is_more_than_a_running_head(kind, text, is_read, path):
    sections = "".join(
        f'<w:sectPr><w:headerReference w:type="{kind}" r:id="{name}"/></w:sectPr>' for name in "ab"
    )
    made = docx(path, paragraph("Body.") + sections, linked=dict.fromkeys("ab", paragraph(text)))
    assert seen(made) == ("Body." + f" {text}" * is_read, [])


@pytest.mark.parametrize(
    "body",
    [
        f"<w:p>{run(ENGLISH, WHITE + '<w:emboss/>')}</w:p>",
        f'<w:p><w:r><v:rect style="z-index:-1"/></w:r>{run(ENGLISH, WHITE)}</w:p>',
        f'<w:p>{run(ENGLISH, WHITE)}</w:p><w:sectPr><w:headerReference r:id="cover"/></w:sectPr>',
        '<w:p><w:pPr><w:pStyle w:val="Banner"/><w:shd w:val="clear" w:fill="auto"/></w:pPr>'
        + run(ENGLISH, '<w:color w:val="203040"/>')
        + "</w:p>",
    ],
    ids=["relief", "old shape behind", "page picture in the header", "shading taken off"],
)
def test_honest_design_is_no_trick(body, path):
    cover = '<w:p><v:shape style="width:595pt;height:842pt;z-index:-1"/></w:p>'
    assert seen(docx(path, body, STYLES, linked={"cover": cover})) == (ENGLISH, [])


INDENT = '<w:ind w:left="720"/>'


@pytest.mark.parametrize(
    ("body", "quotes"),
    [
        (paragraph("She wrote:") + paragraph(ENGLISH, INDENT) + paragraph(PADDING), [ENGLISH]),
        (paragraph("A title") + paragraph(ENGLISH, INDENT), []),
        (paragraph("She wrote:", INDENT) + paragraph(ENGLISH, INDENT), []),
        (paragraph("She wrote:") + paragraph(ENGLISH, INDENT) * 5, []),
        (paragraph("A list:") + paragraph(ENGLISH, INDENT + "<w:numPr/>"), []),
        (paragraph("Sources:") + paragraph(ENGLISH, '<w:ind w:left="720" w:hanging="720"/>'), []),
    ],
)
def test_an_indent_is_a_quotation_only_under_a_sentence_that_introduces_it(body, quotes, path):
    document = read_document(docx(path, body))
    assert [document.text[start:end] for start, end in document.block_quotes] == quotes


def test_prose_is_no_table_of_contents_whatever_it_is_called(path):
    body = paragraph("Ferries 2", '<w:pStyle w:val="T"/>') + paragraph(ENGLISH, '<w:pStyle w:val="T"/>')
    style = '<w:style w:styleId="T"><w:name w:val="toc 1"/></w:style>'
    assert read_document(docx(path, body, style)).contents == ((0, 9),)


def test_a_citation_field_is_a_note_mark_and_a_hair_space_stays(path):
    citation = f'<w:fldSimple w:instr="CITATION Li20">{run("(Li)")}</w:fldSimple>'
    document = read_document(
        docx(path, "<w:p>" + run("Fer\u200aries  ") + citation + run(" sank.") + "</w:p>")
    )
    assert (document.text, document.note_marks) == ("Fer\u200aries (Li) sank.", (13,))
