"""What `scan` reads: sentences as a reader sees them, tricks, quotations and front matter."""

import re
import unicodedata

import pytest

from paraphrase.io.documents.document import Document
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.search.reuse.reading.references import reference_characters
from paraphrase.search.reuse.reading.sentences import sentences_of
from paraphrase.search.reuse.reading.visible_text import unicode_tricks
from tests.search.essays import APPLES, HARBOUR

ENGLISH = ["Otters crack open clams on flat stones.", "Pups copy their mothers for a whole season."]
RUSSIAN = ["Выдры разбивают ракушки о плоский камень.", "Щенки всё лето подражают своей матери."]


def texts(text):
    return [sentence.text for sentence in sentences_of(Document("a", text))]


def swapped(pairs):
    return lambda text: text.translate(str.maketrans(*pairs.split()))


def after_vowels(mark):
    return lambda text: "".join(letter + mark * (letter in "aeoаеи") for letter in text)


def inside_words(gap):
    return lambda text: re.sub(r"(?<=\b\w\w)(?=\w\w\w)", gap, text)


@pytest.mark.parametrize(
    ("sentences", "disguise", "note"),
    [
        *[(ENGLISH, mark.join, "invisible") for mark in "\u2062\u034f\u180e\ufe0f\U000e0041\u200d"],
        (RUSSIAN, "\u2064".join, "invisible"),
        (ENGLISH, lambda text: text.replace(" ", " \u200b"), "invisible"),
        (ENGLISH, after_vowels("\u00ad"), "soft hyphens"),
        *[(ENGLISH, lambda text, gap=gap: text.replace(" ", gap), "spaces") for gap in "\u2005\u3164\u2800"],
        *[(ENGLISH, lambda text, gap=gap: text.replace(" ", gap), "spaces") for gap in "\u200a\u202f"],
        *[(text, inside_words(gap), "spaces") for text in (ENGLISH, RUSSIAN) for gap in "\u200a\u2009"],
        (RUSSIAN, after_vowels("\u0301"), "stress marks"),
        (RUSSIAN, lambda text: unicodedata.normalize("NFC", after_vowels("\u0300")(text)), "stress marks"),
        (RUSSIAN, swapped("ао áó"), "stress marks"),
        (ENGLISH, after_vowels("\u0335"), "marks added"),
        (RUSSIAN, swapped("аеорск aeopck"), "look-alikes"),
        (RUSSIAN, swapped("опк οπκ"), "look-alikes"),
        (ENGLISH, swapped("aeopcis аеорсіѕ"), "look-alikes"),
        (ENGLISH, swapped("aonh ɑօոһ"), "look-alikes"),
        (
            ENGLISH,
            lambda text: text.replace("to", "t0").replace("co", "c0").replace("mo", "m0"),
            "look-alikes",
        ),
        (
            ENGLISH,
            lambda text: "".join(chr(ord(c) + 0xFEE0) if c.isalpha() else c for c in text),
            "full-width",
        ),
    ],
)
def test_a_disguised_text_reads_as_the_plain_one_and_is_noted(sentences, disguise, note):
    text = disguise(" ".join(sentences))
    assert texts(text) == sentences
    assert [texts(text[one.start : one.end]) for one in sentences_of(Document("a", text))] == [
        [sentence] for sentence in sentences
    ]
    assert any(note in trick for trick in unicode_tricks(text))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffA naïve café owner in São Paulo sent a résumé to Zoë, José and Łukasz.",
        unicodedata.normalize("NFD", "Мой ёжик, твой ёжик и третий ёжик пьют чай в café у José и Zoë."),
        "Москва\u0301 стоит на реке. В\u00a01990\u00a0г. в\u00a0ней жило 9\u202f000\u202f000 человек.",
        "IT-компания выпустила iPhone, Wi-Fi роутер и MP3-плеер для PR-отдела.",
        "The angle αβγ is 2π, and Δx of H2O is 5 μm; λmax and Δt and ΔHf are known.",
        "We laughed 👨\u200d👩\u200d👧 and ❤\ufe0f cried 👩\u200d🚀 and ❤\ufe0f left ❤\ufe0f early.",
        "Він читає свої книжки біля річки, і їсть білі вишні під вікном.",
        "می\u200cخواهم کتاب\u200cها را می\u200cخوانم",
    ],
)
def test_ordinary_text_is_not_accused_of_tricks(text):
    assert unicode_tricks(text) == ()


@pytest.mark.parametrize(
    "parts",
    [
        ["Медиана проходит через вершину К.", "Площадь треугольника при этом не меняется."],
        ["Обозначим эту величину через Р.", "Рыбаки вернулись только к утру."],
        ["Доклад сделал Сидоров П. Н.", "Затем начались прения."],
        ["Об этом писали А. С. Пушкин, поэт А. Блок и М. Горький."],
        ["Роман написал Л. Толстой, а повесть — И. Бунин."],
        ["Lemons are rich in vitamin C.", "Sailors drank the juice daily."],
        ["She moved to the U.S.", "The climate suited her."],
        ["George W. Bush met J. R. R. Tolkien and T. May in a dream."],
        ["Мы пошли домой.", "Было уже темно."],
    ],
)
def test_a_letter_ends_a_sentence_unless_it_is_an_initial(parts):
    assert texts(" ".join(parts)) == parts


