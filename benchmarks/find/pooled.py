"""Duplicates in a pool of questions, beside `paraphrase_mining` and semhash.

python -m benchmarks.find.pooled [quora] [clinc] [--model M] [--split dev] [--thresholds]

`find` runs at its defaults. Each peer gets the threshold that is best for it on these very
questions, and the same MiniLM as `find`. `--thresholds` adds a row for each of several thresholds of ours.
"""

import argparse
import warnings
from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.find.data import intents, peer_vectors, quora_labels, quora_questions
from benchmarks.tables import print_table
from paraphrase import ParaphraseWarning, find

Pairs = set[frozenset[str]]

LEAST_PRECISION = {"quora": 0.8, "clinc": 0.9}
PEER_THRESHOLDS = np.arange(0.6, 0.99, 0.005)
OUR_THRESHOLDS = (0.5, 0.65, 0.8)


def mined(texts: list[str]) -> Iterator[tuple[float, Pairs]]:
    import torch
    from sentence_transformers import util

    scored = util.paraphrase_mining_embeddings(torch.tensor(peer_vectors(texts)))
    scored = [
        (score, frozenset((texts[a], texts[b]))) for score, a, b in scored if score >= PEER_THRESHOLDS[0]
    ]
    for threshold in PEER_THRESHOLDS:
        yield threshold, {pair for score, pair in scored if score >= threshold}


def semhash(texts: list[str]) -> Iterator[tuple[float, Pairs]]:
    """It names the kept record of each duplicate. Every two records of such a group count as a pair."""
    from semhash import SemHash

    index = SemHash.from_embeddings(peer_vectors(texts), texts, model=None)
    result = index.self_deduplicate(PEER_THRESHOLDS[0])
    for threshold in PEER_THRESHOLDS:
        result.rethreshold(threshold)
        groups: dict[str, list[str]] = {}
        for duplicate in result.filtered:
            groups.setdefault(duplicate.duplicate_of, [duplicate.duplicate_of]).append(duplicate.record)
        yield (
            threshold,
            {frozenset((a, b)) for group in groups.values() for a in group for b in group if a < b},
        )


def on_quora(split: str) -> tuple[list[str], Callable[[Pairs], tuple[float, float]]]:
    """Precision and F1 on the labelled pairs."""
    labels = quora_labels(split)

    def measure(found: Pairs) -> tuple[float, float]:
        reported = [label for pair, label in labels.items() if pair in found or len(pair) == 1]
        return sum(reported) / max(len(reported), 1), 2 * sum(reported) / (
            len(reported) + sum(labels.values())
        )

    return quora_questions(split), measure


def on_clinc(split: str) -> tuple[list[str], Callable[[Pairs], tuple[float, float]]]:
    """The share of all reported pairs that have one intent, and their number."""
    intent = intents(split)

    def measure(found: Pairs) -> tuple[float, float]:
        right = sum(len({intent[text] for text in pair}) == 1 for pair in found)
        return right / max(len(found), 1), right

    return sorted(intent), measure


def compare(name: str, split: str, model: str, with_thresholds: bool) -> None:
    texts, measure = (on_quora if name == "quora" else on_clinc)(split)
    rows = []
    for peer_name, peer in (("paraphrase_mining", mined), ("semhash", semhash)):
        tried = [(threshold, *measure(found), len(found)) for threshold, found in peer(texts)]
        precise = [row for row in tried if row[1] >= LEAST_PRECISION[name]]
        choices = {f", precision at least {LEAST_PRECISION[name]}": precise} | (
            {"": tried} if name == "quora" else {}
        )
        for label, among in choices.items():
            threshold, *figures = max(among, key=lambda row: row[2])
            rows.append([f"{peer_name}{label}", f"{threshold:.3f}", *figures])
    for threshold in [None, *OUR_THRESHOLDS * with_thresholds]:
        matches = find(texts, model=model, threshold=threshold).matches
        found = {frozenset((match.text_1, match.text_2)) for match in matches}
        rows.append([f"`find`, `{model}`", threshold or "its default", *measure(found), len(found)])
    header = ["", "threshold", "precision", "F1" if name == "quora" else "right pairs", "pairs reported"]
    shown = [[f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row] for row in rows]
    print_table(f"{name} {split}, {len(texts):,} questions", header, shown)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(LEAST_PRECISION))
    parser.add_argument("--model", default="default")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--thresholds", action="store_true")
    flags = parser.parse_args()
    warnings.simplefilter("ignore", ParaphraseWarning)
    for name in flags.sets:
        compare(name, flags.split, flags.model, flags.thresholds)


if __name__ == "__main__":
    main()
