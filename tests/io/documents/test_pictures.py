import base64
import struct
import sys

import pytest
from matplotlib.cbook import get_sample_data
from PIL import Image

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.messages import say
from tests.io.documents.makers import (
    ENGLISH,
    PADDING,
    RUSSIAN,
    docx,
    needs_tesseract,
    picture_of,
    png,
    run,
    seen,
)

pytestmark = pytest.mark.filterwarnings("error::paraphrase.errors.ParaphraseWarning")


@pytest.fixture
def essay(tmp_path):
    def make(picture, own="Mine.", crop="", points=400):
        extent = f'<a:extent cx="{12_700 * points}" cy="{4_000 * points}"/>'
        drawing = f'<w:r><a:inline>{extent}<a:blip r:embed="picture"/>{crop}</a:inline></w:r>'
        return docx(tmp_path / "a.docx", f"<w:p>{drawing * 2}{run(own)}</w:p>", linked={"picture": picture})

    return make


@needs_tesseract
@pytest.mark.parametrize(("text", "ink", "paper"), [(RUSSIAN, 20, 255), (ENGLISH, 220, 35)])
def test_a_screenshot_is_read_once(text, ink, paper, essay):
    assert seen(essay(png(picture_of(text, ink=ink, paper=paper)))) == (f"Mine. {text}", [])


@needs_tesseract
def test_what_is_cropped_off_or_shrunk_to_a_dot_is_not_read(essay):
    shown, cut = picture_of(ENGLISH), picture_of(PADDING)
    both = Image.new("L", (shown.width, 2 * shown.height))
    both.paste(shown), both.paste(cut, (0, shown.height))
    assert seen(essay(png(both), crop='<a:srcRect b="50000"/>'))[0] == f"Mine. {ENGLISH}"
    assert seen(essay(png(shown), points=10))[0] == "Mine."


@needs_tesseract
def test_a_picture_inside_a_page_is_read(saved):
    data = base64.b64encode(png(picture_of(ENGLISH))).decode()
    assert seen(saved(f'<p>Mine.<img src="data:image/png;base64,{data}">', "a.html"))[0] == f"Mine. {ENGLISH}"


def test_a_photograph_or_a_broken_picture_needs_no_ocr(essay, without_tesseract):
    with get_sample_data("grace_hopper.jpg") as photograph:
        assert seen(essay(photograph.read())) == seen(essay(b"\x89PNG cut")) == ("Mine.", [])


def test_a_picture_that_cannot_be_read_is_named(essay, without_tesseract):
    with pytest.warns(ParaphraseWarning, match="1 picture seems to show text; install Tesseract"):
        assert seen(essay(png(picture_of(ENGLISH)))) == ("Mine.", [])
    with pytest.raises(ParaphraseError, match="not read: 1 picture"):
        seen(essay(png(picture_of(ENGLISH)), own=""))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_tesseract_without_russian_is_blamed_and_not_the_file(essay, tmp_path, monkeypatch):
    (tmp_path / "tesseract").write_text(
        '#!/bin/sh\n[ "$1" = --list-langs ] && printf "List (2):\\neng\\nosd\\n"\nexit 0'
    )
    (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(
        ParaphraseError, match=r"Tesseract lacks its data for Russian \(rus\); install"
    ) as refusal:
        seen(essay(png(picture_of(RUSSIAN)), own=""))
    assert "русский (rus)" in say(refusal.value.message, "ru")


def emf(runs):
    records = [struct.pack("<2I32x4s", 1, 44, b" EMF")]
    for text, x, y in runs:
        letters = text.encode("utf-16-le").ljust(4 * len(text), b"\0")
        place = struct.pack("<28x2i3I16xI", x, y, len(text), 76, 0, 76 + len(letters))
        records.append(
            struct.pack("<2I", 84, 76 + 2 * len(letters)) + place + letters + b"\x0a\0\0\0" * len(text)
        )
    return b"".join(records)


def wmf(runs):
    records = [b"\1\0\x09\0".ljust(18, b"\0")]
    for text, x, y in runs:
        letters = text.encode("cp1251") + b"\0" * (len(text) % 2) + b"\x0a\0" * len(text)
        records.append(struct.pack("<IH2h2H", 7 + len(letters) // 2, 0x0A32, y, x, len(text), 0) + letters)
    return b"".join(records)


@pytest.mark.parametrize("drawing", [emf, wmf])
def test_a_pasted_object_is_read_from_its_drawing(drawing, essay, without_tesseract):
    runs = [("Ста", 0, 0), ("рый", 30, 0), ("паром", 70, 0), ("ходил через реку", 0, 20)]
    assert seen(essay(drawing(runs))) == ("Mine. Старый паром ходил через реку", [])


def test_a_picture_too_large_to_unpack_is_named(essay):
    with pytest.warns(ParaphraseWarning, match="1 picture was not searched"):
        assert seen(essay(png(Image.new("1", (7000, 6000))))) == ("Mine.", [])
