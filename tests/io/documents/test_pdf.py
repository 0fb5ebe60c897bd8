import random
from itertools import zip_longest
from textwrap import wrap

import pytest
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from paraphrase.errors import ParaphraseError, ParaphraseWarning, collected_warnings
from paraphrase.io.documents.pdf.layout import reading_order, text_of
from paraphrase.io.documents.pdf.page import Fragment
from paraphrase.io.documents.reading import read_document
from tests.io.documents.makers import (
    ENGLISH,
    PADDING,
    RUSSIAN,
    line,
    needs_tesseract,
    pdf,
    picture_of,
    seen,
    with_letters_inside,
)

FULL_PAGE = "q 612 0 0 792 0 0 cm /Picture Do Q "
LONG = f"{ENGLISH} {PADDING}"
CONCEALMENTS = [("1 g", "White"), ("/F 1 Tf", "Tiny"), ("3 Tr", "Hidden"), ("/Clear gs", "Hidden")]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "essay.pdf"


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


def partly_garbled(path, first_code):
    """Only the capitals are told wrongly, so the first paragraph is sound."""
    wrong = {chr(65 + at): chr(first_code + at * 7 % 26) for at in range(26)}
    sound, pasted = wrap(f"{LONG.lower()} " * 9, 70), wrap(f"{PADDING} {ENGLISH} {PADDING}".upper(), 55)
    page = "".join(line(text, y=700 - 16 * at) for at, text in enumerate(sound + pasted))
    return pdf(path, page, told_as=wrong)


@needs_tesseract
def test_one_garbled_paragraph_on_a_sound_page_is_read_by_ocr(path):
    assert f"{PADDING} {ENGLISH}".upper() in seen(partly_garbled(path, ord("a")))[0]


@pytest.mark.parametrize("first_code", [ord("a"), 0x25A, 0x318, 0xE000], ids=hex)
def test_such_a_paragraph_is_named_if_it_cannot_be_read(first_code, path, without_tesseract):
    with pytest.warns(ParaphraseWarning, match="1 of 1 pages have garbled text"):
        assert LONG.lower() in seen(partly_garbled(path, first_code))[0]


def test_a_password_is_named(path):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
    with pytest.raises(ParaphraseError, match=r"essay\.pdf: needs a password"):
        seen(pdf(path, line(ENGLISH), trailer=lock))


FIELD = "/Subtype/Widget/FT/Tx/Ff 4096/T(answer)/DA(/F 12 Tf 0 g)"


def test_an_answer_written_with_a_stylus_is_named_and_a_few_ticks_are_not(path):
    def inked(strokes):
        ink = f"/Annots[<</Subtype/Ink/Rect[50 500 550 600]/InkList[{'[60 510 65 530]' * strokes}]>>]"
        return pdf(path, line(ENGLISH), page_settings=ink)

    with collected_warnings() as warnings:
        assert seen(inked(5)) == (ENGLISH, [])
    assert not warnings
    with pytest.warns(ParaphraseWarning, match="1 of 1 pages were written on by hand"):
        assert seen(inked(90)) == (ENGLISH, [])


def unicode_string(text):
    return f"<FEFF{text.encode('utf-16-be').hex()}>"


@pytest.mark.parametrize(
    ("annotation", "drawn", "expected"),
    [
        (f"{FIELD}/V({ENGLISH})", line(ENGLISH, 2, 80), (ENGLISH, [])),
        (f"{FIELD}/V({LONG})", line(ENGLISH, 2, 80), (LONG, [])),
        (f"{FIELD}/V{unicode_string(RUSSIAN)}", "", (RUSSIAN, [])),
        (f"/Subtype/FreeText/Contents{unicode_string(RUSSIAN)}", "", (RUSSIAN, [])),
        ("/Subtype/FreeText", line(ENGLISH, 2, 80), (ENGLISH, [])),
        (f"/Subtype/FreeText/Contents({ENGLISH})", line(ENGLISH, 2, 80, "1 g"), ("", ["White"])),
        (f"{FIELD}/F 2/V({ENGLISH})", line(ENGLISH, 2, 80), ("", [])),
        (f"/Subtype/Text/Contents({ENGLISH})", "", ("", [])),
    ],
    ids=["field", "overflow", "undrawn field", "undrawn box", "drawn only", "white", "hidden", "comment"],
)
def test_typing_on_a_page_is_read_in_its_place(annotation, drawn, expected, path):
    annotations = f"/Annots[<</Rect[50 580 550 680]{annotation}{'/AP<</N 6 0 R>>' * bool(drawn)}>>]"
    made = pdf(
        path,
        line("Before.") + line("After.", y=550),
        page_settings=annotations,
        drawn=drawn,
        catalog="/AcroForm<</Fields[]>>",
    )
    assert seen(made) == (" ".join(f"Before. {expected[0]} After.".split()), expected[1])


