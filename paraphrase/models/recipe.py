"""Recipes: which toolkits feed which classifier, as plain data."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, get_args, get_origin

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.features.registry import toolkit_named
from paraphrase.text.preparation import LATEST_PREPARATION

_BUILT_IN = Path(__file__).with_name("recipes")
_LARGEST_FILE = 1 << 20
CLASSIFIERS = ("gradient-boosting", "logistic-boosting", "logistic-regression", "random-forest", "svm")


@dataclass(frozen=True)
class Recipe:
    """The fields are the keys of a recipe file, which docs/train.md explains."""

    toolkits: list[str]
    name: str = "custom"
    three_class_toolkits: list[str] = field(default_factory=list)
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    classifier: str = "gradient-boosting"
    classifier_settings: dict[str, Any] = field(default_factory=dict)
    split_by: str = ""
    folds: int = 3
    held_out: float = 0.0
    costly_toolkits: list[str] = field(default_factory=list)
    settle_below: float = 0.0
    settle_above: float = 1.0
    settle_overlap: float = 0.3
    settle_rejections_by: str = ""
    near_copy: float = 1.0
    reject_conflicts: bool = False
    preparation: int = LATEST_PREPARATION

    def __post_init__(self) -> None:
        for key in fields(self):
            if not _fits(getattr(self, key.name), key.type):
                expected = key.type if get_origin(key.type) else getattr(key.type, "__name__", key.type)
                raise ParaphraseError(f"{key.name}: expected {expected}, got {getattr(self, key.name)!r:.60}")
        for name in self.toolkits + self.three_class_toolkits:
            toolkit_named(name)
        if self.classifier not in CLASSIFIERS:
            raise ParaphraseError(
                f"classifier: expected one of {', '.join(CLASSIFIERS)}; got {self.classifier!r}"
            )
        if self.split_by and not self.classifier.startswith("logistic"):
            raise ParaphraseError("split_by needs the classifier logistic-regression or logistic-boosting")
        if self.folds < 2 or not 0 <= self.held_out < 1 or not 0 <= self.settle_below <= 0.5:
            raise ParaphraseError(
                "expected folds from 2, held_out from 0 to under 1, settle_below from 0 to 0.5"
            )
        if not 0.5 <= self.settle_above <= 1 or not all(
            0 <= x <= 1 for x in (self.settle_overlap, self.near_copy)
        ):
            raise ParaphraseError(
                "expected settle_above from 0.5 to 1, and settle_overlap and near_copy from 0 to 1"
            )
        if not 1 <= self.preparation <= LATEST_PREPARATION:
            raise ParaphraseError(
                f"preparation: expected from 1 to {LATEST_PREPARATION}; for a later one, upgrade paraphrase"
            )
        cheap = set(self.toolkits) - set(self.costly_toolkits)
        if self.costly_toolkits and (
            not set(self.costly_toolkits) <= set(self.toolkits) or "lexical" not in cheap
        ):
            raise ParaphraseError(
                "costly_toolkits must be among toolkits, and leave lexical for the first stage"
            )

    def with_toolkits(self, toolkits: Sequence[str]) -> "Recipe":
        """The same classifier and settings over other toolkits."""
        settings = {name: values for name, values in self.settings.items() if name in toolkits}
        emptied: dict[str, Any] = {"three_class_toolkits": [], "columns": [], "costly_toolkits": []}
        split_by = self.split_by if self.split_by.partition(".")[0] in toolkits else ""
        return replace(self, toolkits=list(toolkits), settings=settings, split_by=split_by, **emptied)

    def toolkits_for(self, classes: int) -> list[str]:
        return list(dict.fromkeys(self.toolkits + (self.three_class_toolkits if classes == 3 else [])))


RecipeSpec = str | Path | Mapping[str, Any] | Recipe


def _fits(value: Any, kind: Any) -> bool:
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_fits(item, get_args(kind)[0]) for item in value)
    if get_origin(kind) is dict:
        return isinstance(value, dict) and all(_fits(item, get_args(kind)[1]) for item in value.values())
    return kind is Any or isinstance(value, int | float if kind is float else kind)


def recipe_names() -> list[str]:
    return sorted(path.stem for path in _BUILT_IN.glob("*.toml"))


def as_recipe(spec: RecipeSpec) -> Recipe:
    """From a built-in recipe's name, the path of a TOML file, or a mapping with the same keys."""
    if isinstance(spec, Recipe):
        return spec
    if isinstance(spec, Mapping):
        keys = [key.name for key in fields(Recipe)]
        if strays := [key for key in spec if key not in keys]:
            raise ParaphraseError(f"unknown key {strays[0]!r} in a recipe; expected {', '.join(keys)}")
        if "toolkits" not in spec:
            raise ParaphraseError("a recipe needs the key toolkits")
        return Recipe(**spec)
    path = _BUILT_IN / f"{spec}.toml" if spec in recipe_names() else Path(spec)
    if not path.is_file() or path.stat().st_size > _LARGEST_FILE:
        raise ParaphraseError(
            f"expected a recipe among {', '.join(recipe_names())} or a TOML file; got {spec}"
        )
    try:
        recipe = as_recipe({"name": path.stem} | tomllib.loads(path.read_text(encoding="utf-8-sig")))
        for settings in recipe.settings.values():
            settings |= {
                key: _confined(value, path.parent) for key, value in settings.items() if names_file(key)
            }
    except (ValueError, RecursionError) as error:
        raise file_error(path, str(error)) from None
    return recipe


def names_file(setting: str) -> bool:
    return setting.endswith(("encoder", "file", "vectors"))


def _confined(value: Any, folder: Path) -> Any:
    """A path in a recipe file starts at the file's folder, and may not leave it."""
    if not isinstance(value, str):
        return value
    path = (folder / value).resolve()
    if not path.is_relative_to(folder.resolve()) or (Path(value).exists() and not path.exists()):
        raise ParaphraseError(f"{value} is outside the recipe's folder; move the recipe to a folder above it")
    return str(path) if path.exists() else value
