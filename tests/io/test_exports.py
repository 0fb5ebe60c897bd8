"""Zips, and the writers that files' names tell."""

import zipfile

import pytest

from paraphrase.io.documents.document import Document
from paraphrase.io.exports.files import NamedFile
from paraphrase.io.exports.receipts import as_receipt
from paraphrase.io.exports.writers import writers_of
from paraphrase.io.exports.zips import TooMuchToUnpack, ZipOpener

ATTEMPT = "_attempt_2026-03-02-09-15-00"


def zipped(path, names, encoding="utf-8"):
    """The zip does not say what its names are in."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    with zipfile.ZipFile(path, "w") as archive:
        for name in names:
            archive.writestr(Member(name), "Ten bytes.")
    return NamedFile(path.name, path)


def unpacked(tmp_path, files, **limits):
    return [file.name for file in ZipOpener(tmp_path, **limits).unpacked(files)]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp437", ["Renée Lefèvre.txt", "Jürgen Groß.txt"]),
        ("cp437", ["Åsa Öberg_12_assignsubmission_file_/essay.txt"]),
        ("cp437", ["Núñez.txt"]),
        ("cp850", ["João Gonçalves.txt", "Conceição.txt"]),
        ("cp866", ["9Б/a.txt"]),
        ("cp866", ["Ли Ян_102_assignsubmission_file_/эссеv2.txt", "Иванов.txt"]),
        ("cp1251", ["Иванов.txt"]),
        ("utf-8", ["José.txt", "Ян.txt"]),
    ],
)
def test_names_in_a_zip_are_read_in_their_own_encoding(encoding, names, tmp_path):
    assert unpacked(tmp_path, [zipped(tmp_path / "class.zip", names, encoding)]) == names


def test_a_late_essay_does_not_rename_a_zips_files(tmp_path):
    export, late = zipped(tmp_path / "9A.zip", ["a.txt", "b.txt"]), NamedFile("c.txt", tmp_path / "c.txt")
    assert unpacked(tmp_path, [export, late]) == ["a.txt", "b.txt", "c.txt"]
    assert unpacked(tmp_path, [zipped(tmp_path / "Lee.zip", ["a.txt"]), late]) == ["Lee/a.txt", "c.txt"]


@pytest.mark.parametrize("limit", [{"most_files": 2}, {"most_bytes": 29}])
def test_a_zip_past_a_limit_is_refused_before_it_is_unpacked(limit, tmp_path):
    with pytest.raises(TooMuchToUnpack):
        unpacked(tmp_path, [zipped(tmp_path / "a.zip", ["a.txt", "b.txt", "c.txt"])], **limit)
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def names(files, writer_is="auto"):
    found, _ = writers_of(files.split("; "), writer_is)
    return "; ".join(writer.name for writer in found.values()).replace("\\", "/")


@pytest.mark.parametrize(
    ("files", "writers"),
    [
        (
            "x.zip/Ли Ян_1_assignsubmission_file_/a.txt; x.zip/Ли Ян_1_assignsubmission_onlinetext_/b.html; "
            "x.zip/Bo Ek_2_assignsubmission_file_a.txt; late.txt",
            "Ли Ян; Ли Ян; Bo Ek; late",
        ),
        ("Bo Ek_1_assignsubmission_file/a.txt; Bo Ek_2_assignsubmission_file/a.txt", "Bo Ek (1); Bo Ek (2)"),
        ("v1/Bo Ek_1_assignsubmission_file/a.txt; v2/Bo Ek_7_assignsubmission_file/a.txt", "Bo Ek; Bo Ek"),
        ("ekbo_31_9001_a.txt; ekbo_LATE_31_9002_a-1.txt; leeann_32_text.html", "ekbo; ekbo; leeann"),
        (
            f"My_hw_ann_lee{ATTEMPT}_a.txt; My_hw_ann_lee{ATTEMPT}_b.txt; My_hw_bo_lee{ATTEMPT}_a.txt",
            "ann_lee; ann_lee; bo_lee",
        ),
        (
            "9А/Иванов/черновик.txt; 9А/Иванов/Онегин.txt; 9А/Ким/эссе.txt; 9А/Петрова/1.txt",
            "Иванов; Иванов; Ким; Петрова",
        ),
        ("ek_bo_31_9001_a.txt; ek_bo_late_31_9002_b.txt; o'neil2_32_9003_a.txt", "ek_bo; ek_bo; o'neil2"),
        ("31_90001_a.txt; LATE_31_90002_b.txt; 32_90003_a.txt", "31; 31; 32"),
        ("ekbo31_question_7_9001_a; ekbo31_question_8_9002_b; li32_question_7_9003_a", "ekbo; ekbo; li"),
        (f"Task 1_al1{ATTEMPT}_a.txt; Task 2_al1{ATTEMPT}_a.txt; Task 1_be2{ATTEMPT}_a.txt", "al1; al1; be2"),
        (
            "7-41 - Bo Ek - Mar 2, 2026 915 AM - a.txt; 7-41 - Bo Ek - Mar 3, 2026 101 PM - b.txt",
            "Bo Ek; Bo Ek",
        ),
        (
            "Чернова черновик.txt; Чернова (итог 2).txt; Чистов.docx; Чистов.pdf",
            "Чернова; Чернова; Чистов; Чистов",
        ),
        ("drafts/ann.txt; drafts/bob.txt; final/ann.txt; final/bob.txt", "ann; bob; ann; bob"),
        (
            "May Winter/v1.txt; May Winter/v2.txt; jlee2/v1.txt; jlee2/v2.txt; 03 Ким/v1.txt; 03 Ким/v2.txt",
            "May Winter; May Winter; jlee2; jlee2; 03 Ким; 03 Ким",
        ),
        (
            "Ann Lee/Oliver Twist.txt; Ann Lee/Bill Sikes.txt; a1234/essay.txt; bob/essay.txt; dee/essay.txt",
            "Ann Lee; Ann Lee; a1234; bob; dee",
        ),
        ("2025/9A/Lee/v1.txt; 2025/9A/Lee/v2.txt; 2026/9A/Lee.txt", "Lee (9A); Lee (9A); 2026/9A/Lee"),
        ("ann/essay.txt; bob/essay.txt; bob/notes.txt", "ann; bob; bob"),
        ("ann/volcano.docx; ann/volcano.pdf; bob.txt", "ann; ann; bob"),
        ("Ann Lee.zip/drafts/a.txt; Ann Lee.zip/a final.txt; Bo Ek/b.txt", "Ann Lee; Ann Lee; Bo Ek"),
        (
            "Ann Lee/essay1.txt; Ann Lee/essay2.txt; Bo Ek/essay.txt; Cy Ray/essay.txt",
            "Ann Lee; Ann Lee; Bo Ek; Cy Ray",
        ),
        ("pupil-1/draft.txt; pupil-1/final.txt; pupil-2/final.txt", "pupil-1; pupil-1; pupil-2"),
        (
            "9A/Lee/draft.txt; 9A/Ames/draft.txt; 9B/Lee/draft.txt; 9B/Ray/draft.txt",
            "Lee (9A); Ames; Lee (9B); Ray",
        ),
        ("ENG_101_40512_fall/ekbo_31_9001_a.txt; ENG_101_40512_fall/li_32_9002_a.txt", "ekbo; li"),
        ("li_32_9002_a.txt; ekbo_31_9001_a.zip/x.txt; ekbo_31_9001_a.zip/my_12_3456_y.txt", "li; ekbo; ekbo"),
        ("li_32_9002_a.txt; ekbo_31_9001_a/x.txt; ekbo_31_9001_a/y.txt", "li; ekbo; ekbo"),
        ("ekbo_31_5839001_a.zip/x.txt; ekbo_31_5839001_a.zip/y.txt", "ekbo; ekbo"),
        (
            "drafts/pupil-1/a; drafts/pupil-2/a; final/pupil-1/a; final/pupil-2/a",
            "pupil-1; pupil-2; pupil-1; pupil-2",
        ),
    ],
)
def test_writers_are_told_from_the_layout(files, writers):
    assert names(files) == writers


@pytest.mark.parametrize(
    "files",
    [
        "2025/draft.txt; 2025/final.txt; 2026/essay.txt",
        "9Б/Сочинение.txt; 9Б/эссе.txt; 9В/Сочинение.txt; late.txt",
        "Period One/ann.txt; Period One/bob.txt; Period Two/cy.txt",
        "red/ann.txt; red/bob.txt; blue/cy.txt; blue/di.txt",
        "red/essay 1.txt; red/essay 2.txt; blue/essay 1.txt",
        "red/ann final.txt; red/bob final.txt; blue/cy final.txt",
        "Mrs Lee/ann.txt; Mrs Lee/bob.txt; Mr Ek/cy.txt",
        "Oliver Twist/ann.txt; Oliver Twist/bob.txt; Jane Eyre/cy.txt; Jane Eyre/di.txt",
        "Евгений Онегин/Иванов.txt; Евгений Онегин/Петров.txt; Тарас Бульба/Сидоров.txt; Иван Грозный/Ким",
        "Пушкин/1.txt; Пушкин/2.txt; Лермонтов/1.txt; Лермонтов/2.txt",
        "drafts/ann.txt; drafts/bob.txt; finals/cy.txt",
        "Ann Lee/draft.txt; Ann Lee/final.txt",
        "Oliver Twist.txt; Oliver Twist final.txt; Fagin.txt; workhouses.txt; Bo Ek.txt",
        "Сочинение.docx; Сочинение.pdf; essay draft.txt; essay final.txt",
        "9A/Иванов.txt; 9A/Петров.txt; 9B/Иванов.txt; 9B/Петров.txt",
        "late/x.txt; late/y.txt; 9Б/draft.txt; 9Б/final.txt; ann/essay.txt; bob/essay.txt; cy/essay.txt",
        "art_101_2025_ann.txt; art_101_2025_bob.txt; law_102_2025_cy.txt",
        "1_001_ann.txt; 1_002_bob.txt; 2_003_cy.txt",
        "history_101_001_ann.txt; history_101_002_bob.txt",
        "essay_2025_0312_ann.txt; essay_2025_0313_bob.txt; report_2025_0314_cy.txt",
        "essay_11_2025_ann.txt; essay_11_2026_bob.txt; report_12_2024_cy.txt",
        *(
            f"{folder}/ann.txt; {folder}/bob.txt"
            for folder in (
                "ENG_101_2026_fall",
                "ENG_101_40512_fall.zip",
                "ENG_101_20260302_fall.zip",
                "ENG_101_5840512_fall",
                "Сочинения_9_2026_осень/9Б",
                "2025-2026 - English - Fall 2026",
                "gradebook_ENG101_Essay_2026-03-02-09-15-00_2",
            )
        ),
        "9A/student01/essay.txt; 9A/student02/essay.txt; 9B/student01/essay.txt; 9B/student02/essay.txt",
        "2025/pupil-1/draft.txt; 2025/pupil-2/draft.txt; 2026/pupil-1/draft.txt; 2026/pupil-2/draft.txt",
    ],
)
def test_where_it_is_unsure_each_file_is_a_writer(files):
    writers = names(files).split("; ")
    assert len(set(writers)) == len(writers)


@pytest.mark.parametrize(
    ("files", "writer_is", "writers"),
    [
        ("ann/draft.txt; ann/final.txt; bob/final.txt", "file", "ann/draft; ann/final; bob/final"),
        ("9A/17/x.txt; 9A/17/y.txt; 9B/red/notes/x.txt; z.txt", "folder", "17; 17; red; z"),
        ("ann/x.txt; ann/y.txt", "folder", "ann; ann"),
    ],
)
def test_the_user_may_say_what_a_writer_is(files, writer_is, writers):
    assert names(files, writer_is) == writers


def test_what_was_assumed_is_said():
    files = ["Bo Ek_2_assignsubmission_file_a.txt", "ann/draft.txt", "ann/final.txt", "late.txt"]
    assert writers_of(files)[1] == (
        "Writers are told from the names that Moodle gives to files. 1 folder is taken for one writer's. "
        "Each other file is taken for a different writer's."
    )


def test_only_a_name_that_tells_one_person_goes_into_a_collection():
    files = [
        "pupil-1/a.txt",
        "Ann Lee/a.txt",
        "bob.txt",
        *(f"Bo Ek_{n}_assignsubmission_file/a" for n in (1, 2)),
    ]
    assert [writer.known_as for writer in writers_of(files)[0].values()] == ["", "Ann Lee", "", "", ""]


TYPED = (
    "Swifts sleep on the wing and may not land for ten months.\n\n"
    "My reasons:\nThey are lighter than a plum, and far faster."
)


@pytest.mark.parametrize(
    ("field", "comment", "typed"),
    [
        ("Нет текста, отправленного учащимся.", "Нет комментариев.", None),
        (TYPED, "Нет комментариев.", TYPED),
        ("Нет текста.", TYPED.replace("\n\n", " "), TYPED.replace("\n\n", " ")),
        (
            f"<p>{'Swifts &amp; swallows differ. ' * 5}</p>",
            "Нет.",
            ("Swifts & swallows differ. " * 5).strip(),
        ),
    ],
)
def test_a_receipt_gives_its_name_and_what_was_typed_into_it(field, comment, typed):
    text = f"Имя: Ян Ли (yl7)\nЗадание: Эссе\n\nПоле отправки:\n{field}\n\n"
    text += f"Комментарии:\n{comment}\n\nФайлы:\n\tНет.\n"
    receipt = as_receipt(Document("Эссе_yl7_попытка_2026-03-02-09-15-00.txt", text.replace("\n", "\r\n")))
    assert (receipt.name, receipt.typed and receipt.typed.text) == ("Ян Ли", typed)
    assert as_receipt(Document("Эссе.txt", text)) is None