@pytest.mark.parametrize("seed", range(40))
def test_columns_with_hanging_numbers_do_not_interleave(seed):
    rng, columns = random.Random(seed), []
    for left in (50, 320):
        hang, number, column = rng.choice([0, 18, 24, 30]), rng.choice([1, 8, 21]), []
        for row in range(rng.randint(6, 30)):
            if hang and (row == 0 or rng.random() < 0.2):
                mark = rng.choice([f"{number}.", f"[{number}]", "•"])
                column.append((mark, left, left + 4 * len(mark), row))
                number += 1
            column.append(
                (f"line {row} of the column at {left}", left + hang, left + rng.randint(215, 250), row)
            )
        columns += column
    drawn = columns if seed % 2 else sorted(columns, key=lambda piece: piece[3])
    fragments = [
        Fragment([(text, "")], left, right, 700 - 13 * row, 10, 0, order)
        for order, (text, left, right, row) in enumerate(drawn)
    ]
    (rows,), _ = reading_order([fragments])
    assert " ".join(map(text_of, rows)) == " ".join(piece[0] for piece in columns)


def test_a_page_of_latin_is_not_garbled(path, without_tesseract):
    latin = (
        "Quercus robur, Betula pendula, Alnus glutinosa, Fraxinus excelsior, Tilia cordata, Sorbus aucuparia"
    )
    assert seen(pdf(path, "".join(lines(latin)))) == (latin, [])


def test_tiny_labels_in_a_figure_and_clipped_lines_are_no_trick(path):
    clipped = f"q 50 500 500 20 re W n {line(PADDING, y=450)} Q 0 0 5 5 re f"
    page = "".join(lines(LONG)) + "q 0.2 0 0 0.2 50 600 cm /Figure Do Q " + clipped
    assert seen(pdf(path, page, drawn=line(PADDING, 2, 80))) == (LONG, [])


def test_first_line_indents_are_no_block_quotation(path):
    parts = [
        (50, "She spoke at last."),
        (80, "Who is there?"),
        (80, "Nobody."),
        (80, ENGLISH[:40]),
        (50, ENGLISH[40:]),
    ]
    page = "".join(line(text, x, 700 - 15 * at) for at, (x, text) in enumerate(parts))
    assert read_document(pdf(path, page)).block_quotes == ()


OWN = f"{PADDING} " * 7
WITH_PICTURE = "".join(lines(OWN)) + "q 400 0 0 70 50 480 cm /Picture Do Q " + line("The end.", y=450)


@needs_tesseract
@pytest.mark.parametrize(("turning", "ink"), [("", 20), ("0 1 -1 0 750 0 cm ", 235)])
def test_a_picture_of_text_beside_a_page_s_own_is_read_in_its_place(turning, ink, path):
    made = pdf(path, turning + WITH_PICTURE, picture=picture_of(RUSSIAN, 30, ink, 255 - ink))
    assert seen(made) == (f"{OWN}{RUSSIAN} The end.", [])


def test_such_a_picture_is_named_if_it_cannot_be_read(path, without_tesseract):
    with pytest.warns(ParaphraseWarning, match="1 of 1 pages have a picture of text; install Tesseract"):
        assert seen(pdf(path, WITH_PICTURE, picture=picture_of(RUSSIAN, 30)))[0] == f"{OWN}The end."


@needs_tesseract
def test_a_text_layer_that_differs_from_its_scan_is_not_believed(path):
    page = FULL_PAGE + "".join(lines(PADDING, settings="3 Tr"))
    assert seen(pdf(path, page, picture=scan_of(ENGLISH)))[0] == ENGLISH
