"""Paraphrase and plagiarism detection for Russian and English on an ordinary CPU."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.version import __version__ as __version__

if TYPE_CHECKING:
    from paraphrase.evaluation.tables import ablate, evaluate
    from paraphrase.features.transformer import PairFeatures
    from paraphrase.models.classifier import ParaphraseClassifier, load
    from paraphrase.search import Collection, diff, find, scan, topics

# Nothing may leave the machine. Both libraries read these when imported, and worker processes inherit them.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "Collection",
    "PairFeatures",
    "ParaphraseClassifier",
    "ParaphraseError",
    "ParaphraseWarning",
    "ablate",
    "diff",
    "evaluate",
    "find",
    "load",
    "scan",
    "topics",
]

# Imported on first use: scikit-learn alone takes longer to load than the command takes to answer.
_HOMES = {
    "PairFeatures": "paraphrase.features.transformer",
    "ParaphraseClassifier": "paraphrase.models.classifier",
    "load": "paraphrase.models.classifier",
    "ablate": "paraphrase.evaluation.tables",
    "evaluate": "paraphrase.evaluation.tables",
    "Collection": "paraphrase.search",
    "diff": "paraphrase.search",
    "find": "paraphrase.search",
    "scan": "paraphrase.search",
    "topics": "paraphrase.search",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
