"""The model folder: versioned JSON and plain arrays."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from paraphrase.encoders.hub import WEIGHT_FILES, DownloadFailed
from paraphrase.errors import ParaphraseError, file_error
from paraphrase.features.feature_set import OFFLINE_ENGINES, FeatureSet
from paraphrase.features.toolkit import StoredToolkit
from paraphrase.messages import Message
from paraphrase.models.recipe import as_recipe, names_file
from paraphrase.models.scoring.correction import Correction
from paraphrase.models.scoring.fitted_classifier import FittedClassifier, Indices
from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.scores import DEFAULT_THRESHOLD
from paraphrase.pairs import CLASSES
from paraphrase.storage import replacing
from paraphrase.version import __version__

FORMAT = 2  # Format 1 has no corrections.
SHIPPED_MODELS = ("default", "small", "stacked", "fast")
SHIPPED = Path(__file__).with_name("shipped")

_DESCRIPTION, _WEIGHTS, _SOURCES = "model.json", "weights.safetensors", "sources"
_CLASSIFIERS = ("detector", "grader", "screen", "screen_grader")
# What a folder's recipe means by a key that it lacks.
_UNRECORDED = {"preparation": 1, "settle_overlap": 0.3}
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    OSError,
    RecursionError,
    SafetensorError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class StoredModel:
    """`labels` are what the library calls each of `CLASSES[len(labels)]`."""

    judge: Judge
    labels: list[Any]
    threshold: float


def check_destination(folder: Path) -> None:
    """Saving replaces the folder, so it must hold nothing but an earlier model."""
    nearest = next(path for path in folder.resolve().parents if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise file_error(folder, Message("cannot be written in {folder}", folder=nearest))
    if not folder.exists():
        return
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else {""}
    if names and not {_DESCRIPTION, _WEIGHTS} <= names <= {_DESCRIPTION, _WEIGHTS, _SOURCES}:
        raise file_error(
            folder, Message("holds something other than a model, and would be replaced; choose a new folder")
        )


def save_model(
    judge: Judge,
    folder: str | Path,
    labels: Sequence[Any] | None = None,
    threshold: float = DEFAULT_THRESHOLD,
) -> None:
    folder = Path(folder)
    check_destination(folder)
    recipe = asdict(judge.recipe)
    for settings in recipe["settings"].values():  # The user's files are copied in; their paths are not kept.
        for key, value in settings.items():
            if names_file(key) and value and Path(value).exists():
                settings[key] = Path(value).name
    description: dict[str, Any] = {
        "format": FORMAT,
        "made_by": f"paraphrase {__version__}",
        "recipe": recipe,
        "labels": list(labels or (grade.label for grade in CLASSES[judge.classes])),
        "threshold": float(threshold),
        "toolkits": list(judge.features.toolkits),
        "engines": list(judge.features.translators),
        "columns": judge.features.columns,
        "languages": judge.languages,
        "window": judge.window,
        "corrections": len(judge.corrections),
    }
    arrays: dict[str, Any] = {"typical": judge.typical, "seen": judge.seen}
    for name in _CLASSIFIERS:
        arrays |= classifier.to_arrays(name) if (classifier := getattr(judge, name)) else {}
    for number, correction in enumerate(judge.corrections):
        arrays |= correction.to_arrays(f"correction.{number}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with replacing(folder) as draft:
        draft.mkdir()
        (draft / _WEIGHTS).write_bytes(save(arrays))
        for name, toolkit in judge.features.toolkits.items():
            if isinstance(toolkit, StoredToolkit):
                (draft / _SOURCES / name).mkdir(parents=True)
                toolkit.save(draft / _SOURCES / name)
        # A copied encoder's weights have a fingerprint of their own, which is not worked out on every load.
        files = sorted(path for path in draft.rglob("*") if path.is_file() and not path.match(WEIGHT_FILES))
        description["checksums"] = {path.relative_to(draft).as_posix(): _checksum(path) for path in files}
        (draft / _DESCRIPTION).write_text(json.dumps(description, indent=1) + "\n")


def _checksum(path: Path) -> str:
    """Git may change a text file's line ends on checkout, so those do not count."""
    content = path.read_bytes()
    return hashlib.sha256(
        content.replace(b"\r", b"") if path.suffix in (".json", ".txt") else content
    ).hexdigest()


