"""Who is blamed: writers rather than files, and text that is own, borrowed or cited."""

import re
from zipfile import ZipFile

import docx
import pytest

from paraphrase import ParaphraseError, ParaphraseWarning, scan
from paraphrase.io.documents.document import Document
from tests.search.essays import APPLES, BAKERY, COMETS, HARBOUR
from tests.search.writers import write_docx


def zipped(path, files):
    with ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def matches(result):
    return {writer.name: list(writer.by_source) for writer in result.writers}


MOODLE = {
    "Ann Lee_11_assignsubmission_file_/draft.txt": BAKERY,
    "Ann Lee_11_assignsubmission_file_/final.txt": f"{BAKERY} I mean to work there one summer.",
    "Ян Ли_12_assignsubmission_file_/эссе.txt": f"{HARBOUR} {APPLES}",
    "Bo Ek_13_assignsubmission_onlinetext_/onlinetext.html": f"<p>{HARBOUR}<p>{COMETS}",
}


def test_the_command_gives_a_row_for_each_writer_in_a_zip(run, tmp_path):
    export = zipped(tmp_path / "9A.zip", MOODLE | {"Cy Ray_14_assignsubmission_file_/essay.txt": " "})
    result = run("scan", export, "--by-writer", "--model", "fast", "--language", "ru")
    rows = {row["writer"]: row for row in result.rows}
    assert {name: row["sources"].partition(" (")[0] for name, row in rows.items()} == {
        "Ян Ли": "Bo Ek",
        "Bo Ek": "Ян Ли",
        "Ann Lee": "",
        "Cy Ray": "",
    }
    assert re.match("Bo Ek: [А-Я]", rows["Ян Ли"]["reason"])
    unread = rows.pop("Cy Ray")
    assert (unread["own"], unread["notes"][:27]) == ("", "Файл essay.txt не проверен:")
    for row in rows.values():
        assert sum(float(row[part]) for part in ("own", "borrowed", "cited", "common")) == pytest.approx(1)
    assert "the names that Moodle gives to files. (see --writer-is)" in result.stderr


def test_a_draft_matches_its_final_only_if_each_file_is_a_writer():
    files = [Document(name, text) for name, text in MOODLE.items() if name.startswith("Ann")]
    assert [one.borrowed > 0.8 for one in scan(files, writer_is="file", model="fast").writers] == [True, True]
    with pytest.raises(ParaphraseError, match="all the files are taken for one writer's"):
        scan(files, model="fast")


def test_an_honest_draft_does_not_thin_out_what_the_final_borrowed():
    texts = {"Lee/draft.txt": BAKERY, "Lee/final.txt": f"{BAKERY} {COMETS}", "Ames/essay.txt": COMETS}
    lee = scan([Document(name, text) for name, text in texts.items()], model="fast").writer("Lee")
    assert lee.borrowed == lee.by_source["Ames"] == lee.documents[1].share > 0


def test_one_pupil_is_checked_against_the_class_that_holds_them():
    texts = {
        "9A/Lee/draft.txt": BAKERY,
        "9A/Lee/final.txt": f"{BAKERY} {COMETS}",
        "9A/Ames/essay.txt": COMETS,
    }
    files = [Document(name, text) for name, text in texts.items()]
    assert matches(scan(files[1], files, model="fast")) == {"Lee": ["Ames"]}


@pytest.mark.parametrize(
    ("essay", "folder", "role"),
    [("late/Юдин", "9Б", "kept"), ("работы/Юдин", "работы", "kept"), ("late/Юдин", "критика", "outside")],
)
def test_sources_in_a_class_folder_are_classmates(essay, folder, role):
    texts = {"Орлова": APPLES, "Зуев": HARBOUR, "Лапин": COMETS}
    late = Document(f"{essay}.txt", f"{BAKERY} {HARBOUR}")
    sources = [Document(f"{folder}/{name}.txt", text) for name, text in texts.items()]
    result = scan(late, [*sources, late], model="fast")
    assert [tie.role for tie in result.ties] == [role]
    assert "Зуев" not in result.to_html(writer="Юдин")


def test_a_zip_and_its_unpacked_files_are_one_class(tmp_path):
    with ZipFile(zipped(tmp_path / "9A.zip", {"ann.txt": BAKERY, "bob.txt": COMETS})) as archive:
        archive.extract("ann.txt", tmp_path / "9A")
    assert matches(scan(tmp_path, model="fast")) == {"ann": [], "bob": []}


