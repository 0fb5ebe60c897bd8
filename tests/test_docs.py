"""The manual's examples run, and its links lead somewhere.

A `sh` or `python` block is run in a folder that holds `examples/`, and a `toml` block is saved there as
`recipe.toml`. Commands that need more than that are written as indented text. The figures that a
`console` block or a doctest shows, to two decimals, are compared with those printed.
"""

import doctest
import re
import shlex
import shutil
import sys
import tomllib
from types import ModuleType
from unittest.mock import patch

import pytest

from paraphrase.features.registry import TOOLKITS
from tests.conftest import EXAMPLES

ROOT = EXAMPLES.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FIGURE = re.compile(r"([-+]?\d+(?:\.\d+(?:e-\d+)?|e-\d+))")
BAR = re.compile(r"(?<= )[-+]+$", re.MULTILINE)
# A figure that is shown with a sign is in log-odds; any other is a probability or a share.
TOLERANCE, LOG_ODDS_TOLERANCE = 0.02, 0.5


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def is_as_shown(shown, printed):
    """A score's last digits depend on the processor, and so do the bars drawn from it."""
    ours, theirs = (FIGURE.split(BAR.sub("", text)) for text in (shown, printed))
    return [part.split() for part in ours[::2]] == [part.split() for part in theirs[::2]] and all(
        abs(float(one) - float(other)) <= (LOG_ODDS_TOLERANCE if one[0] in "+-" else TOLERANCE)
        for one, other in zip(ours[1::2], theirs[1::2], strict=True)
    )


class FigureChecker(doctest.OutputChecker):
    def check_output(self, want, got, optionflags):
        return super().check_output(want, got, optionflags) or is_as_shown(want, got)


@pytest.mark.parametrize(
    ("printed", "agrees"),
    [
        ("yes 0.995 no 6.5e-05 -5.1 ---", True),
        ("yes 0.95 no 6.5e-05 -5.1 ---", False),
        ("yes 0.995 no 6.5e-05 +5.1 +++", False),
        ("no 0.995 no 6.5e-05 -5.1 ---", False),
    ],
)
def test_figures_are_compared_within_a_tolerance(printed, agrees):
    assert is_as_shown("yes 0.99 no 0.00 -5.34 ----", printed) == agrees


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
@patch.dict(TOOLKITS)
def test_examples_run(page, run, shipped, tmp_path, monkeypatch):
    shipped("default")
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "example", module := ModuleType("example"))
    for language, code in blocks(page):
        if language == "toml":
            (tmp_path / "recipe.toml").write_text(code, encoding="utf-8")
        elif language == "sh":
            for line in code.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                assert program == "paraphrase"
                run(*arguments)
        elif language == "console":
            line, shown = code.split("\n", 1)
            printed = run(*shlex.split(line)[2:]).stdout
            assert is_as_shown(shown, printed), printed
        elif code.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(code, vars(module), page.name, None, 0)
            assert not doctest.DocTestRunner(FigureChecker()).run(example).failed
        else:
            exec(code, vars(module))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]


def test_the_terms_name_every_shipped_file_of_weights():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["license"] != "MIT" and "NOTICE.md" in project["license-files"]
    named = re.findall(r"`(paraphrase/[^`]+)`", (ROOT / "NOTICE.md").read_text(encoding="utf-8"))
    files = [
        path for kind in ("safetensors", "npz", "gz") for path in (ROOT / "paraphrase").rglob(f"*.{kind}")
    ]
    assert (
        files
        and [path for path in files if not any(path.is_relative_to(ROOT / name) for name in named)] == []
    )
