import pytest

from paraphrase.errors import ParaphraseError
from tests.io.documents.makers import ENGLISH, RUSSIAN, odt, seen, with_letters_inside


def text_style(setting):
    return f'<style:style style:name="T" style:family="text"><style:text-properties {setting}/></style:style>'


def span(text):
    return f'<text:span text:style-name="T">{text}</text:span>'


@pytest.mark.parametrize(
    ("setting", "note"),
    [('text:display="none"', "Hidden"), ('fo:color="#ffffff"', "White"), ('fo:font-size="10%"', "Tiny")],
)
def test_concealed_letters_do_not_break_words(setting, note, tmp_path):
    body = f"<text:p>{with_letters_inside(RUSSIAN, str, span)}</text:p>"
    assert seen(odt(tmp_path / "a.odt", body, text_style(setting))) == (RUSSIAN, [note])


def test_white_text_in_a_dark_cell_is_no_trick(tmp_path):
    styles = text_style('fo:color="#ffffff"') + (
        '<style:style style:name="C" style:family="table-cell">'
        '<style:table-cell-properties fo:background-color="#203040"/></style:style>'
    )
    cell = f'<table:table-cell table:style-name="C"><text:p>{span(ENGLISH)}</text:p></table:table-cell>'
    assert seen(odt(tmp_path / "a.odt", cell, styles)) == (ENGLISH, [])


def test_deletions_and_comments_are_left_out_and_notes_come_last(tmp_path):
    body = (
        "<text:tracked-changes><text:p>Cut.</text:p></text:tracked-changes>"
        "<text:h>The<text:s/>ferry<text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>Note.</text:p></text:note-body></text:note> crossed.</text:h>"
        "<text:p>It <office:annotation><text:p>Why?</text:p></office:annotation>"
        "<draw:frame><draw:text-box><text:p>Box.</text:p></draw:text-box></draw:frame>sank.</text:p>"
    )
    assert seen(odt(tmp_path / "a.odt", body)) == ("The ferry crossed. It sank. Box. Note.", [])


def test_a_password_is_named(tmp_path):
    with pytest.raises(ParaphraseError, match="needs a password"):
        seen(odt(tmp_path / "a.odt", "", more={"META-INF/manifest.xml": "<encryption-data/>"}))


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ('style:use-window-font-color="true" draw:opacity="0%"', (f"Mine. {ENGLISH}", [])),
        ('draw:opacity="0%"', (f"Mine. {ENGLISH}", [])),
        ('fo:color="#ffffff" style:text-outline="true"', (f"Mine. {ENGLISH}", [])),
        ('fo:color="#000000" draw:opacity="0%"', ("Mine.", ["Hidden"])),
    ],
)
def test_the_automatic_colour_is_seen_and_only_a_real_one_can_be_transparent(setting, expected, tmp_path):
    body = f"<text:p>Mine. {span(ENGLISH)}</text:p>"
    assert seen(odt(tmp_path / "a.odt", body, text_style(setting))) == expected


def test_formulas_charts_shapes_and_forms_are_read(tmp_path):
    objects = {
        "Formula/content.xml": '<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>x</mi><mo>=</mo><mn>2</mn>'
        "<annotation>x = 2</annotation></math>",
        "Chart/content.xml": '<chart xmlns="urn:c"><p>Crossings</p>'
        '<cell value-type="float"><p>7</p></cell></chart>',
    }
    formula, chart = (
        f'<draw:frame><draw:object xlink:href="./{name}"/></draw:frame>' for name in ("Formula", "Chart")
    )
    body = (
        '<office:forms><form:form><form:textarea form:current-value="Typed."/></form:form></office:forms>'
        f"<text:p>So {formula} ho{chart}l<draw:polygon><text:p>Label.</text:p></draw:polygon>ds.</text:p>"
    )
    assert seen(odt(tmp_path / "a.odt", body, more=objects)) == ("Typed. So x=2 holds. Crossings Label.", [])
