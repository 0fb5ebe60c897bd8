"""Writing a fitted model as a shipped one."""

from pathlib import Path
from shutil import copytree, rmtree
from tempfile import TemporaryDirectory

from paraphrase.models.folder import SHIPPED, save_model
from paraphrase.models.scoring.judge import Judge
from paraphrase.pairs import CLASSES
from training.places import place


def ship(judge: Judge, out: Path) -> None:
    """Shipped models answer with two classes unless asked for three."""
    folder = place(out, SHIPPED / judge.recipe.name)
    with (
        TemporaryDirectory() as scratch
    ):  # The folder may hold earlier steps' networks, which the judge reads.
        save_model(judge, draft := Path(scratch, "model"), [grade.label for grade in CLASSES[2]])
        rmtree(folder, ignore_errors=True)
        copytree(draft, folder)
