import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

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
