"""The experiments of the BPD-IDE paper, scaled to one core, on the corpora's test splits.

Each result is written to results/bpd_ide.json as it comes. With --resume, the runs that are already
there are kept. The tables of docs/bpd-ide.md are printed at the end.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit

from paraphrase.evaluation.metrics import summary
from paraphrase.io.tables.labelled import read_labelled
from paraphrase.io.tables.options import TableOptions
from paraphrase.models.bpd_ide_classifier import BPDIDEClassifier
from paraphrase.networks.bpd_ide.settings import EMBEDDINGS, LOSSES, OTHER_OPTIMISERS
from paraphrase.networks.rivals.registry import RIVALS
from paraphrase.networks.rivals.settings import RivalSettings
from paraphrase.networks.rivals.training import train_rival
from paraphrase.pairs import Floats
from paraphrase.storage import replacing
from training.data import corpora
from training.data.corpora import Corpus

RESULTS = Path(__file__).parents[1] / "results" / "bpd_ide.json"
PAPER_FORM = {"form": "paper", "hidden_size": 16}
PAPER = PAPER_FORM | {"optimiser": "clustering-de"}
VARIANTS = {
    "random weights": {"optimiser": "random", "loss": "cross-entropy"},
    "random weights + focal loss": {"optimiser": "random"},
    "evolution + focal loss": {"optimiser": "clustering-de"},
    "random weights, one reader": {"optimiser": "random", "loss": "cross-entropy", "shared_weights": True},
}
SEEDS = (0, 1, 2)
SNLI_TRAINING_PAIRS = 8000
ONE_HOT_WORDS = 500
RANKED_AGAINST = "Two people are kickboxing and spectators are watching"
MEASURES = ("accuracy", "recall", "precision", "f1", "g_mean", "roc_auc", "starting_error", "held_out_loss")


@dataclass(frozen=True)
class Run:
    experiment: str
    corpus: str
    name: str
    settings: dict[str, Any] = field(default_factory=dict)
    seed: int = 0

    @property
    def row(self) -> str:
        return f"{self.experiment} | {self.corpus} | {self.name}"

    @property
    def key(self) -> str:
        return f"{self.row} | {self.seed}"


def runs() -> Iterator[Run]:
    """The most telling runs come first."""
    for corpus in ("SICK", "SNLI", "MSRP"):
        for name, settings in VARIANTS.items():
            yield from (Run("variants", corpus, name, PAPER | settings, seed) for seed in SEEDS)
        if corpus == "SICK":
            yield Run("variants", corpus, "evolution without focal loss", PAPER | {"loss": "cross-entropy"})
    yield from (Run("losses", "MSRP", loss, PAPER | {"loss": loss}) for loss in LOSSES[2:])
    yield from (Run("tuned form", corpus, "the defaults") for corpus in ("MSRP", "ParaPhraser", "SICK"))
    yield from (Run("optimisers", "MSRP", name, PAPER | {"optimiser": name}) for name in OTHER_OPTIMISERS)
    for embedding in EMBEDDINGS[1:]:
        width = {"dimensions": ONE_HOT_WORDS} if embedding == "one-hot" else {}
        yield Run("embeddings", "MSRP", embedding, PAPER | {"embedding": embedding} | width)
    # A corpus's runs go together, so that the encoder reads each text once for all of them.
    for corpus in ("SICK", "SNLI", "MSRP"):
        for name in RIVALS:
            yield from (Run("rivals", corpus, name, PAPER_FORM, seed) for seed in SEEDS)
    for corpus in ("SICK", "SNLI", "MSRP"):
        yield from (Run("rivals, tuned form", corpus, name) for name in RIVALS)
        if corpus == "SNLI":
            yield Run("tuned form", corpus, "the defaults")


def _read(file: str, positive: str) -> Corpus:
    table = read_labelled(corpora.DATA / file, TableOptions(positive=positive))
    return Corpus(table.pairs, table.grades)


@cache
def train_and_test(corpus: str) -> tuple[Corpus, Corpus]:
    if corpus == "SICK":
        return _read("sick/SICK_train.txt", ">=2"), _read("sick/SICK_test_annotated.txt", ">=2")
    if corpus == "SNLI":
        train = _read("snli/snli_train_sample.jsonl", "entailment").sample(SNLI_TRAINING_PAIRS)
        return train, _read("snli/snli_1.0_test.jsonl.gz", "entailment")
    part = corpora.msrp if corpus == "MSRP" else corpora.paraphraser
    return part("train") + part("dev"), part("test")


def _figures(test: Corpus, log_odds: Floats, validation_losses: list[float], **more: float) -> dict[str, Any]:
    figures: dict[str, Any] = summary(np.sign(test.grades), (log_odds > 0).astype(np.int64), expit(log_odds))
    figures |= more | {"held_out_loss": min(validation_losses)}
    result = {name: round(figures[name], 4) for name in MEASURES if name in figures}
    return result | {"best_epoch": int(np.argmin(validation_losses)) + 1}


def measure(run: Run) -> dict[str, Any]:
    train, test = train_and_test(run.corpus)
    if run.name in RIVALS:
        settings = RivalSettings(**run.settings)
        rival, losses = train_rival(run.name, train.pairs, train.grades > 0, settings, run.seed)
        return _figures(test, rival.log_odds(test.pairs), losses)
    model = BPDIDEClassifier(**run.settings, random_state=run.seed).fit(train.pairs, train.grades > 0)
    log_odds = model.decision_function(test.pairs)
    result = _figures(test, log_odds, model.validation_losses_, starting_error=model.starting_error_)
    if run.corpus == "SICK" and run.seed == 0:
        others = sorted({text for pair in test.pairs for text in pair} - {RANKED_AGAINST})
        closeness = model.decision_function([(RANKED_AGAINST, text) for text in others])
        result["ranking"] = [others[row] for row in np.argsort(-closeness, kind="stable")[:5]]
    return result


def _cell(seeds: Floats) -> str:
    """Over several seeds, the mean and the standard deviation."""
    if np.isnan(seeds).any():
        return ""
    return f"{seeds.mean():.3f}" + (f" ± {seeds.std(ddof=1):.3f}" if len(seeds) > 1 else "")


def print_tables(results: dict[str, dict[str, Any]]) -> None:
    print("experiment | corpus | setting", *MEASURES, sep=" | ")
    for row, seeds in groupby(runs(), lambda run: run.row):
        figures = np.array([[results[run.key].get(name, np.nan) for name in MEASURES] for run in seeds])
        print(row, *map(_cell, figures.T), sep=" | ")
    for key, result in results.items():
        if "ranking" in result:
            print(f"\n{key}", *result["ranking"], sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--resume", action="store_true", help="keep the results that are already recorded")
    results = json.loads(RESULTS.read_bytes()) if parser.parse_args().resume and RESULTS.exists() else {}
    for run in runs():
        if run.key not in results:
            results[run.key] = measure(run)
            print(run.key, results[run.key], file=sys.stderr)
            lines = [f"{json.dumps(key)}: {json.dumps(result)}" for key, result in results.items()]
            with replacing(RESULTS) as draft:
                draft.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    print_tables(results)


if __name__ == "__main__":
    main()
