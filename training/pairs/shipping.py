"""Writing a fitted model as a shipped one."""

from pathlib import Path
from shutil import rmtree

from paraphrase.features.feature_set import FeatureSet
from paraphrase.features.neural.alignment import SHIPPED_HEAD
from paraphrase.models.fitting.from_recipe import features_for
from paraphrase.models.folder import SHIPPED, save_model
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.judge import Judge
from paraphrase.pairs import CLASSES
from training.places import place


def with_built_head(recipe: Recipe, out: Path) -> FeatureSet:
    features = features_for(recipe, classes=3)
    features.toolkits["alignment"].load(place(out, SHIPPED_HEAD))
    features.toolkits["alignment"].refers_to_shipped = True
    return features


def ship(judge: Judge, out: Path) -> None:
    """Shipped models answer with two classes unless asked for three."""
    folder = place(out, SHIPPED / judge.recipe.name)
    if not (folder / "model.json").exists():  # An earlier step's networks, which the judge now holds.
        rmtree(folder, ignore_errors=True)
    save_model(judge, folder, [grade.label for grade in CLASSES[2]])
