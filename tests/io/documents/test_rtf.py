import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.io.documents.reading import read_document
from tests.io.documents.makers import ENGLISH, RUSSIAN, seen, with_letters_inside

HEAD = (
    r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204{\*\panose 02}Arial Cyr;}}"
    r"{\colortbl;\red255\green255\blue255;\red32\green48\blue64;}{\info{\title Title}}{\*\generator Editor;}"
)


@pytest.fixture
def read(saved):
    return lambda body, name="a.rtf": seen(saved(f"{HEAD}{body}}}", name))


@pytest.mark.parametrize(
    "body",
    [
        r"\f1 " + "".join(f"\\'{byte:02x}" for byte in RUSSIAN.encode("cp1251")),
        "".join(f"\\u{ord(char)}?" for char in RUSSIAN),
        r"\uc2 " + "".join(f"\\u{ord(char)}\\'3f\\'3f" for char in RUSSIAN),
    ],
    ids=["code page", "unicode", "two fallback bytes"],
)
def test_russian_is_read_however_it_is_spelled(body, read):
    assert read(body, "renamed.doc") == (RUSSIAN, [])


@pytest.mark.parametrize(("control", "note"), [(r"\v", "Hidden"), (r"\cf1", "White"), (r"\fs2", "Tiny")])
def test_concealed_letters_do_not_break_words(control, note, read):
    assert read(with_letters_inside(ENGLISH, str, lambda letters: f"{{{control} {letters}}}")) == (
        ENGLISH,
        [note],
    )


def test_white_text_in_a_dark_cell_is_no_trick(read):
    row = rf"\trowd\cellx900\clcbpat2\cellx9000\pard\intbl Ferry\cell{{\cf1 {ENGLISH}}}\cell\row"
    assert read(row) == (f"Ferry {ENGLISH}", [])


def test_only_the_body_is_read_and_then_the_notes(read):
    body = (
        "{\\header Head}The fer\r\n{\\deleted X\\par}ry{\\footnote Note.}{\\pict\\bin2 }}} "
        r"{\field{\*\fldinst HYPERLINK a}{\fldrslt \{sank\}}}\~\u-10179?\u-8704?\par"
    )
    assert read(body) == ("The ferry {sank} 😀 Note.", [])


@pytest.mark.parametrize(("body", "cause"), [("{cut short", "ends before"), ("{" * 2000, "nested at most")])
def test_a_bad_file_is_refused(body, cause, read):
    with pytest.raises(ParaphraseError, match=cause):
        read(body)


def escaped(text, encoding):
    """As Word writes it: a byte is escaped only if it must be, even the second of a letter's two."""
    return "".join(
        chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\'{byte:02x}"
        for byte in text.encode(encoding)
    )


@pytest.mark.parametrize(
    ("page", "font", "text", "encoding"),
    [
        (1251, r"\fcharset0", "Zoë went à pied to the fête", "cp1252"),
        (1251, r"\fcharset0", "Да", "cp1251"),
        (1252, r"\fcharset0", RUSSIAN, "cp1251"),
        (1252, r"\fcharset0", "Þú ert ação à", "cp1252"),
        (1251, r"\fcharset128", RUSSIAN, "cp932"),
        (1252, r"\fcharset134", RUSSIAN, "gbk"),
        (1252, r"\cpg866", RUSSIAN, "cp866"),
        (65001, "", RUSSIAN, "utf-8"),
    ],
)
def test_a_font_s_character_set_counts(page, font, text, encoding, saved):
    rtf = rf"{{\rtf1\ansicpg{page}{{\fonttbl{{\f0{font} Face;}}}}\f0 {escaped(text, encoding)}}}"
    assert seen(saved(rtf, "a.rtf")) == (text, [])


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"One {\i\*\cs9\cf0 two} {\*\cs9 three}{\*\unknown no}{\b\*\unknown no}", "One two three"),
        (r"One\page two\column three", "One two three"),
        (r"{\upr{??}{\*\ud{\u1044?\u1072?}}}", "Да"),
        (
            r"So {\mmath{\*\moMath{\mf{\mfPr{\mtype lin}}{\mnum{\mr a}}{\mden{\mr b}}}}{\mmathPict no}}",
            "So a/b",
        ),
        (r"Bo{\shp{\*\shpinst{\sp{\sn fLine}{\sv 0}}{\shptxt Box.}}{\shprslt Box.}}dy.", "Body. Box."),
        (r"{\shp{\*\shpinst{\sp{\sn gtextUNICODE}{\sv Word art}}}}", "Word art"),
        (rf"{{\header {ENGLISH}}}{{\headerf {ENGLISH} Unused.}}Body.", f"Body. {ENGLISH}"),
        (r"{\header Petrova, 9B, the old ferry}Body.\sect " * 4, "Body. Body. Body. Body."),
        (rf"\pard\shading10000\cfpat2\cbpat1\cf1 {ENGLISH}", ENGLISH),
        (rf"\highlight2\chcbpat0\cf1 {ENGLISH}", ENGLISH),
    ],
)
def test_all_that_a_word_processor_shows_is_read(body, text, read):
    assert read(body) == (text, [])


def test_a_quotation_s_style_is_known_by_its_name(saved):
    rtf = rf"{{\rtf1{{\stylesheet{{Normal;}}{{\s2\sbasedon0 Quote;}}}}Said\par\s2 {ENGLISH}\par}}"
    assert read_document(saved(rtf, "a.rtf")).block_quotes == ((6, 6 + len(ENGLISH)),)
