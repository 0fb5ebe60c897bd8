"""Plagdet on PAN 2013 and ROC AUC on the short answers.

python -m benchmarks.scan_quality [--model M] [--tuning]
"""

import argparse
import csv
import math
import time
from statistics import mean

from sklearn.metrics import roc_auc_score

from paraphrase.search import scan
from training.corpora import DATA
from training.pan import Case, DocumentPair, document_pairs

SUMMARIES = "summary-obfuscation"


def _overlaps(one: Case, other: Case) -> bool:
    return all(one[at] < other[at + 1] and other[at] < one[at + 1] for at in (0, 2))


def _covered(case: Case, others: list[Case]) -> float:
    """The share of the characters on both sides that overlapping others cover."""
    covered = 0
    for at in (0, 2):
        spans = (
            range(max(case[at], one[at]), min(case[at + 1], one[at + 1]))
            for one in others
            if _overlaps(case, one)
        )
        covered += len(set().union(*spans))
    return covered / (case[1] - case[0] + case[3] - case[2])


def plagdet(results: list[tuple[list[Case], list[Case]]]) -> tuple[float, float, float, float]:
    """Plagdet, precision, recall and granularity, macro-averaged, from each pair's cases and detections."""
    recall = mean(_covered(case, found) for cases, found in results for case in cases)
    precision = mean([_covered(one, cases) for cases, found in results for one in found] or [0])
    counts = [sum(_overlaps(case, one) for one in found) for cases, found in results for case in cases]
    granularity = mean([count for count in counts if count] or [1])
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return f1 / math.log2(1 + granularity), precision, recall, granularity


def show_plagdet(pairs: list[DocumentPair], detections: list[list[Case]]) -> None:
    kinds = list(dict.fromkeys(pair.kind for pair in pairs))
    groups = {kind: [kind] for kind in kinds} | {"all but summaries": set(kinds) - {SUMMARIES}, "all": kinds}
    print("kind\tpairs\tplagdet\tprecision\trecall\tgranularity")
    for name, group in groups.items():
        results = [
            (pair.cases, found) for pair, found in zip(pairs, detections, strict=True) if pair.kind in group
        ]
        if any(cases for cases, _ in results):
            print(name, len(results), *(f"{figure:.3f}" for figure in plagdet(results)), sep="\t")
        else:
            print(name, len(results), f"{sum(len(found) for _, found in results)} false passages", sep="\t")


def detect(pair: DocumentPair, model: str) -> list[Case]:
    """The rows that the command prints."""
    found = scan(pair.document, pair.source, model=model).passages
    return [(one.start, one.end, one.source_start, one.source_end) for one in found if one.kind == "reuse"]


def short_answers(model: str) -> None:
    folder = DATA / "short-answers"
    with (folder / "file_information.csv").open(newline="") as file:
        categories = {str(folder / row["File"]): row["Category"] for row in csv.DictReader(file)}
    sources = [name for name, category in categories.items() if category == "orig"]
    results = scan(sorted(categories.keys() - set(sources)), sources, model=model).documents
    area = roc_auc_score([categories[one.name] != "non" for one in results], [one.share for one in results])
    print(f"short answers: {len(results)}, ROC AUC {area:.3f}")
    for category in ("cut", "light", "heavy", "non"):
        shares = [one.share for one in results if categories[one.name] == category]
        print(f"mean share, {category}: {mean(shares):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default")
    parser.add_argument("--tuning", action="store_true", help="Score the half that settings were chosen on.")
    flags = parser.parse_args()
    short_answers(flags.model)
    pairs = document_pairs(held_out=not flags.tuning)
    began, began_cpu = time.perf_counter(), time.process_time()
    detections = [detect(pair, flags.model) for pair in pairs]
    seconds, cpu = time.perf_counter() - began, time.process_time() - began_cpu
    show_plagdet(pairs, detections)
    print(f"a document pair: {seconds / len(pairs):.2f} s, {cpu / len(pairs):.2f} s of processor time")


if __name__ == "__main__":
    main()
