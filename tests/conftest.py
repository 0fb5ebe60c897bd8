import csv
import io
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import paraphrase
from paraphrase.cli import main
from paraphrase.encoders.hub import DownloadFailed
from paraphrase.io.tables.labelled import read_labelled
from paraphrase.pairs import Grade

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

needs_gensim = pytest.mark.skipif(
    find_spec("gensim") is None, reason="needs gensim, and so Python 3.13 or earlier"
)
EXAMPLES = Path(__file__).parents[1] / "examples"
DATA = Path(os.environ.get("PARAPHRASE_DATA") or Path(__file__).parents[2] / "shared" / "data")


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora."""
    if not DATA.is_dir():
        pytest.skip(f"the public corpora are not at {DATA}; set PARAPHRASE_DATA")
    return DATA


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a tiny BERT with random weights."""
    from tests.tiny_encoders import build_encoder

    return build_encoder(tmp_path_factory.mktemp("tiny-encoder"), "bert")


@pytest.fixture(scope="session")
def labelled():
    """The example pairs, and their three class names."""
    table = read_labelled(EXAMPLES / "labelled.tsv")
    return table.pairs, [Grade(grade).label for grade in table.grades]


@pytest.fixture(scope="session")
def shipped():
    """Loads a shipped model once, and skips the test if its encoders cannot be had."""

    @cache
    def load(name):
        model = paraphrase.load(name)
        try:
            model.predict([("a red car", "a red van"), ("красный дом", "красный том")])
        except DownloadFailed as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(error))
        return model

    return load


@pytest.fixture
def run():
    """Runs the command in this process. `rows` of the result is its table, a dict a row."""

    def invoke(*arguments, stdin=None, fails=False):
        result = CliRunner().invoke(
            main, [str(part) for part in arguments], input=stdin, catch_exceptions=False
        )
        assert bool(result.exit_code) == fails, result.stderr
        result.rows = list(csv.DictReader(io.StringIO(result.stdout), delimiter="\t"))
        return result

    return invoke
