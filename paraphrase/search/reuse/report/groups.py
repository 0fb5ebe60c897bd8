"""Who shares text with whom."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from paraphrase.search.reuse.judging.shares import DocumentResult, WriterResult

# A sentence or two in common would join most of a class into one group.
LEAST_SHARE = 0.1


def sharing_groups(documents: Sequence[DocumentResult] | Sequence[WriterResult]) -> list[list[str]]:
    """Files, or writers, joined by a tenth of their text or more. They keep the order given."""
    edges = [
        (document.name, source)
        for document in documents
        for source, share in document.by_source.items()
        if share >= LEAST_SHARE
    ]
    if not edges:
        return []
    names = list(dict.fromkeys([*(name for name, _ in edges), *(source for _, source in edges)]))
    numbers = {name: number for number, name in enumerate(names)}
    ends = np.array([[numbers[name] for name in edge] for edge in edges])
    graph = coo_array((np.ones(len(edges)), (ends[:, 0], ends[:, 1])), (len(names), len(names)))
    groups: dict[int, list[str]] = {}
    for name, label in zip(names, connected_components(graph, directed=False)[1].tolist(), strict=True):
        groups.setdefault(label, []).append(name)
    return list(groups.values())