def _require_intact(folder: Path, checksums: dict[str, str]) -> None:
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    for name, expected in checksums.items():
        if name not in files or _checksum(files[name]) != expected:
            raise ParaphraseError(
                Message(
                    "the model is damaged: {name:.100} is missing or has changed since it was saved",
                    name=name,
                )
            )


def load_model(model: str | Path, translators: Sequence[str] | None = None) -> StoredModel:
    """A shipped model by its name, or the one in a folder."""
    is_shipped = model in SHIPPED_MODELS
    folder = SHIPPED / model if is_shipped else Path(model)
    if not (folder / _DESCRIPTION).is_file():
        raise ParaphraseError(
            Message(
                "expected a model among {known} or a model's folder; got {given}",
                known=", ".join(SHIPPED_MODELS),
                given=model,
            )
        )
    for path in [] if is_shipped else folder.rglob("*"):
        if not path.resolve().is_relative_to(folder.resolve()) or not (path.is_file() or path.is_dir()):
            raise file_error(
                path, Message("a model may hold only plain files, and no link that leaves its folder")
            )
    try:
        return _read(folder.resolve(), translators)
    except DownloadFailed:
        raise
    except ParaphraseError as error:
        raise file_error(model, error.message) from None
    except _DAMAGE as error:
        cause = Message("the model is damaged ({reason})", reason=f"{type(error).__name__}: {error}")
        raise file_error(model, cause) from None


def _read(folder: Path, translators: Sequence[str] | None) -> StoredModel:
    description = json.loads((folder / _DESCRIPTION).read_bytes())
    if description["format"] not in range(1, FORMAT + 1):
        raise ParaphraseError(
            Message(
                "the model has format {found:.20}, and this release reads up to {known}; upgrade paraphrase",
                found=repr(description["format"]),
                known=FORMAT,
            )
        )
    _require_intact(folder, description.get("checksums", {}))
    recipe = as_recipe(_UNRECORDED | description["recipe"])
    features = FeatureSet(
        description["toolkits"], _engines(description["engines"], translators), recipe.settings
    )
    for name, toolkit in features.toolkits.items():
        if isinstance(toolkit, StoredToolkit):
            toolkit.load(folder / _SOURCES / name)

    arrays = load_file(folder / _WEIGHTS)
    places = _places_today(description["columns"], description["engines"], features)
    typical = np.zeros(len(features.columns))
    typical[places] = arrays["typical"]
    grader, screen, screen_grader = (
        FittedClassifier.from_arrays(arrays, name, places) if f"{name}.places" in arrays else None
        for name in _CLASSIFIERS[1:]
    )
    corrections = description["corrections"] if description["format"] > 1 else 0
    judge = Judge(
        recipe,
        features,
        FittedClassifier.from_arrays(arrays, "detector", places),
        grader,
        screen,
        typical,
        int(description["window"]),
        list(description["languages"]),
        arrays["seen"],
        screen_grader,
        tuple(
            Correction.from_arrays(arrays, f"correction.{number}", places) for number in range(corrections)
        ),
    )
    for classifier in filter(None, (judge.detector, grader, screen, screen_grader)):
        classifier.check(len(features.columns))
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise ValueError("some weights are not numbers")
    judge.require_classes(len(description["labels"]))
    return StoredModel(judge, list(description["labels"]), float(description["threshold"]))


def _places_today(columns: list[str], engines: list[str], features: FeatureSet) -> Indices:
    """Columns are found by name, so a toolkit may gain more. Engines replace those recorded, in order."""
    renamed = dict(zip(engines, features.translators, strict=True))
    parts = (column.partition("@") for column in columns)
    return np.array(
        [features.columns.index(name + at + renamed.get(engine, "")) for name, at, engine in parts], np.int32
    )


def _engines(recorded: list[str], given: Sequence[str] | None) -> Sequence[str]:
    """A model alone never makes text leave the machine, or a file be read: the user names such engines."""
    if not recorded or (not given and set(recorded) <= OFFLINE_ENGINES):
        return recorded
    if len(given or ()) != len(recorded):
        raise ParaphraseError(
            Message(
                "the model was trained on translations by {engines}; "
                "name a translator for each, in that order",
                engines=", ".join(recorded),
                setting="translator",
            )
        )
    return list(given or ())
