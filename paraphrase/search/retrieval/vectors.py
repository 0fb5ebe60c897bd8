"""Sentence vectors: the encoder to use, and the nearest neighbours through faiss."""

from collections.abc import Callable
from functools import cache
from math import isqrt
from typing import Any

import numpy as np

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, SentenceEncoder, text_encoder
from paraphrase.encoders.transformer import Array
from paraphrase.features.neural.alignment import Alignment
from paraphrase.features.neural.cosine import Cosine, EncoderToolkit
from paraphrase.models.scoring.judge import Judge
from paraphrase.parallel import openmp_threads
from paraphrase.text.ragged import Ids

MOST_IN_A_FLAT_INDEX = 10_000
# Up to here, comparing every pair takes less time than the texts took to encode.
_MOST_EXACT_PAIRS = 2_500_000_000
_CELLS_PROBED = 96
_TRAINING_VECTORS_A_CELL = 40


def encoder_for(judge: Judge) -> SentenceEncoder | None:
    """The model's own sentence encoder, or the usual one. A model with no network needs no download."""
    cosine, alignment = (judge.features.toolkits.get(name) for name in ("cosine", "alignment"))
    if isinstance(alignment, Alignment) and (
        not isinstance(cosine, Cosine) or _read_alike(cosine, alignment)
    ):
        return alignment.head()
    if isinstance(cosine, Cosine):
        return text_encoder(cosine.checkpoint(), cosine.quantised)
    return text_encoder(find_checkpoint(DEFAULT_ENCODER)) if judge.features.is_neural else None


def _read_alike(one: EncoderToolkit, other: EncoderToolkit) -> bool:
    return one.quantised == other.quantised and one.checkpoint().fingerprint == other.checkpoint().fingerprint


def load_faiss() -> Any:
    """Imported on first use: a model with no encoder never needs it. The thread count is set per thread."""
    import faiss

    faiss.omp_set_num_threads(_threads())
    return faiss


_threads = cache(openmp_threads)


def empty_index(keys: Ids, vectors_of: Callable[[Ids], Array]) -> Any:
    """Ready for `add_with_ids`: flat for a few keys, and k-means cells of 8-bit vectors for many."""
    faiss = load_faiss()
    is_flat, cells = len(keys) <= MOST_IN_A_FLAT_INDEX, 2 * isqrt(len(keys))
    drawn = np.random.default_rng(0).permutation(keys)[: 1 if is_flat else cells * _TRAINING_VECTORS_A_CELL]
    sample = vectors_of(drawn)
    layout = "IDMap,SQfp16" if is_flat else f"IVF{cells},SQ8"
    index = faiss.index_factory(sample.shape[1], layout, faiss.METRIC_INNER_PRODUCT)
    if not is_flat:
        index.cp.min_points_per_centroid = 1  # Otherwise faiss prints a warning.
        index.train(sample)
    return index


def search_index(index: Any, queries: Array, count: int) -> tuple[Array, Ids]:
    """For each query, the cosines and the keys of its nearest. A key is -1 where there are too few."""
    probing = load_faiss().SearchParametersIVF(nprobe=_CELLS_PROBED) if hasattr(index, "nprobe") else None
    cosines, keys = index.search(queries, count, params=probing)
    return cosines, keys


def nearest(queries: Array, collection: Array, count: int) -> tuple[Ids, Ids]:
    """Pairs of rows: for each query, up to `count` of the collection with the highest cosine."""
    faiss = load_faiss()
    if len(queries) * len(collection) <= _MOST_EXACT_PAIRS:
        found = faiss.knn(queries, collection, count, faiss.METRIC_INNER_PRODUCT)[1]
    else:
        keys = np.arange(len(collection))
        index = empty_index(keys, collection.__getitem__)
        index.add_with_ids(collection, keys)
        found = search_index(index, queries, count)[1]
    return np.nonzero(found >= 0)[0], found[found >= 0]
