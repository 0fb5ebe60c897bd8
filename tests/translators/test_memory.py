import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.translators.registry import make_translator


def memory(folder, *rows, encoding="utf-8"):
    file = folder / "recorded.tsv"
    file.write_text("\n".join(["source\ttranslation", *rows]), encoding=encoding)
    return make_translator(f"memory:{file}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_text_is_looked_up_normalised_and_unexpanded(tmp_path, encoding):
    rows = ["Ответ  ЕС\tThe EU's answer", "Guten Morgen\tGood morning", "The court sat\tchanged"]
    texts = ["Ответ ЕС", "The court sat", "Guten Morgen", "Not recorded"]
    expected = ["The EU's answer", "The court sat", "Good morning", "Not recorded"]
    assert memory(tmp_path, *rows, encoding=encoding).translate(texts) == expected


def test_missing_and_empty_translations_are_counted(tmp_path):
    with pytest.raises(ParaphraseError, match=r"recorded.tsv: 2 of 3 sentences are missing, such as 'Мэр'"):
        memory(tmp_path, "Суд\tCourt", "Иск\t").translate(["Суд", "Мэр", "Иск", "Мэр"])


def test_a_changed_file_is_read_again(tmp_path):
    assert memory(tmp_path, "Суд\tCourt").translate(["Суд"]) == ["Court"]
    assert memory(tmp_path, "Суд\tTribunal").translate(["Суд"]) == ["Tribunal"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ParaphraseError, match=r"absent.tsv: cannot read"):
        make_translator(f"memory:{tmp_path / 'absent.tsv'}").translate(["Суд"])


def test_quotes_in_the_recorded_tables_are_ordinary_characters(data):
    google = make_translator(f"memory:{data / 'paraphraser/translations/google.tsv'}")
    [english] = google.translate(['"Фискальный обрыв" в США временно предотвращен.'])
    assert english.startswith("The fiscal cliff")
