"""The topics of a set of rows, each with its most typical text."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from paraphrase.encoders.cache import key_of, on_disk
from paraphrase.encoders.text_encoder import text_encoder
from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.search.duplicates.distinct import Distinct, Side, whole_texts
from paraphrase.search.duplicates.records import ColumnNames, Records
from paraphrase.search.duplicates.topics.clustering import NO_CLUSTER, as_points, clusters_of
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, ModelSpec
from paraphrase.search.retrieval.ngrams import weighted


@dataclass(frozen=True)
class Topic:
    """`rows` are positions, from 0, the most typical first. `text` is that one's, without any HTML."""

    number: int
    text: str
    rows: list[int]

    @property
    def row(self) -> int:
        return self.rows[0]

    @property
    def size(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class TopicsResult:
    """`topics` are numbered from 1, the largest first. `labels` has each row's number, or None."""

    topics: list[Topic]
    labels: list[int | None]


def topics(
    texts: Any,
    *,
    column: ColumnNames = None,
    breadth: float = 0.0,
    model: ModelSpec = "default",
    index: str | Path | None = None,
) -> TopicsResult:
    """Sort texts, given as for `find`, into topics of two rows or more. Several columns are read as one text.

    `breadth` runs from -1, for the finest topics, to 1. Of `model`, only the encoder is used. `index` is a
    folder that keeps encodings for later runs.

    >>> texts = ["Reset my password", "Where is my parcel?", "I forgot my password", "A late parcel", "Hi"]
    >>> topics(texts, model="fast").labels
    [1, 2, 1, 2, None]
    """
    if not -1 <= breadth <= 1:
        raise ParaphraseError(Message("expected a breadth from -1 to 1, got {found}", found=breadth))
    encoder = JudgeOptions(model, None, None, 1).encoding.encoder
    records, distinct = Records(texts, "texts"), Distinct()
    copies, shown = Side(records, distinct, column, None).copies, whole_texts(distinct.cells)
    # In the order of their hashes, the texts are shuffled, and in the same way however the rows were sorted.
    order = sorted(copies, key=lambda number: key_of(shown[number].lower()))
    members: defaultdict[int, list[int]] = defaultdict(list)
    if ordered := [shown[number] for number in order]:
        # No pair is judged, so the bare encoder does, without the work that a model's head adds.
        encoding = Encoding(encoder and text_encoder(encoder.checkpoint, encoder.quantised))
        with on_disk(index):
            vectors = encoding.sentence_vectors(ordered) if encoder else None
            points = as_points(weighted(encoding.ngrams(ordered)), vectors)
        clusters, fits = clusters_of(points, breadth)
        for place in np.argsort(-fits.round(5), kind="stable").tolist():
            # A text that fits nowhere is still a topic if it is repeated.
            members[~place if clusters[place] == NO_CLUSTER else clusters[place]].append(order[place])
    found = [
        (shown[numbers[0]], [row for number in numbers for row in copies[number]])
        for numbers in members.values()
    ]
    found = sorted((one for one in found if len(one[1]) > 1), key=lambda one: (-len(one[1]), min(one[1])))
    numbered = [Topic(number, *one) for number, one in enumerate(found, 1)]
    labels = {row: topic.number for topic in numbered for row in topic.rows}
    return TopicsResult(numbered, [labels.get(row) for row in range(len(records))])