def test_receipts_are_no_essays_but_text_typed_into_one_is(tmp_path):
    def receipt(name, user, typed="There is no student submission text data for this assignment."):
        text = (
            f"Name: {name} ({user})\nAssignment: Our town and how it has changed\n"
            "Date Submitted: Monday, 2 March 2026 09:15:00 GMT\nCurrent Grade: Needs Grading\n\n"
            f"Submission Field:\n{typed}\n\nComments:\nThere are no student comments for this assignment.\n\n"
            "Files:\n\tOriginal filename: town.txt\n"
        )
        return {f"Town_{user}_attempt_2026-03-02-09-15-00.txt": text}

    files = receipt("Ann Lee", "al1") | receipt("Bo Ek", "be2") | receipt("Cy Ray", "cr3", HARBOUR)
    files |= {"Town_al1_attempt_2026-03-02-09-15-00_town.txt": BAKERY, **receipt("Di Orr", "do4")}
    files |= {"Town_be2_attempt_2026-03-02-09-15-00_town.txt": HARBOUR}
    with pytest.warns(ParaphraseWarning, match="no work came with it"):
        result = scan(zipped(tmp_path / "gradebook.zip", files), model="fast")
    assert matches(result) == {"Ann Lee": [], "Bo Ek": ["Cy Ray"], "Cy Ray": ["Bo Ek"]}
    assert [one.borrowed for one in result.writers] == [1, 1, 0]
    assert list(result.unread_writers.values()) == ["Di Orr"]


def shares(document):
    (writer,) = scan(document, Document("book.txt", f"{HARBOUR}\n\n{APPLES}"), model="fast").writers
    return writer


@pytest.mark.parametrize(
    "text",
    [
        f'"{HARBOUR}"\n\n«{APPLES}»',
        "“" + HARBOUR.replace(". ", ".” “") + "”",
        f"“{HARBOUR.replace('.', '.[1]')}”",
    ],
)
def test_quotation_marks_with_no_credit_excuse_no_copy(text):
    assert shares(Document("essay.txt", text)).borrowed == 1


def test_an_indented_block_is_cited_only_if_it_is_credited(tmp_path):
    found = []
    for lead in ("The county history gives the background [3, p. 41]:", "Then I thought about it again."):
        file = docx.Document()
        file.add_paragraph(f"{BAKERY} {lead}")
        file.add_paragraph(HARBOUR).paragraph_format.left_indent = docx.shared.Cm(2)
        file.save(tmp_path / "essay.docx")
        found.append(shares(tmp_path / "essay.docx"))
    assert [(round(one.cited, 1), round(one.borrowed, 1)) for one in found] == [(0.5, 0), (0, 0.5)]


def test_the_real_author_of_a_credited_quotation_is_not_blamed():
    files = [Document("ann.txt", HARBOUR), Document("bob.txt", f"{BAKERY} As Ann Lee wrote, “{HARBOUR}”")]
    assert matches(scan(files, model="fast")) == {"ann": [], "bob": []}


def test_a_title_page_and_contents_are_neither_matched_nor_counted(tmp_path):
    for name, text in {"Орлова Вера": APPLES, "Зуев Илья": f"{HARBOUR} {COMETS}", "Ким Ян": HARBOUR}.items():
        front = [
            "Муниципальное бюджетное общеобразовательное учреждение «Лицей № 4 имени Героев Заполярья»",
            "Исследовательский проект по краеведению для городской конференции «Первые шаги в науке»",
            f"Выполнил ученик 9 класса {name}",
            "Руководитель: учитель истории и обществознания высшей категории Лапина Нина Львовна",
            "Мурманск, 2026 г.",
            "Оглавление",
            "Глава 1. Обзор литературы и описание выбранных методов исследования 3",
            "Глава 2. Результаты собственных наблюдений и их подробное обсуждение 7",
        ]
        write_docx(tmp_path / f"{name}.docx", [*front, text])
    result = scan(tmp_path, model="fast")
    assert matches(result) == {"Орлова Вера": [], "Зуев Илья": ["Ким Ян"], "Ким Ян": ["Зуев Илья"]}
    assert result.writer("ким").borrowed == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--writer", "Ann"], "needs --html"),
        (["--summary", "--by-writer"], "not both"),
        (["--writer", "Zoe", "--html", "page.html"], "such as .*Ann Lee"),
    ],
)
def test_flags_that_cannot_be_followed_are_refused(flags, cause, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("scan", zipped(tmp_path / "9A.zip", MOODLE), "--model", "fast", *flags, fails=True)
    assert re.search(cause, result.stderr)
    assert not (tmp_path / "page.html").exists()


@pytest.mark.parametrize(("flag", "column"), [("--by-writer", "writer"), ("--summary", "document")])
def test_a_name_that_a_pupil_chose_stays_text_in_the_table(flag, column, run, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("=1+1.txt", HARBOUR), write("bob.txt", HARBOUR)
    assert run("scan", "=1+1.txt", "bob.txt", flag, "--model", "fast").rows[0][column].startswith("'=1+1")
