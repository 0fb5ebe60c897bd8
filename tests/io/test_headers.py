"""Exports of forms and help desks: the header is known, and the column of phrases is chosen."""

import io

import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.pair_table import open_pairs
from paraphrase.io.tables.text_table import open_texts

TEXTS = ["The coffee machine is broken again", "Почему не пришла посылка?", "Add a night bus to the campus"]
IMPORT_IDS = '"{""ImportId"":""endDate""}","{""ImportId"":""_recordId""}","{""ImportId"":""QID4""}"'

# A header, and a row with a place for its number and its text.
EXPORTS = {
    "Google Forms": ("Timestamp,What would you change here?", "2025/11/0{n} 9:14:02 PM GMT+1,{text}"),
    "Google Forms in Russian": ("Отметка времени,Расскажите о проблеме.", "0{n}.11.2025 9:14:02,{text}"),
    "a form in another language": ("Zeitstempel,Was sollen wir besser machen?", "{n} Nov 2025 09:14,{text}"),
    "Microsoft Forms": (
        "ID,Start time,Email,Name,How did we do this term?",
        "{n},11/{n}/25 9:14:02,p{n}@example.org,Ann Lee,{text}",
    ),
    "Qualtrics": (
        f"EndDate,ResponseId,Q4\nEnd Date,Response ID,Anything else to say?\n{IMPORT_IDS}",
        "2025-11-0{n} 09:14:02,R_x{n},{text}",
    ),
    "Qualtrics for Excel": ("EndDate,Q4\nEnd Date,Anything else to say?", "2025-11-0{n} 09:14:02,{text}"),
    "SurveyMonkey": (
        "Respondent ID,End Date,What went wrong today?\n,,Open-Ended Response",
        "11{n},11/0{n}/2025 09:14:02 AM,{text}",
    ),
    "a Russian help desk": ("№;Создана;Организация;Суть", "{n};0{n}.11.2025;АО Заря;{text}"),
    "Jira": ("Issue key,Status,Assignee,Summary", "HELP-{n},In progress,Ann Lee,{text}"),
    "only words": ("Status,Description", "Waiting for reply,{text}"),
    "a usual name over dates": ("Sent,Body", "2025-11-0{n},{text}"),
    "a usual name over numbers": ("Запрос;Содержание", "70{n};{text}"),
    "one column": ("Отзыв", "{text}"),
}


def export(header, row):
    return "\n".join([header, *(row.format(n=n, text=text) for n, text in enumerate(TEXTS, 1))]) + "\n"


@pytest.mark.parametrize("kind", EXPORTS)
@pytest.mark.filterwarnings("error::paraphrase.errors.ParaphraseWarning")
def test_an_export_gives_its_texts_and_is_written_back_with_its_whole_header(kind, saved, capsys):
    content = export(*EXPORTS[kind])
    with open_texts(saved(content, "export.csv")) as table:
        rows = list(table)
    assert [row.text for row in rows] == TEXTS
    table.write_back(rows, None)
    assert capsys.readouterr().out == content.replace(";", ",")


@pytest.mark.parametrize("kind", ["Google Forms", "Qualtrics", "a Russian help desk", "Jira"])
def test_an_export_is_known_with_no_file_name(kind, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(export(*EXPORTS[kind]).encode())))
    with open_texts("-") as table:
        assert [row.text for row in table] == TEXTS


@pytest.mark.parametrize(
    "first",
    ["2025-11-01\tWhere is the bus?", "unknown\tWhere is the bus?", "T-7\tHelp", "Ann\tIt is cold in here."],
)
@pytest.mark.filterwarnings("ignore:.*as data")
def test_a_first_row_of_data_is_not_taken_for_a_header(first, saved):
    with open_texts(saved(export(first, "2025-11-0{n}\t{text}"), "a.tsv")) as table:
        assert [row.text for row in table] == [first.split("\t")[1], *TEXTS]


def test_a_category_that_is_also_a_usual_name_stays_data(saved):
    with open_texts(saved(export("How do I change my address?\temail", "{text}\tother"), "a.tsv")) as table:
        assert len(list(table)) == 4


def test_two_columns_of_phrases_need_a_choice_and_a_guess_is_never_the_id(saved):
    path = saved(export("Ticket ID,Topic,Details", "T-{n},about the campus,{text}"), "a.csv")
    with pytest.raises(ParaphraseError, match="where the texts are"), open_texts(path):
        pass
    with open_texts(path, TableOptions(guesses=True)) as table:
        assert (table.text_columns, table.id_column) == ((2,), 0)


def test_a_table_typed_with_spaces_after_its_commas_is_a_table(saved):
    path = saved(export("ticket, created, message", '{n}, 2025-11-0{n}, "{text}, sorry"') + "4, now, Hi\n")
    with open_texts(path) as table:
        assert [row.text for row in table] == [*(f"{text}, sorry" for text in TEXTS), "Hi"]


def test_customers_are_not_taken_for_texts_where_there_are_none(saved):
    path = saved(export("id,created,customer", "{n},2025-11-0{n},Acme Ltd"), "a.csv")
    with pytest.raises(ParaphraseError, match="where the texts are"), open_texts(path):
        pass


def test_ids_are_not_paired_with_texts_unless_they_are_chosen(saved):
    path = saved(export("id,text", "{n},{text}"), "a.csv")
    with pytest.raises(ParaphraseError, match="'id' holds ids"), open_pairs(path, TableOptions(guesses=True)):
        pass
    with open_pairs(path, TableOptions(columns=("1", "2"))) as table:
        assert [row.pair[1] for row in table] == TEXTS


def test_rtf_is_not_read_as_lines_of_markup(saved):
    with pytest.raises(ParaphraseError, match="found an RTF"), open_texts(saved(r"{\rtf1 Hello\par}")):
        pass


def test_a_list_of_companies_is_read_by_its_only_phrases(saved):
    with open_texts(
        saved("id,company,city\n1,Acme Trading,Oslo\n2,Acme Trading Ltd,Rome\n", "a.csv")
    ) as table:
        assert [row.text for row in table] == ["Acme Trading", "Acme Trading Ltd"]


@pytest.mark.parametrize("columns", [("Topic", "3"), ("topic, Details",)])
def test_several_columns_may_hold_the_texts(columns, saved):
    path = saved(export("id,Topic,Details", "{n},bus,{text}"), "a.csv")
    with open_texts(path, TableOptions(columns)) as table:
        assert [row.texts for row in table] == [("bus", text) for text in TEXTS]


def test_a_name_with_a_comma_is_one_column(saved):
    path = saved(export('id,"If so, why?"', "{n},{text}"), "a.csv")
    with open_texts(path, TableOptions(("If so, why?",))) as table:
        assert table.text_columns == (1,)
