import numpy as np
import pytest

from paraphrase.models.fitting.from_recipe import fit_judge
from paraphrase.models.folder import save_model
from paraphrase.models.recipe import as_recipe


@pytest.fixture
def write(tmp_path):
    """Writes a text under a name, and gives its path."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write


def _model(folder, recipe):
    pairs = [("a b c d e f", "a b c d e g"), ("a b c d", "a b c e"), ("a b c d", "a b e f"), ("a b", "c d")]
    judge = fit_judge(
        as_recipe(recipe | {"classifier": "logistic-regression"}), pairs * 20, np.array([3, 3, 0, 0] * 20)
    )
    save_model(judge, folder / "model")
    return folder / "model"


@pytest.fixture(scope="session")
def overlap_model(tmp_path_factory):
    """Accepts two texts if about two thirds of their words are shared."""
    return _model(
        tmp_path_factory.mktemp("overlap"), {"toolkits": ["lexical"], "columns": ["lexical.lemma_overlap"]}
    )


@pytest.fixture(scope="session")
def neural_model(tmp_path_factory, tiny_encoder):
    recipe = {
        "toolkits": ["lexical", "cosine"],
        "columns": ["lexical.lemma_overlap", "cosine.*"],
        "settings": {"cosine": {"encoder": str(tiny_encoder)}},
    }
    return _model(tmp_path_factory.mktemp("neural"), recipe)
