"""The pair models: their estimators, their recipes and their folder."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from paraphrase.models.bpd_ide_classifier import BPDIDEClassifier

__all__ = ["BPDIDEClassifier"]


def __getattr__(name: str) -> Any:
    """Imported on first use, so that scoring does not wait for scikit-learn."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from paraphrase.models.bpd_ide_classifier import BPDIDEClassifier

    return BPDIDEClassifier
