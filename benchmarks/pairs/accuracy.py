"""Test figures of our models and the peers: python -m benchmarks.pairs.accuracy [SYSTEM...] [--test NAME]...

What is named is measured afresh, and replaces its own figures in results/accuracy.json.
"""

import argparse
import json
import sys
from functools import cache, partial
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import roc_auc_score

from benchmarks.peers import PEERS, load_peer
from benchmarks.tables import print_table, with_interval
from paraphrase.evaluation.metrics import calibration_error, reliability, summary
from paraphrase.models.folder import load_model
from paraphrase.models.scoring.scores import DEFAULT_THRESHOLD, Stage
from paraphrase.pairs import Grade, two_class_grades
from training.__main__ import main as train
from training.data.corpora import (
    Corpus,
    msrp,
    multipit,
    paraphraser,
    paws,
    quora,
    rupaws,
    stsb_scored,
    unseen,
)
from training.data.model_labelled_sets import meaning, meaning_kinds
from training.pairs.classifiers import fitted_default, fitted_small
from training.places import ROOT

RESULTS = Path(__file__).parents[1] / "results" / "accuracy.json"
PLOT = Path(__file__).parents[2] / "docs" / "images" / "reliability.png"
MODELS = ("default", "small", "stacked", "fast")
CORPORA = {
    "ParaPhraser": paraphraser,
    "MSRP": msrp,
    "PAWS": lambda split: paws(split).sample(2000),
    "Quora": quora,
    "RuPAWS": rupaws,
    "MultiPIT": multipit,
    "model-labelled": meaning,
}
REFITTED = ("small", "default")
CALIBRATED = ("ParaPhraser", "MSRP", "Quora")
LANGUAGES = {
    "en": "English",
    "ru": "Russian against English",
    "de": "German",
    "es": "Spanish",
    "fr": "French",
}
STSB_SAMPLE = 400
PAIRS_FOR_A_THRESHOLD = 400
# The cross-encoder peer reads only English.
NOT_ENGLISH = {
    "ParaPhraser",
    "RuPAWS",
    *(f"STS-B, {name}" for code, name in LANGUAGES.items() if code != "en"),
}


@cache
def scorer(system):
    return load_peer(system) if system in PEERS else load_model(system).judge.score


def probabilities(system, pairs):
    scores = scorer(system)(pairs)
    return np.asarray(scores if system in PEERS else scores.probability, float)


def best_threshold(system, dev):
    """A peer gets a threshold of its own for each corpus, from the dev part."""
    dev = dev.sample(PAIRS_FOR_A_THRESHOLD)
    scores = probabilities(system, dev.pairs)
    return max(np.unique(scores), key=lambda least: ((scores >= least) == (dev.grades > 0)).sum())


def on_corpus(name, system):
    test, is_peer = CORPORA[name]("test"), system in PEERS
    scores = scorer(system)(test.pairs)
    probability, truth = np.asarray(scores if is_peer else scores.probability, float), test.grades > 0
    accepted = probability >= (best_threshold(system, CORPORA[name]("dev")) if is_peer else DEFAULT_THRESHOLD)
    found = summary(two_class_grades(test.grades), two_class_grades(accepted), probability.clip(0, 1))
    found["roc_auc"] = roc_auc_score(truth, probability)
    if name == "model-labelled":
        kinds = np.array(meaning_kinds("test"))
        found["kinds"] = {kind: (accepted == truth)[kinds == kind].mean() for kind in dict.fromkeys(kinds)}
    if not is_peer:
        found["settled"] = (scores.stage == Stage.CHEAP_FEATURES).mean()
        found["calibration_error"] = calibration_error(truth, probability)
        found["reliability"] = [part.tolist() for part in reliability(truth, probability)]
        if name == "ParaPhraser":
            found["three_classes"] = summary(test.grades, scores.grades(3), probability)
    return found


