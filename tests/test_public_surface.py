"""The names that a release's user docs show, which programs may rely on. All others are free to change."""

import inspect
import pkgutil

import pytest

from paraphrase import search
from paraphrase.cli import main
from paraphrase.features.registry import TOOLKITS
from paraphrase.models.recipe import Recipe, recipe_names
from paraphrase.models.scoring.reasons import Explanation
from paraphrase.translators.registry import ENGINES
from paraphrase.translators.service import ServiceTranslator
from tests.conftest import EXAMPLES

OUTPUT = "-o --format"
LAYOUT = "--header --no-header --separator --encoding --sheet"
LABELLED = f"--columns --label-column --positive {LAYOUT} --classes --translator"
SPLITS = "--cv --test --grouped"
JUDGING = f"--model --threshold --translator {OUTPUT}"
WORKERS = "--jobs --scheduler"
FLAGS = {
    "classify": f"--classes --explain --unsure --columns {WORKERS} {JUDGING} {LAYOUT}",
    "compare": f"--classes {JUDGING}",
    "train": f"--recipe --from --tune --precision --recall -o {LABELLED}",
    "evaluate": f"--recipe --precision --recall --errors {JUDGING} {SPLITS} {LABELLED}",
    "ablate": f"--by --combinations --recipe --toolkit --plot {OUTPUT} {SPLITS} {LABELLED}",
    "features": f"--toolkit --model --columns --translator {WORKERS} {OUTPUT} {LAYOUT}",
    "find": (
        f"--against --dedupe --top --keep-columns --candidates --index --column {WORKERS} {JUDGING} {LAYOUT}"
    ),
    "scan": f"--sources --ignore --keep-in --summary --html --jobs {JUDGING}",
    "collection add": f"--texts --documents --id-column --no-id-column --column --model {WORKERS} {LAYOUT}",
    "collection remove": "",
    "collection list": OUTPUT,
    "serve": "--model --collection --host --port --allow-host --translator",
}

# The arguments that may be given by position, in their order; then those given by name.
ARGUMENTS = {
    "load": ("model", "classes"),
    "find": ("texts", "against model"),
    "scan": ("documents sources", "model keep_in"),
    "evaluate": ("data labels", "models recipes cv test grouped"),
    "ablate": ("data labels", "by toolkits cv"),
    "Collection": ("folder", "model create translators scheduler"),
    "Collection.add": ("self texts ids columns", ""),
    "Collection.add_documents": ("self documents", ""),
    "Collection.match": ("self texts top", "threshold"),
    "Collection.remove": ("self ids", ""),
    "Collection.get": ("self id", ""),
    "PairFeatures": ("", "toolkits"),
    "ParaphraseClassifier": ("", "recipe start_from tune precision recall"),
    "ParaphraseClassifier.explain": ("self X", ""),
    "ParaphraseClassifier.save": ("self folder", ""),
    "models.BPDIDEClassifier": (
        "",
        "form remove_stop_words keep_negations stem shared_weights product_term embedding encoder quantised "
        "vectors_file dimensions hidden_size optimiser population evaluations fitness_pairs loss gamma "
        "epochs patience batch_size learning_rate dropout validation_fraction",
    ),
    "features.registry.Toolkit": ("", "translated"),
    "translators.registry.make_translator": ("spec", ""),
    "translators.service.Request": ("path body", ""),
}

# The docs show these attributes of results, and not the results' classes, which may move.
ATTRIBUTES = {
    search.Match: "row_1 row_2",
    search.FindResult: "matches kept",
    search.CollectionMatch: "id text probability score columns",
    search.Entry: "id text columns row added",
    search.Changes: "added replaced unchanged unread",
    search.Passage: "document start end kind manner sentences",
    search.DocumentResult: "name share by_source quotation_share tricks",
    search.ScanResult: "documents passages groups texts to_html",
    Explanation: "conflicts",
    Recipe: (
        "toolkits name three_class_toolkits settings columns classifier classifier_settings split_by folds "
        "held_out costly_toolkits settle_below settle_above settle_overlap settle_rejections_by preparation"
    ),
    ServiceTranslator: "request read_reply read_error may_pass is_too_large setting send translate_batch",
}

RIVALS = "rnn siamese-cnn-lstm ca-rnn att-sia-bilstm lstm-fnn-attention cete sts-am"
FIGURES = (
    "name accuracy precision recall f1 macro_f1 g_mean roc_auc accuracy_low accuracy_high calibration_error "
    "difference difference_low difference_high"
)
COLUMNS = {
    "classify pairs.tsv --model fast": "text_1 text_2 prediction probability",
    "classify pairs.tsv --model fast --explain": (
        "text_1 text_2 prediction probability stage conflicts adds aligned only_in_1 only_in_2 effects "
        "passage_1 passage_2"
    ),
    "evaluate labelled.tsv --model fast --recall 0.9": (f"{FIGURES} pairs signature suggested_threshold"),
    "ablate labelled.tsv --toolkit bleu --toolkit difflib --cv 2": f"{FIGURES} columns seconds signature",
    "features pairs.tsv --toolkit li --toolkit umbc": ("text_1 text_2 li.plain li.weighted umbc.similarity"),
    "find questions.txt --model fast": "text_1 text_2 row_1 row_2 probability group",
    "scan essay.md --sources sources --model fast": (
        "document start end source source_start source_end probability"
    ),
    "scan essay.md --sources sources --model fast --summary": "document source share",
}


@pytest.mark.parametrize("line", FLAGS)
def test_flags_stay(line):
    command = main
    for word in line.split():
        command = command.commands[word]
    flags = {flag for option in command.params for flag in option.opts + option.secondary_opts}
    assert set(FLAGS[line].split()) <= flags


@pytest.mark.parametrize("name", ARGUMENTS)
def test_arguments_stay(name):
    by_position, by_name = (names.split() for names in ARGUMENTS[name])
    parameters = inspect.signature(pkgutil.resolve_name(f"paraphrase.{name}")).parameters
    positional = [key for key, value in parameters.items() if value.kind == value.POSITIONAL_OR_KEYWORD]
    assert positional[: len(by_position)] == by_position
    assert set(by_name) <= set(parameters)


@pytest.mark.parametrize("kind", ATTRIBUTES, ids=lambda kind: kind.__name__)
def test_attributes_stay(kind):
    declared = (name for base in kind.__mro__ for name in inspect.get_annotations(base))
    assert set(ATTRIBUTES[kind].split()) <= {*dir(kind), *declared}


@pytest.mark.parametrize("line", COLUMNS)
def test_output_columns_stay(line, run, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    promised = COLUMNS[line].split()
    assert run(*line.split()).stdout.splitlines()[0].split("\t")[: len(promised)] == promised


@pytest.mark.parametrize(
    ("names", "promised"),
    [
        (
            TOOLKITS,
            "bleu difflib dkpro semilar li umbc contrast lexical facts order alignment cosine bertscore "
            f"bpd-ide cross-encoder {RIVALS}",
        ),
        (recipe_names(), f"fast small stacked default bleu mt-ensemble bpd-ide cross-encoder scan {RIVALS}"),
        (ENGINES, "gloss memory:FILE google microsoft yandex libre google-web marian[:MODEL] none"),
    ],
)
def test_names_stay(names, promised):
    assert set(promised.split()) <= set(names)
