import zipfile

import pytest

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.io.decoding import decode
from paraphrase.io.limits import check_unpacked_size
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.pair_table import open_pairs

RUSSIAN = "Суд арестовал мэра города.\r\nЁлку поставят на «Главной» площади в пятницу.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((RUSSIAN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1251")),
        ("It’s “fine” – really\r", "cp1252"),
        ("a \ufffd that was saved so", "utf-8"),
        ("", "ascii"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*read as cp1252")
def test_documents_read_as_written(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize(("text", "encoding"), [("Да\tНет", "cp1251"), ("It’s fine", "cp1252")])
def test_a_tiny_legacy_file_is_read_with_a_warning(text, encoding):
    with pytest.warns(ParaphraseWarning, match=encoding):
        assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("copies", [1, 2000])
def test_a_byte_that_does_not_fit_is_an_error_that_names_its_line(copies):
    with pytest.raises(ParaphraseError, match=f"a.txt, line {2 * copies + 1}: not valid utf-8"):
        decode(RUSSIAN.encode() * copies + "да\n".encode("cp1251") + RUSSIAN.encode(), "a.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
@pytest.mark.parametrize("opening", ["plain", "«quoted»"])
def test_russian_after_megabytes_of_ascii_is_read_rightly(opening, encoding, saved):
    last = tuple(RUSSIAN.splitlines())
    text = f"{opening}\tA text.\n" + ("word " * 200 + "\tb\n") * 2000 + "\t".join(last)
    path = saved(text.encode(encoding))
    assert decode(path.read_bytes(), "a.txt") == text
    with open_pairs(path) as table:
        assert list(table)[-1].pair == last


@pytest.mark.parametrize("encoding", ["nonsense", "hex", "ascii", "utf-16"])
def test_a_wrong_encoding_is_refused(encoding, saved):
    path = saved("Суд арестовал мэра\tМэр арестован\n")
    with pytest.raises(ParaphraseError) as refusal, open_pairs(path, TableOptions(encoding=encoding)):
        pass
    assert refusal.value.message.setting == "encoding"


@pytest.mark.parametrize("encoding", ["koi8-r", "cp866"])
def test_an_unsure_guess_at_a_rare_encoding_is_refused(encoding):
    with pytest.raises(ParaphraseError, match=r"line 2: .*another encoding"):
        decode("id\nДа\tНет".encode(encoding), "a.txt")


def test_an_archive_is_judged_by_its_unpacked_size(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", "x" * 5000)
    check_unpacked_size(tmp_path / "a.docx", limit=5000)
    with pytest.raises(ParaphraseError, match="unpacks to 5,000 bytes"):
        check_unpacked_size(tmp_path / "a.docx", limit=4999)