def on_unseen(system):
    """A classifier that is fitted on the fields' dev parts is fitted again, without the field at hand."""
    stages = REFITTED[: REFITTED.index(system) + 1] if system in REFITTED else ()
    if stages and train(["--only", *(f"{stage}-features" for stage in stages)]):
        sys.exit(1)
    parts = {}
    for name, part in unseen("test").items():
        if stages:
            judge = fitted_small(ROOT, f"unseen-{name}")
            judge = fitted_default(ROOT, judge, f"unseen-{name}") if system == "default" else judge
            scores = judge.score(part.pairs).probability
        else:
            scores = probabilities(system, part.pairs)
        parts[name] = roc_auc_score(part.grades > 0, scores)
    return {"roc_auc": np.mean(list(parts.values())), "parts": parts}


def on_stsb(code, system):
    pairs, scores = stsb_scored("test", code, "en" if code == "ru" else code)
    test = Corpus(pairs, Grade.PARAPHRASE * (np.array(scores) >= 4)).sample(STSB_SAMPLE)
    return {"roc_auc": roc_auc_score(test.grades > 0, probabilities(system, test.pairs))}


TESTS = {
    "unseen": on_unseen,
    **{name: partial(on_corpus, name) for name in CORPORA},
    **{f"STS-B, {name}": partial(on_stsb, code) for code, name in LANGUAGES.items()},
}


def report(results):
    systems = [system for system in (*MODELS, *PEERS) if system in results]

    def row(title, show, *keys):
        cells = []
        for system in systems:
            found = results[system]
            for key in keys:
                found = found.get(key) if found else None
            cells.append("" if found is None else show(found))
        return [title, *cells]

    def names(test, key):
        return next((found[test][key] for found in results.values() if key in found.get(test, {})), ())

    decimal, percent = "{:.3f}".format, lambda share: f"{100 * share:.0f}"
    tables = {
        "ROC AUC": [row(name, decimal, name, "roc_auc") for name in TESTS],
        "Unseen fields": [row(part, decimal, "unseen", "parts", part) for part in names("unseen", "parts")],
        "Accuracy": [row(name, with_interval, name) for name in CORPORA]
        + [row("ParaPhraser, three classes", with_interval, "ParaPhraser", "three_classes")],
        "Calibration error": [row(name, decimal, name, "calibration_error") for name in CALIBRATED],
        "Settled by the first stage, %": [row(name, percent, name, "settled") for name in CORPORA],
        "By kind": [
            row(kind, percent, "model-labelled", "kinds", kind) for kind in names("model-labelled", "kinds")
        ],
    }
    for title, rows in tables.items():
        print_table(title, ["test", *systems], rows)


def plot_reliability(results):
    figure = Figure(figsize=(10, 3.5), layout="constrained")
    for axes, corpus in zip(figure.subplots(1, len(CALIBRATED), sharey=True), CALIBRATED, strict=True):
        axes.plot([0, 1], [0, 1], color="grey", linewidth=0.8)
        for number, system in enumerate(MODELS):
            if corpus in results.get(system, {}):
                axes.plot(*results[system][corpus]["reliability"][:2], "o-", color=f"C{number}", label=system)
        axes.set(title=f"{corpus}, test", xlabel="probability given")
    figure.axes[0].set_ylabel("share that are paraphrases")
    figure.axes[0].legend()
    figure.savefig(PLOT, dpi=90)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=[*MODELS, *PEERS], metavar="SYSTEM")
    parser.add_argument("--test", action="append", choices=TESTS)
    arguments = parser.parse_args()
    results = json.loads(RESULTS.read_text())
    for system in arguments.systems:
        for test in arguments.test or TESTS:
            if system != "cross-encoder peer" or test not in NOT_ENGLISH:
                results.setdefault(system, {})[test] = TESTS[test](system)
                RESULTS.write_text(json.dumps(results, indent=1) + "\n")
    report(results)
    plot_reliability(results)
