"""One essay, as LibreOffice really saves it in each format, against the text that went in."""

import base64
import shutil
import subprocess

import pytest

from paraphrase.io.documents.reading import read_document
from tests.io.documents.makers import ENGLISH, PADDING, RUSSIAN, needs_tesseract, picture_of, png

pytestmark = [pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice"), needs_tesseract]

FILTERS = {
    "docx": "MS Word 2007 XML",
    "odt": "writer8",
    "rtf": "Rich Text Format",
    "pdf": "writer_pdf_Export",
}
WESTERN = "Charlotte Brontë never saw the café — “naïve”, she’d have said — nor its ёлка №5."
INTRODUCTION = "The keeper of the crossing wrote this in his diary:"
QUOTATION = (
    "We carried four hundred sheep and a wedding party before noon, and the rope held, although "
    "the water stood higher than anybody in the village could remember."
)
PICTURED = "The harbour was dredged so that steamers could unload their coal at any state of the tide."
FOOTER = (
    "Эта работа написана для школьного конкурса краеведов и не может быть напечатана без согласия автора."
)
NOTE, BOX = "See the timetable for that winter.", "A frame holds this remark."

ESSAY = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document NAMESPACES office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
 <style:style style:name="Standard" style:family="paragraph"/>
 <style:style style:name="Red" style:family="paragraph">
  <style:text-properties fo:color="#aa0000"/></style:style>
</office:styles>
<office:automatic-styles>
 <style:style style:name="Automatic" style:family="text">
  <style:text-properties style:use-window-font-color="true"/></style:style>
 <style:style style:name="White" style:family="text"><style:text-properties fo:color="#ffffff"/></style:style>
 <style:style style:name="Indented" style:family="paragraph">
  <style:paragraph-properties fo:margin-left="2cm"/></style:style>
 <style:style style:name="NewPage" style:family="paragraph">
  <style:paragraph-properties fo:break-before="page"/></style:style>
 <style:style style:name="Dark" style:family="table-cell">
  <style:table-cell-properties fo:background-color="#203040"/></style:style>
 <style:page-layout style:name="Page"><style:page-layout-properties fo:margin="2cm"/>
  <style:header-style><style:header-footer-properties fo:margin-bottom="5mm"/></style:header-style>
  <style:footer-style><style:header-footer-properties fo:margin-top="5mm"/></style:footer-style>
 </style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">
 <style:header><text:p>Petrova, 9B</text:p></style:header>
 <style:footer><text:p>{FOOTER}</text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>
 <text:table-of-content text:name="Contents"><text:table-of-content-source text:outline-level="1"/>
  <text:index-body><text:p>Ferries 2</text:p><text:p>Bridges 3</text:p></text:index-body>
 </text:table-of-content>
 <text:p>By a pupil.</text:p>
 <text:p text:style-name="NewPage">{ENGLISH}<text:note text:id="a" text:note-class="footnote">
<text:note-citation>1</text:note-citation><text:note-body>
<text:p>{NOTE}</text:p></text:note-body></text:note></text:p>
 <text:p text:style-name="Red"><text:span text:style-name="Automatic">{RUSSIAN}</text:span></text:p>
 <text:p>{WESTERN}<office:annotation><text:p>A teacher asks why.</text:p></office:annotation></text:p>
 <text:p>{INTRODUCTION}</text:p>
 <text:p text:style-name="Indented">{QUOTATION}</text:p>
 <table:table><table:table-column/><table:table-row><table:table-cell table:style-name="Dark">
  <text:p><text:span text:style-name="White">{PADDING}</text:span></text:p>
 </table:table-cell></table:table-row></table:table>
 <text:p><draw:frame text:anchor-type="as-char" svg:width="14cm" svg:height="2cm"><draw:image>
<office:binary-data>PICTURE</office:binary-data></draw:image></draw:frame></text:p>
 <text:p>The end.</text:p>
 <text:p><draw:frame text:anchor-type="as-char" svg:width="8cm" svg:height="1cm"><draw:text-box>
<text:p>{BOX}</text:p></draw:text-box></draw:frame></text:p>
</office:text></office:body></office:document>"""


def profile_with_macro(folder, code):
    """`--convert-to` takes one format, and LibreOffice is slow to start, so a macro saves them all."""
    library = 'xmlns:library="http://openoffice.org/2000/library" xmlns:xlink="http://www.w3.org/1999/xlink"'
    files = {
        "registrymodifications.xcu": '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        '<item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted">'
        "<value>true</value></prop></item></oor:items>",
        "basic/script.xlc": f'<library:libraries {library}><library:library library:name="Standard" '
        'library:link="false"/></library:libraries>',
        "basic/Standard/script.xlb": f'<library:library {library} library:name="Standard">'
        '<library:element library:name="Saving"/></library:library>',
        "basic/Standard/Saving.xba": '<script:module xmlns:script="http://openoffice.org/2000/script" '
        f'script:name="Saving" script:language="StarBasic">Sub Main\n{code}\nEnd Sub</script:module>',
    }
    (folder / "user/basic/Standard").mkdir(parents=True)
    for name, content in files.items():
        (folder / "user" / name).write_text(content)
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libreoffice")
    kinds = {name: name for name in ("office", "text", "style", "table")}
    kinds |= {"draw": "drawing", "fo": "xsl-fo-compatible", "svg": "svg-compatible"}
    namespaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{kind}:1.0"' for name, kind in kinds.items()
    )
    picture = base64.b64encode(png(picture_of(PICTURED, size=24))).decode()
    essay = folder / "essay.fodt"
    essay.write_text(ESSAY.replace("NAMESPACES", " ".join(namespaces)).replace("PICTURE", picture), "utf-8")
    code = [
        'Dim setting(0) As New com.sun.star.beans.PropertyValue : setting(0).Name = "FilterName"',
        f'essay = StarDesktop.loadComponentFromURL("{essay.as_uri()}", "_blank", 0, Array())',
        *(
            f'setting(0).Value = "{name}" : essay.storeToURL("{folder.as_uri()}/essay.{suffix}", setting())'
            for suffix, name in FILTERS.items()
        ),
        "essay.close(True) : StarDesktop.terminate()",
    ]
    profile = profile_with_macro(folder / "profile", "\n".join(code))
    command = [
        "soffice",
        f"-env:UserInstallation={profile.as_uri()}",
        "--headless",
        "macro:///Standard.Saving.Main",
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return folder


@pytest.mark.parametrize("suffix", [*FILTERS, "fodt"])
def test_what_libreoffice_saves_reads_as_it_was_written(suffix, folder):
    document = read_document(folder / f"essay.{suffix}")

    def shown(*spans):
        return " ".join(word for start, end in spans for word in document.text[start:end].split())

    body = [ENGLISH, RUSSIAN, WESTERN, INTRODUCTION, QUOTATION, PADDING, PICTURED, "The end.", BOX]
    notes = [NOTE, FOOTER]
    if suffix == "pdf":  # It holds note marks as text, and marks no contents.
        body[0], notes = f"{ENGLISH}¹", [f"1 {NOTE}", FOOTER]
    else:
        assert shown(*document.contents) == "Ferries 2 Bridges 3"
        assert [document.text[:mark][-len(ENGLISH) :] for mark in document.note_marks] == [ENGLISH]
    assert shown((0, None)) == " ".join(["Ferries 2 Bridges 3 By a pupil.", *body, *notes])
    assert shown((0, document.first_page_end)).endswith("By a pupil.")
    assert (shown(*document.block_quotes), shown(*document.notes)) == (QUOTATION, " ".join(notes))
    assert document.tricks == ()
