from itertools import zip_longest
from textwrap import wrap

import pytest
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.io.documents.pictures.ocr import has_tesseract
from tests.io.documents.makers import ENGLISH, PADDING, RUSSIAN, line, pdf, seen, with_letters_inside

needs_tesseract = pytest.mark.skipif(not has_tesseract(), reason="needs Tesseract with Russian and English")
FULL_PAGE = "q 612 0 0 792 0 0 cm /Picture Do Q "
LONG = f"{ENGLISH} {PADDING}"
CONCEALMENTS = [("1 g", "White"), ("/F 1 Tf", "Tiny"), ("3 Tr", "Hidden"), ("/Clear gs", "Hidden")]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "essay.pdf"


@pytest.fixture
def without_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")


def lines(text, x=50, y=700, width=60, settings=""):
    return [line(part, x, y - 15 * number, settings) for number, part in enumerate(wrap(text, width))]


def scan_of(text):
    """A picture of what `lines` would draw."""
    picture, font = Image.new("L", (612 * 3, 792 * 3), 245), ImageFont.truetype(findfont("DejaVu Sans"), 34)
    for number, part in enumerate(wrap(text, 60)):
        ImageDraw.Draw(picture).text((150, 3 * (92 + 15 * number)), part, 30, font, "ls")
    return picture


@pytest.mark.parametrize(("settings", "note"), CONCEALMENTS[:3])
def test_concealed_letters_do_not_break_words(settings, note, path):
    shown, concealed = "0 g 0 Tr /F 9 Tf ({}) Tj ".format, f"{settings} ({{}}) Tj ".format
    assert seen(pdf(path, f"BT 20 700 Td {with_letters_inside(ENGLISH, shown, concealed)} ET")) == (
        ENGLISH,
        [note],
    )


def test_white_letters_in_place_of_spaces_are_spaces_even_if_a_word_is_wrapped(path):
    rows = [
        "1 g (i) Tj ".join(f"0 g ({word}) Tj " for word in part.split()) for part in ENGLISH.split("w")[:2]
    ]
    page = f"BT /F 12 Tf 50 700 Td {rows[0]} (w) Tj 0 -15 Td {rows[1]} (w) Tj ET"
    assert seen(pdf(path, page)) == (ENGLISH.partition(" bridge")[0], ["White"])


@pytest.mark.parametrize(
    ("padding", "note"),
    [
        *[(line(PADDING, y=600, settings=settings), note) for settings, note in CONCEALMENTS],
        (line(PADDING, y=-50), "Hidden"),
        (line(PADDING, y=600) + "1 g 40 590 500 30 re f", "Hidden"),
        ("0 g 40 590 500 30 re f " + line(PADDING, y=600), "White"),
    ],
)
def test_concealed_text_does_not_pad(padding, note, path):
    assert seen(pdf(path, line(ENGLISH) + padding)) == (ENGLISH, [note])


@pytest.mark.parametrize("ground", ["0 0 0.4 rg 40 690 500 30 re f ", FULL_PAGE])
@pytest.mark.parametrize("page_settings", ["", "/Rotate 90/CropBox[30 300 600 780]"])
def test_white_text_on_a_dark_ground_is_no_trick(ground, page_settings, path):
    assert seen(pdf(path, ground + line(ENGLISH, settings="1 g"), page_settings=page_settings)) == (
        ENGLISH,
        [],
    )


@pytest.mark.parametrize("is_on_top", [True, False])
def test_the_text_layer_of_a_scan_is_read_and_is_no_trick(is_on_top, path, without_tesseract):
    page = (
        FULL_PAGE + "".join(lines(LONG, settings="3 Tr")) if is_on_top else "".join(lines(LONG)) + FULL_PAGE
    )
    assert seen(pdf(path, page, picture=scan_of(LONG))) == (LONG, [])


@pytest.mark.parametrize("drop", [0, 6])
def test_columns_drawn_row_by_row_are_read_one_after_another(drop, path):
    texts = [ENGLISH, PADDING, "A third column tells of nothing much at all, and ends here."]
    columns = [lines(text, 50 + 180 * at, 700 - drop * (at % 2), 24) for at, text in enumerate(texts)]
    title = "A title that is wide enough to run across all three of the columns on this page"
    page = "".join(part for row in zip_longest(*columns, fillvalue="") for part in row)
    assert seen(pdf(path, line(LONG[:70], y=620) + page + line(title, y=730)))[0] == " ".join(
        [title, *texts, LONG[:70].strip()]
    )


def test_a_short_line_under_columns_does_not_interrupt_them(path):
    rows = lines(LONG, width=20)
    right = lines(" ".join(wrap(LONG, 20)[4:]), x=200, width=20)
    assert seen(pdf(path, "".join(rows[:4] + right) + line("End.", y=600)))[0] == f"{LONG} End."


