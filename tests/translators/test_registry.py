import pickle
import subprocess
import sys

import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.translators.registry import make_translator


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        *[(name, name) for name in ("gloss", "google", "microsoft", "yandex", "libre", "google-web", "none")],
        ("memory:some:folder/yandex.tsv", "memory:yandex"),
        ("marian", "marian"),
        ("marian:models/opus-mt-uk-en", "marian:opus-mt-uk-en"),
    ],
)
def test_an_engine_is_named_shortly_and_survives_pickling(spec, name):
    assert pickle.loads(pickle.dumps(make_translator(spec))).name == name


@pytest.mark.parametrize("spec", ["", "bing", "memory", "memory:", "marian:", "gloss:x", "google:s3cret"])
def test_an_unknown_engine_is_refused_with_the_choices(spec):
    with pytest.raises(ParaphraseError, match="among gloss, memory:FILE") as caught:
        make_translator(spec)
    assert "s3cret" not in str(caught.value)


def test_none_changes_nothing():
    assert make_translator("none").translate(["Ответ ЕС"]) == ["Ответ ЕС"]


def test_the_gloss_imports_nothing_that_could_send_text():
    code = (
        "import sys; from paraphrase.translators.registry import make_translator;"
        "make_translator('gloss').translate(['\\u0421\\u0443\\u0434']);"
        "assert not {'requests', 'deep_translator', 'torch', 'sqlite3'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