@pytest.mark.parametrize("sentences", [ENGLISH, RUSSIAN])
@pytest.mark.parametrize(
    "mark",
    [
        *[
            "[1]",
            "[1][22]",
            "[2–4]",
            "[a]",
            "[^7]",
            "[5]:23",
            "¹",
            "¹²",
            "¹,²",
            "⁽³⁾",
            "12",
            "1,2",
            "(4)",
            "*",
            "†",
        ],
        *[" [1]", "[note 2]", "[3, с. 15]", "[citation needed]", "[источник не указан 40 дней]"],
    ],
)
def test_a_note_mark_stays_with_its_sentence_and_is_not_compared(sentences, mark):
    text = " ".join(sentence + mark for sentence in sentences)
    found = sentences_of(Document("a", text))
    assert [one.text for one in found] == sentences
    assert [text[one.start : one.end] for one in found] == [sentence + mark for sentence in sentences]


@pytest.mark.parametrize(
    "parts",
    [
        ["They said “otters use tools.” (Kerr, 2011)", "Pups copy them."],
        ["Version 3.10 Beta covers 5 m2 and costs $4.50 Today."],
        ["Otters use tools (Kerr, p. 4), as Kerr et al. (2011) saw.", "They swim."],
        ["See Fig.3 for the otters.", "They swim."],
    ],
)
def test_numbers_and_citations_cut_no_sentence_wrongly(parts):
    assert texts(" ".join(parts)) == parts


def test_a_missing_space_does_not_join_sentences():
    assert texts("Мы пошли домой.Было уже темно.") == ["Мы пошли домой.", "Было уже темно."]


@pytest.mark.parametrize(
    ("text", "is_listed"),
    [
        ("Kerr, A. (2011). Otters of the northern coast. Seal Press.", True),
        ("Kerr, Ann. Otters of the Northern Coast. Seal Press, 2011.", True),
        ("3. Kerr A. Tool use in otters. Mar Biol. 2011;12(3):45-9.", True),
        ("World Otter Fund (2011). Annual count.", True),
        ("Керр А. В. Выдры северного побережья. — М.: Наука, 2011. — 214 с.", True),
        ("Выдра // Энциклопедия. URL: https://example.org/otter", True),
        ("Otters crack open clams on flat stones (Kerr, 2011).", False),
        ("Kerr (2011) found that otters crack open clams on flat stones.", False),
        ("Выдр начали охранять в 1911 году, и стадо выросло [3, с. 15].", False),
        ("The otters were counted in 1911, and again in 1941–1945.", False),
        (
            f"{ENGLISH[1][:-1]} and then leave for good. "
            "They are fond of the clams that live on www.example.org now.",
            False,
        ),
    ],
)
def test_a_heading_makes_references_only_of_entries(text, is_listed):
    assert reference_characters(f"Literature\n\n{text}")[-1] == is_listed


LINE = "the river keeps its counsel under ice"
OWN = " ".join(ENGLISH * 4)