def test_a_list_s_numbers_are_no_column(path):
    page = "".join(line(f"{at}.", y=700 - 15 * at) + line(ENGLISH, 90, 700 - 15 * at) for at in range(1, 6))
    assert seen(pdf(path, page))[0] == " ".join(f"{at}. {ENGLISH}" for at in range(1, 6))


def test_a_table_of_terms_is_read_by_rows(path):
    page = "".join(
        line(f"Ferry line {at}", y=700 - 15 * at) + line(ENGLISH, 150, 700 - 15 * at) for at in range(5)
    )
    assert seen(pdf(path, page))[0] == " ".join(f"Ferry line {at} {ENGLISH}" for at in range(5))


def test_a_table_of_contents_is_not_garbled(path, without_tesseract):
    assert seen(pdf(path, line(f"Ferries{' .' * 60} 3")))[0].startswith("Ferries . .")


def test_a_word_is_joined_across_running_heads_page_numbers_and_footnotes(path):
    def page(number, text, foot=""):
        return line("Ferries of the north", y=760) + "".join(lines(text)) + foot + line(number, 300, 40)

    note = line("1 See the timetable.", y=80, settings="/F 9 Tf")
    pages = page("- 1 -", f"{LONG} The pas-", note), page("- 2 -", f"sengers walked. {LONG}")
    assert seen(pdf(path, *pages))[0] == f"{LONG} The passengers walked. {LONG} 1 See the timetable."


def test_a_compound_keeps_its_hyphen_at_a_line_s_end(path):
    parts = [
        "A well-",
        "known and long-",
        "term plan, in-",
        "to which Anglo-",
        "Saxon engi-",
        "neers put 20-",
        "30 years.",
    ]
    page = "".join(line(part, y=700 - 15 * number) for number, part in enumerate(parts))
    expected = "A well-known and long-term plan, into which Anglo-Saxon engineers put 20-30 years."
    assert seen(pdf(path, page))[0] == expected


def test_narrow_gaps_are_spaces_where_a_page_has_no_others(path):
    words = " -110 ".join(f"({word})" for word in ENGLISH.split())
    assert seen(pdf(path, f"BT /F 12 Tf 50 700 Td [{words}] TJ ET"))[0] == ENGLISH


def test_a_page_written_sideways_is_read(path):
    assert seen(pdf(path, "0 1 -1 0 792 0 cm " + "".join(lines(LONG))))[0] == LONG


def test_cyrillic_in_a_latin_font_is_recovered(path):
    assert seen(pdf(path, line(RUSSIAN.encode("cp1251").decode("latin-1"))))[0] == RUSSIAN


def test_another_language_is_not_garbled(path):
    german = (
        "Die alte Fähre überquerte zweimal täglich den Fluss, bis endlich eine neue Brücke eröffnet wurde."
    )
    assert seen(pdf(path, "".join(lines(german))))[0] == german


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("".join(lines(LONG.replace(" ", ""))), "garbled text"),
        ("".join(lines(LONG.translate({code: code + 1 for code in range(97, 122)}))), "garbled text"),
        ("".join(lines(LONG.translate({code: 14 + code % 16 for code in range(65, 123)}))), "garbled text"),
        (FULL_PAGE + line("7", 300, 40), "a picture"),
        (FULL_PAGE + line("Scanned with a telephone", 300, 40), "a picture"),
    ],
    ids=["no spaces", "other letters", "glyph numbers", "page number", "stamp"],
)
def test_a_pdf_that_cannot_be_read_is_named_as_unread(page, cause, path, without_tesseract):
    with pytest.raises(ParaphraseError, match=f"not read: 1 of 1 pages have {cause}.*install Tesseract"):
        seen(pdf(path, page, picture=scan_of(LONG)))


def test_one_unread_page_among_others_gets_a_warning_and_a_blank_one_does_not(path, without_tesseract):
    with pytest.warns(ParaphraseWarning, match="1 of 3 pages have a picture"):
        text, _ = seen(pdf(path, "".join(lines(f"{LONG} {LONG}")), FULL_PAGE, "", picture=scan_of(LONG)))
    assert text == f"{LONG} {LONG}"


@needs_tesseract
def test_a_scan_is_read_in_both_languages(path):
    text = f"{RUSSIAN} {ENGLISH}"
    assert seen(pdf(path, FULL_PAGE + line("7", 300, 40), picture=scan_of(text))) == (text, [])


@needs_tesseract
def test_a_font_that_tells_the_wrong_letters_is_read_by_ocr(path):
    wrong = {letter: chr(ord(letter) + 1) for letter in "abcdefghijklmnopqrstuvwxy"}
    assert seen(pdf(path, "".join(lines(LONG)), told_as=wrong))[0] == LONG


def test_a_password_is_named(path):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
    with pytest.raises(ParaphraseError, match=r"essay\.pdf: needs a password"):
        seen(pdf(path, line(ENGLISH), trailer=lock))
