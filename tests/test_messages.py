"""Every message that the page or the report can show has its Russian, and the catalogue has nothing else."""

import ast
import json
import pickle
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from paraphrase.errors import file_error
from paraphrase.messages import Message, Plural, joined, say
from paraphrase.messages.catalogue import catalogue, catalogue_files

PACKAGE = Path(__file__).parents[1] / "paraphrase"
KEYWORDS = {"Message": (1,), "Plural": (1, 2), "_": (1,), "ngettext": (1, 2)}
OPTIONS = {"silent": "false", "parse_template_string": True}
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
# Where a bare sentence can reach only a terminal or a Python program: the server neither fits nor evaluates,
# is given no labels, recipe or cluster, checks its requests' types, and loads its models as it starts.
ENGLISH_ONLY = (
    "cli/",
    "evaluation/",
    "features/feature_set.py",
    "features/inputs.py",
    "features/kravchenko/semilar/",
    "features/neural/",
    "features/registry.py",
    "features/stacking.py",
    "features/transformer.py",
    "io/tables/labelled.py",
    "io/tables/labels.py",
    "models/bpd_ide_classifier.py",
    "models/classifier.py",
    "models/fitting/",
    "models/recipe.py",
    "networks/",
    "parallel.py",
)
SPEAKERS = {"ParaphraseError", "file_error", "about_file", "warn", "Refusal", "TryAgain", "UnusableLabels"}


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def has_words(template):
    return bool(re.search("[A-Za-z]", re.sub(r"\{.*?\}", "", template)))


@pytest.fixture(scope="module")
def written():
    """The kind of every message in the source, with its file."""
    found = {}
    for suffix, extractor in EXTRACTORS.items():
        for path in PACKAGE.rglob(f"*{suffix}"):
            for _, kind, _, _ in extract_from_file(extractor, path, KEYWORDS, options=OPTIONS):
                found[kind if isinstance(kind, str) else kind[0]] = str(path.relative_to(PACKAGE))
    return {kind: place for kind, place in found.items() if has_words(kind)}


def singular(entry):
    return entry.id[0] if entry.pluralizable else entry.id


def test_every_message_has_its_russian(written):
    assert {kind: place for kind, place in written.items() if kind not in catalogue("ru")} == {}


def test_the_catalogue_has_no_unused_or_repeated_entry(written):
    entries = Counter()
    for path in catalogue_files("ru"):
        with path.open("rb") as file:
            entries.update(singular(entry) for entry in read_po(file) if entry.id)
    assert [kind for kind, count in entries.items() if count > 1 or kind not in written] == []


def test_a_translation_has_every_form_and_the_parameters_of_its_message():
    for entry in filter(lambda entry: entry.id, catalogue("ru")):
        english, forms = (entry.id[1], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        assert len(forms) == (3 if entry.pluralizable else 1), english
        assert all(form and fields(form) - {"count"} == fields(english) - {"count"} for form in forms), (
            english
        )


@pytest.fixture(scope="module")
def spoken():
    """Each argument of each error and warning in the source, with its file and line."""
    return [
        (f"{path.relative_to(PACKAGE).as_posix()}:{call.lineno}", argument)
        for path in PACKAGE.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) in SPEAKERS
        for argument in call.args
    ]


def test_no_sentence_that_the_page_can_show_bypasses_the_catalogue(spoken):
    bare = [place for place, argument in spoken if is_bare_sentence(argument)]
    assert [place for place in bare if not place.startswith(ENGLISH_ONLY)] == []


def is_bare_sentence(node):
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and " " in node.value and has_words(node.value)
    is_built = isinstance(node, ast.JoinedStr | ast.BinOp | ast.IfExp)
    return is_built and any(map(is_bare_sentence, ast.iter_child_nodes(node)))


def test_the_librarys_messages_name_no_flags(written, spoken):
    texts = [(place, kind) for kind, place in written.items()]
    texts += [(place, ast.unparse(argument)) for place, argument in spoken if is_bare_sentence(argument)]
    named = [place for place, text in texts if re.search(r"(?<![\w-])--[a-z]", text)]
    assert [place for place in named if not place.startswith("cli/")] == []


def test_a_message_keeps_its_russian_through_another_process_and_through_json():
    error = file_error(
        Path("a{0}.csv"), joined([Message("{size:,.1f}", size=1234.5, setting="sheet"), "{x}"]), 3
    )
    copies = [
        pickle.loads(pickle.dumps(error)).message,
        Message.from_data(json.loads(json.dumps(error.message.as_data()))),
    ]
    assert str(error) == "a{0}.csv, line 3: 1,234.5; {x}"
    for copy in copies:
        assert (say(copy, "ru"), copy.setting) == ("a{0}.csv, строка 3: 1\xa0234,5; {x}", "sheet")
    assert error.cause == "line 3: 1,234.5; {x}"


def test_a_plural_follows_its_count():
    assert [Plural("{count} row", "{count} rows", count) for count in (1, 2)] == ["1 row", "2 rows"]
