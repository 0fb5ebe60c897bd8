"""`topics` at its defaults, beside sentence-transformers' `community_detection` at its best threshold.

python -m benchmarks.find.topics [--model M]... [--split dev]

The measure is the adjusted Rand index against the intents. A text with no topic is a cluster of its own.
"""

import argparse

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.find.data import peer_vectors, reserved_requests
from benchmarks.tables import print_table
from paraphrase import topics

PEER_THRESHOLDS = np.arange(0.3, 0.86, 0.05)
PEER_LEAST_SIZES = (2, 10)


def measure(intents: list[str], groups: list[list[int]]) -> tuple[float, int, int]:
    labels = np.arange(len(intents))
    for rows in groups:
        labels[rows] = rows[0]
    return adjusted_rand_score(intents, labels), len(groups), len(intents) - sum(map(len, groups))


def compare(language: str, split: str, models: list[str]) -> None:
    import torch
    from sentence_transformers.util import community_detection

    requests = reserved_requests(language, split)
    texts, intents = list(requests), list(requests.values())
    vectors = torch.tensor(peer_vectors(texts))
    *figures, threshold = max(
        (*measure(intents, community_detection(vectors, threshold, size)), threshold)
        for threshold in PEER_THRESHOLDS
        for size in PEER_LEAST_SIZES
    )
    rows = [[f"`community_detection`, at {threshold:.2f}", *figures]]
    for model in models:
        rows.append(
            [f"`{model}`", *measure(intents, [one.rows for one in topics(texts, model=model).topics])]
        )
    title = f"{language} {split}, {len(texts):,} texts in {len(set(intents))} intents"
    print_table(
        title, ["", "index", "topics", "in none"], [[row[0], f"{row[1]:.3f}", *row[2:]] for row in rows]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", action="append")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    flags = parser.parse_args()
    for language in ("en", "ru"):
        compare(language, flags.split, flags.model or ["default", "fast"])


if __name__ == "__main__":
    main()
