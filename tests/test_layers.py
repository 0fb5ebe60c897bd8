"""The import check reads `import` statements. These tests cover the modules that are named in strings."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
MODULE_NAME = re.compile(r"(paraphrase(?:\.\w+)+)(?::\w+|\.)?")


def named_modules(source):
    strings = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [found[1] for string in strings if (found := MODULE_NAME.fullmatch(str(string)))]


def may_import(importer, imported):
    for contract in filter(lambda contract: contract["type"] == "layers", CONTRACTS):
        heights = {
            f"{container}.{name.strip()}.": -depth
            for container in contract["containers"]
            for depth, layer in enumerate(contract["layers"])
            for name in layer.split("|")
        }
        upper, lower = (
            next(filter(f"{module}.".startswith, heights), None) for module in (importer, imported)
        )
        if upper and lower and upper != lower and heights[upper] <= heights[lower]:
            return False
    return True


@pytest.mark.parametrize(
    ("importer", "imported", "allowed"),
    [
        ("features.registry", "features.kravchenko.bleu", True),
        ("features.registry", "networks.bpd_ide", True),
        ("features.registry", "models.classifier", False),
        ("search.reuse.report", "search.duplicates", False),
    ],
)
def test_the_layers_are_read_as_the_import_check_reads_them(importer, imported, allowed):
    assert may_import(f"paraphrase.{importer}", f"paraphrase.{imported}") == allowed


def test_a_module_named_in_a_string_lies_in_the_same_layer_or_below():
    references = {
        (".".join(path.relative_to(ROOT).with_suffix("").parts), named)
        for path in (ROOT / "paraphrase").rglob("*.py")
        for named in named_modules(path.read_text("utf-8"))
    }
    registries = {"paraphrase.features.registry", "paraphrase.translators.registry"}
    assert registries <= {importer for importer, _ in references}
    assert [reference for reference in references if not may_import(*reference)] == []