def quoted(text, **layout):
    file = PreparedFile(Document("a", f"{text}\n\n{OWN}", **layout))
    return "cited" if file.quoted.credited else "short" if file.quoted.short else "neither"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *[
            (f"“{HARBOUR}”{mark}", "cited")
            for mark in ("[4]", "²", " (Kerr, 2011).", " (Kerr 23).", " — Ann Kerr")
        ],
        (f"«{APPLES[:-1]}» [2, с. 14].", "cited"),
        (f"По словам И. В. Мичурина, «{APPLES}»", "cited"),
        (f"«{APPLES[:-1]}», — пишет Мичурин.", "cited"),
        (f"«{APPLES}»\nИ. В. Мичурин", "cited"),
        (f'In paragraph 2 it says "{HARBOUR}"', "cited"),
        (f'Kerr explains this well. "{HARBOUR}"', "cited"),
        (f"Kerr describes it so:\n\n    {HARBOUR}", "cited"),
        (f'It also says " {HARBOUR} " and that is true.', "cited"),
        (f'We see it when kerr writes,"{HARBOUR}"', "cited"),
        (f"''{HARBOUR}'' (kerr 2)", "cited"),
        (f'"{HARBOUR}"\n(Harbours of the North)', "cited"),
        (f"'{HARBOUR}' sais Ann Kerr.", "cited"),
        (f"<<{APPLES}>>. Так автор подводит нас к выводу.", "cited"),
        (f"Мичурин писал: «{APPLES}\n\n{APPLES}»", "cited"),
        (f"Kerr says: “{HARBOUR}\n\n“{HARBOUR}”", "cited"),
        (f"Пушкин кончает так:\n\nNow {LINE},\n\nAnd the mill has nothing more to say.", "cited"),
        (f"It ends so:\n\nNow {LINE},\n\nAnd the mill has nothing more to say.", "short"),
        (f'{" ".join(ENGLISH)} "{HARBOUR}" They are glad of it.\n\n{OWN}', "short"),
        (f'He left "in haste. {HARBOUR}\n\n{HARBOUR} Kerr says " so.', "neither"),
        (f'Kerr says a "fair thing. {" ".join([HARBOUR] * 4)} It was done."', "neither"),
        (f'Kerr says, "It is fair. {" ".join([HARBOUR] * 4)} Write to us."The end', "neither"),
        (f'Kerr says, "It is fair. {" ".join([HARBOUR] * 4)} It was done."', "cited"),
        (f'"{HARBOUR} "(paragraph 1).', "cited"),
        (f"Мичурин писал: «{APPLES} Таков сорт «Антоновка».", "cited"),
        (f"And so “{LINE}” all winter long.", "short"),
        (
            f"“{LINE},\nand the mill has nothing more to say;\nwe shall hear them both again in spring”",
            "short",
        ),
        (f"“{HARBOUR}”", "neither"),
        (f"As we all say, “{HARBOUR}”", "neither"),
        (f"Поэтому «{APPLES} {APPLES}»", "neither"),
        (f"“{HARBOUR}”\n\nKerr says that otters are shy [3].", "neither"),
        (f"Here is what happened:\n\n    {HARBOUR}", "neither"),
        (f"My essay on the article:\n\t{HARBOUR}\n\t{APPLES}", "neither"),
        ("We read «Горе от ума» by Griboyedov in the spring term.", "neither"),
    ],
)
def test_a_quotation_is_cited_if_it_is_credited_and_else_excused_only_if_short(text, kind):
    assert quoted(text) == kind


@pytest.mark.parametrize(("lead", "kind"), [("Kerr says", "credited"), ("Some feel", "short")])
def test_a_quotation_in_a_long_sentence_counts_apart_from_the_rest(lead, kind):
    own = f"{lead} that in the long dark months, when no boat goes out and no one is about,"
    file = PreparedFile(Document("a", f"{own} “{LINE}”, and I agree. {OWN}"))
    assert [one.text for one in file.sentences[:3]] == [own, f"“{LINE}”", "and I agree."]
    assert getattr(file.quoted, kind) == {1}


def test_a_footnote_credits_the_quotation_that_it_follows():
    text = f"“{HARBOUR}”"
    assert [quoted(text, note_marks=(at,)) for at in (len(text), 50, len(text) + 30)] == [
        "cited",
        *["neither"] * 2,
    ]


@pytest.mark.parametrize(
    ("front", "is_left_out"),
    [
        (
            "University of Lindisholm\nDepartment of History\nOtters and Us\nA thesis submitted in partial "
            "fulfilment of the requirements for the degree of Master of Arts.\nSupervisor: Dr Kerr\nMay 2026",
            True,
        ),
        ("Ann Lee\nProfessor Kerr\nCourse: English 101\n2 March 2026", True),
        ("Ann Lee\nMrs. Kerr\nEnglish 10, Period 3\n2 March 2026", True),
        ("Module: Zoology\nTutor: Dr Kerr\nI confirm that I have named every source.\nSigned: Ann Lee", True),
        ("Реферат\nна тему: «Как живут выдры».\nЗащищён с оценкой ____ в срок.\nСтудент Ким", True),
        ("Школа № 5\nПочему выдры любят камни?\nВыполнил Ян Ким\nПроверила Ия Ли", True),
        ("Why otters matter.......3\nHow they eat their food.......5\nWhat comes next.......9", True),
        ("Contents\n1. Why otters matter\t3\n2. How they eat their food 5", True),
        ("My teacher went to a college where every student had to keep an otter.", False),
        (", ".join(["a student can ask the teacher about the course after school"] * 7) + ".", False),
        ("I like my school.\nMy teacher is kind.\nEvery student is glad.", False),
        ("MY TEACHER WENT TO A COLLEGE WHERE EVERY STUDENT HAD TO KEEP AN OTTER.", False),
        ("Средняя школа № 5.\nРеферат\nТема: выдры нашего края.\nВыполнила ученица 7 класса Ия Ким.", True),
        ("Otters and Us\nThe river keeps its counsel\nAnd the mill is still", False),
    ],
)
def test_front_matter_is_left_out_and_prose_never_is(front, is_left_out):
    file = PreparedFile(Document("a", f"{front}\n\n{OWN}".replace("\n", "\n\n")))
    before = {place for place, one in enumerate(file.sentences) if one.text not in ENGLISH}
    assert file.front_matter == (before if is_left_out else set())


def test_an_essay_cannot_hide_in_a_table_of_contents():
    assert not PreparedFile(Document("a", HARBOUR, contents=((0, len(HARBOUR)),))).front_matter
