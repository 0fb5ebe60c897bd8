"""What `find --dedupe` deletes, beside semhash and `paraphrase_mining`.

python -m benchmarks.find.cleaning [intents] [requests] [--model M] [--split dev] [--index DIR]

`find` runs at its defaults. Each peer has the same MiniLM, and the threshold at which it removes the most of
these very rows with 95% right. A removal is right if the survivor has the row's intent.
"""

import argparse
import warnings
from collections.abc import Iterator

import numpy as np

from benchmarks.find.data import peer_vectors, reserved_requests
from benchmarks.tables import print_table
from paraphrase import ParaphraseWarning, find
from paraphrase.search.duplicates.groups import group_heads
from training.data.distinct_requests import distinct_requests

Survivors = dict[int, int]

LEAST_SHARE = 0.95
PEER_THRESHOLDS = np.arange(0.7, 0.995, 0.005)


def by_mining(texts: list[str]) -> Iterator[tuple[float, Survivors]]:
    """It gives only pairs, so they are grouped as `find` groups its own."""
    import torch
    from sentence_transformers import util

    scored = util.paraphrase_mining_embeddings(torch.tensor(peer_vectors(texts)))
    links = {(one, other): score for score, one, other in scored if score >= PEER_THRESHOLDS[0]}
    for threshold in PEER_THRESHOLDS:
        heads = group_heads({pair: score for pair, score in links.items() if score >= threshold}, len(texts))
        yield threshold, {row: head for row, head in enumerate(heads) if row != head}


def by_semhash(texts: list[str]) -> Iterator[tuple[float, Survivors]]:
    from semhash import SemHash

    index, rows = (
        SemHash.from_embeddings(peer_vectors(texts), texts, model=None),
        dict(map(reversed, enumerate(texts))),
    )
    for threshold in PEER_THRESHOLDS[::2]:
        removed = index.self_deduplicate(threshold).filtered
        yield threshold, {rows[one.record]: rows[one.duplicate_of] for one in removed}


def by_find(result) -> Survivors:
    return {one.row: one.kept_row for one in result.removed}


def on_intents(language: str, split: str, model: str, index: str | None) -> None:
    intents = reserved_requests(language, split)
    texts, labels = list(intents), list(intents.values())

    def measure(survivors: Survivors) -> tuple[int, float]:
        right = sum(labels[row] == labels[kept] for row, kept in survivors.items())
        return len(survivors), right / max(len(survivors), 1)

    def best(tried: Iterator[tuple[float, Survivors]]) -> list:
        measured = [(*measure(survivors), threshold) for threshold, survivors in tried]
        count, share, threshold = max([row for row in measured if row[1] >= LEAST_SHARE] or measured[-1:])
        return [f"{threshold:.3f}", count, share]

    result = find(texts, model=model, index=index)
    ours = ((threshold, by_find(result.at(threshold))) for threshold in np.arange(0.3, 0.99, 0.025))
    rows = [
        ["semhash", *best(by_semhash(texts))],
        ["`paraphrase_mining`", *best(by_mining(texts))],
        [f"`{model}`", "its default", *measure(by_find(result))],
        [f"`{model}`, tuned as the peers are", *best(ours)],
    ]
    shown = [[*row[:3], f"{row[3]:.1%}"] for row in rows]
    print_table(f"{language} {split}, {len(texts):,} rows", ["", "threshold", "removed", "right"], shown)


def on_requests(split: str, model: str, index: str | None) -> None:
    rows = []
    for language in ("en", "ru"):
        texts = distinct_requests(split, language)
        lost = len(find(texts, model=model, index=index).removed)
        rows.append([language, len(texts), lost, f"{lost / len(texts):.1%}"])
    print_table(f"Distinct requests, {split}, `{model}`", ["language", "rows", "deleted", "share"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["intents", "requests"])
    parser.add_argument("--model", default="default")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--index", help="a folder that keeps the scores for another run")
    flags = parser.parse_args()
    warnings.simplefilter("ignore", ParaphraseWarning)
    if "requests" in flags.sets:
        on_requests(flags.split, flags.model, flags.index)
    for language in ("en", "ru") if "intents" in flags.sets else ():
        on_intents(language, flags.split, flags.model, flags.index)


if __name__ == "__main__":
    main()
