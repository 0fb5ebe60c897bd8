"""Adapting `default` to three fields that it never saw: python -m benchmarks.adapting.gain [SYSTEM...]

What is named is measured afresh, and replaces its own runs in results/adapting.json. With --resume, the runs
that are recorded there are kept.
"""

import argparse
import json
import os
import sys
import tempfile
import time
import warnings
from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

import paraphrase
from benchmarks.adapting.fields import fields
from benchmarks.tables import print_table
from paraphrase import ParaphraseClassifier
from paraphrase.models.fitting.thresholds import Target, choose_threshold
from paraphrase.storage import replacing
from training.data.model_labelled_sets import meaning

RESULTS = Path(__file__).parents[1] / "results" / "adapting.json"
# Each system's numbers of labelled pairs, and the networks that it tunes; None trains the recipe `default`.
SYSTEMS = {
    "adapted": ((50, 200, 1000), ()),
    "tuned": ((200,), ("alignment",)),
    "scratch": ((200,), None),
}
_SEEDS = 3


def remember_scores(toolkit):
    """So that a pair goes through each network once, however many models are adapted."""
    score, known = toolkit.score, {}

    def recalled(pairs):
        new = [pair for pair in dict.fromkeys(pairs) if pair not in known]
        known.update(zip(new, score(new) if new else [], strict=True))
        return np.array([known[pair] for pair in pairs]).reshape(len(pairs), len(toolkit.columns))

    toolkit.score = recalled


@cache
def shipped(tune):
    model = paraphrase.load("default")
    for name, toolkit in model.judge_.features.toolkits.items():
        if name not in tune:
            remember_scores(toolkit)
    return model


def accuracy(model, corpus):
    return model.score(corpus.pairs, corpus.grades > 0)


def measure(tune, lesson, test, seed):
    start = {"recipe": "default"} if tune is None else {"start_from": shipped(tune), "tune": tune}
    model = ParaphraseClassifier(**start, random_state=seed).fit(lesson.pairs, lesson.grades > 0)
    probability, truth = model.predict_proba(test.pairs)[:, 1], test.grades > 0
    run = {"accuracy": np.mean((probability >= 0.5) == truth), "meaning": accuracy(model, meaning("test"))}
    if tune is None:
        return run
    held_out = model.comparison_
    run |= {"before": accuracy(shipped(()), test), "meaning_before": accuracy(shipped(()), meaning("test"))}
    run |= {"estimated_gain": held_out.figures["difference"], "paraphrases": int(truth.sum())}
    for metric in "precision", "recall":
        choice = choose_threshold(held_out.expected > 0, held_out.after.probability, Target(metric, 0.95))
        passed = truth[probability >= choice.threshold]
        run[metric] = {"found": int(passed.sum()), "accepted": len(passed), "warned": bool(choice.doubt)}
    return run


def spread(values):
    return f"{100 * np.mean(values):.1f} ({100 * min(values):.1f}–{100 * max(values):.1f})"


def at_threshold(run, metric):
    found, accepted, warned = run[metric].values()
    figures = f"{100 * found / accepted:.1f} / {100 * found / run['paraphrases']:.1f}" if accepted else "none"
    return figures + "*" * warned


def report(results):
    settings = defaultdict(list)
    for key, run in results.items():
        settings[tuple(key.split("/")[:3])].append(run)
    rows, thresholds, gains = [], [], defaultdict(list)
    for (system, field, size), runs in settings.items():
        row = [
            system,
            field,
            size,
            *(spread([run[name] for run in runs]) for name in ("accuracy", "meaning")),
        ]
        if "before" not in runs[0]:
            rows.append([*row, "", "", ""])
            continue
        gains[system, size].append(gain := 100 * np.mean([run["accuracy"] - run["before"] for run in runs]))
        estimate = 100 * np.mean([run["estimated_gain"] for run in runs])
        rows.append([*row, f"{100 * runs[0]['before']:.1f}", f"{gain:+.1f}", f"{estimate:+.1f}"])
        cells = (", ".join(at_threshold(run, metric) for run in runs) for metric in ("precision", "recall"))
        thresholds.append([system, field, size, *cells])
    setting = ["system", "field", "pairs"]
    print_table("Accuracy", [*setting, "accuracy", "meaning set", "before", "gain", "own estimate"], rows)
    print_table(
        "Precision / recall at the stored threshold, by seed (*: with a warning)",
        [*setting, "--precision 0.95", "--recall 0.95"],
        thresholds,
    )
    for (system, size), values in gains.items():
        print(f"Mean gain, {system} on {size} pairs: {np.mean(values):+.1f}")


def cost():
    """Each timing has pairs of its own, since a model remembers the texts that it has just encoded."""
    pool, model = fields()["CLINC150"][0], paraphrase.load("default")

    def seconds(work, start, count=200):
        began = time.process_time()
        work(pool.pairs[start : start + count], pool.grades[start : start + count] > 0)
        return time.process_time() - began

    seconds(model.score, 0)
    scoring = seconds(model.score, 200)
    for number, tune in enumerate([[], ["alignment"], ["cross-encoder"]], 2):
        adapting = seconds(ParaphraseClassifier(start_from=model, tune=tune).fit, 200 * number)
        print(
            f"Adapting on 200 pairs, tuning {tune}: {adapting / scoring:.1f} times scoring as many",
            flush=True,
        )


def main(systems, resume):
    results = json.loads(RESULTS.read_bytes()) if RESULTS.exists() else {}
    if not resume:
        results = {key: run for key, run in results.items() if key.split("/")[0] not in systems}
    for system, (field, (pool, test)) in product(systems, fields().items()):
        sizes, tune = SYSTEMS[system]
        for size, seed in product(sizes, range(_SEEDS)):
            if size <= len(pool) and (key := f"{system}/{field}/{size}/{seed}") not in results:
                results[key] = measure(tune, pool.sample(size, seed), test, seed)
                print(key, results[key], file=sys.stderr)
                lines = [f"{json.dumps(key)}: {json.dumps(run)}" for key, run in results.items()]
                with replacing(RESULTS) as draft:
                    draft.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    report(results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "systems", nargs="*", metavar="SYSTEM", help=f"of {', '.join(SYSTEMS)}; all by default"
    )
    parser.add_argument("--resume", action="store_true", help="keep the runs that are already recorded")
    parser.add_argument("--cost", action="store_true", help="time adapting against scoring instead")
    options = parser.parse_args()
    if unknown := set(options.systems) - set(SYSTEMS):
        parser.error(f"no system is named {min(unknown)}")
    warnings.simplefilter("ignore", paraphrase.ParaphraseWarning)
    # A cache of its own, or training would go on from the checkpoints of earlier code.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PARAPHRASE_CACHE"] = folder
        if options.cost:
            cost()
        else:
            main(options.systems or list(SYSTEMS), options.resume)
