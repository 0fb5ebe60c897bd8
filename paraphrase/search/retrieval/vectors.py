"""Sentence vectors: the encoder to use, the nearest neighbours, and a cosine that encodes nothing twice."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import isqrt
from typing import Any

import numpy as np

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, SentenceEncoder, text_encoder
from paraphrase.encoders.transformer import Array
from paraphrase.features.neural.alignment import Alignment
from paraphrase.features.neural.cosine import Cosine, EncoderToolkit
from paraphrase.models.scoring.judge import Judge
from paraphrase.pairs import Floats, Pair
from paraphrase.parallel import openmp_threads
from paraphrase.text.ragged import Ids

# Up to here, comparing every pair takes less time than the texts took to encode.
_MOST_EXACT_PAIRS = 2_500_000_000
_CELLS_PROBED = 48


def encoder_for(judge: Judge) -> SentenceEncoder | None:
    """The model's own sentence encoder, or the usual one. A model with no network needs no download."""
    cosine, alignment = (judge.features.toolkits.get(name) for name in ("cosine", "alignment"))
    if isinstance(alignment, Alignment) and (
        not isinstance(cosine, Cosine) or _read_alike(cosine, alignment)
    ):
        head = alignment.head()
        head.is_searching = True
        return head
    if isinstance(cosine, Cosine):
        return text_encoder(cosine.checkpoint(), cosine.quantised)
    return text_encoder(find_checkpoint(DEFAULT_ENCODER)) if judge.features.is_neural else None


def _read_alike(one: EncoderToolkit, other: EncoderToolkit) -> bool:
    return one.quantised == other.quantised and one.checkpoint().fingerprint == other.checkpoint().fingerprint


def nearest(queries: Array, collection: Array, count: int) -> tuple[Ids, Ids]:
    """Pairs of rows: for each query, up to `count` of the collection with the highest cosine."""
    import faiss

    faiss.omp_set_num_threads(openmp_threads())
    dimension = collection.shape[1]
    index: Any = faiss.IndexFlatIP(dimension)
    if len(queries) * len(collection) > _MOST_EXACT_PAIRS:
        index = faiss.index_factory(
            dimension, f"IVF{isqrt(len(collection))},Flat", faiss.METRIC_INNER_PRODUCT
        )
        index.nprobe = _CELLS_PROBED
        index.train(collection)
    index.add(collection)
    found = index.search(queries, count)[1]
    return np.nonzero(found >= 0)[0], found[found >= 0]


@dataclass(frozen=True)
class _KnownCosine:
    vectors: Mapping[str, Array]
    source: Cosine
    columns = Cosine.columns

    def score(self, pairs: Sequence[Pair]) -> Floats:
        cosines = np.zeros((len(pairs), 1))
        new = []  # Passages that the judge cut from long texts.
        for row, (first, second) in enumerate(pairs):
            if first in self.vectors and second in self.vectors:
                cosines[row] = (self.vectors[first].astype(float) * self.vectors[second]).sum()
            else:
                new.append(row)
        if new:
            cosines[new] = self.source.score([pairs[row] for row in new])
        return cosines


def with_vectors(judge: Judge, vectors: Mapping[str, Array]) -> Judge:
    """The same judge, but its cosine looks the vectors up."""
    if not isinstance(source := judge.features.toolkits.get("cosine"), Cosine):
        return judge
    features = copy(judge.features)
    features.toolkits = features.toolkits | {"cosine": _KnownCosine(vectors, source)}
    return replace(judge, features=features)
