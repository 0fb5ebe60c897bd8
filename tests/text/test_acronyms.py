import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.text.knowledge.acronyms import expand_acronyms


@pytest.mark.parametrize(
    ("text", "expanded"),
    [
        ("Ответ ЕС", "Ответ Европейский союз"),
        ("ЧМ-2018 начался", "Чемпионат мира-2018 начался"),
        ("Спор с Минфином", "Спор с министерство финансов"),
        ("Депутат Госдумы", "Депутат Государственная дума"),
        ("Пробка на МКАДе", "Пробка на Московская кольцевая автодорога"),
        ("ВС начали учения", "Вооруженные силы начали учения"),
        ("ВС отклонил жалобу", "Верховный суд отклонил жалобу"),
        ("Введен режим ЧП", "Введен режим чрезвычайное положение"),
        ("Новое ПО вышло", "Новое программное обеспечение вышло"),
        ("КТО ИДЕТ ПО МОСКВЕ В МИД", "КТО ИДЕТ ПО МОСКВЕ В министерство иностранных дел"),
        ("Система ПРО США", "Система противоракетная оборона Соединенные Штаты"),
    ],
)
def test_an_acronym_is_spelled_out_as_its_neighbours_suggest(text, expanded):
    assert expand_acronyms(text) == expanded


@pytest.mark.parametrize("text", ["ес", "Ес", "ЕСЛИ", "про мэра", "ЦСКА", "EC and NATO", ""])
def test_other_words_are_left_alone(text):
    assert expand_acronyms(text) == text


def use_list(monkeypatch, folder, *rows):
    (folder / "mine.csv").write_text("\n".join(["acronym,expansion", *rows]), encoding="utf-8")
    monkeypatch.setenv("PARAPHRASE_ACRONYMS", str(folder / "mine.csv"))


def test_a_user_s_list_adds_and_overrides(monkeypatch, tmp_path):
    use_list(monkeypatch, tmp_path, "ОТК,отдел контроля", "ВС,виртуальный сервер")
    assert expand_acronyms("суд, ВС, ОТКом, РФ") == "суд, виртуальный сервер, отдел контроля, Россия"


@pytest.mark.parametrize("row", ["ОТК,", "О Т К,отдел", "EC,Европейский союз"])
def test_a_row_that_could_never_apply_is_refused(row, monkeypatch, tmp_path):
    use_list(monkeypatch, tmp_path, "ТЗ,задание", row)
    with pytest.raises(ParaphraseError, match=r"mine.csv, line 3: expected one Russian word"):
        expand_acronyms("Ответ ЕС")


def test_the_list_covers_the_train_split(data):
    from benchmarks.papers.acronyms import coverage
    from training.data import corpora

    expanded, total = coverage((corpora.paraphraser("train") + corpora.paraphraser("dev")).pairs)
    assert expanded / total >= 0.85
