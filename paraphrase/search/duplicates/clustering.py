"""Clusters of texts' vectors, with no number of clusters given. Settings were chosen on dev sets of intents.

A sample is clustered by average linkage, and the other texts join its clusters. Those that fit none make the
next sample, so the time is linear, and clusters are as broad in a large set as in a small one.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from paraphrase.encoders.transformer import Array
from paraphrase.progress import progress_bar
from paraphrase.search.retrieval.token_similarity import unit
from paraphrase.text.ragged import Ids

NO_CLUSTER = -1

_SAMPLE = 4_000
_WEIGHT_OF_NGRAMS = 0.3
_NGRAM_DIMENSIONS = 1024
# The mean of a few texts says little of what they have in common, so it counts as if there were more.
_UNSEEN_TEXTS = 10
_NEIGHBOURS, _LEAST_NEIGHBOURLY = 8, 0.2
_CUTS, _CUTS_WITHOUT_VECTORS = np.arange(0.35, 0.96, 0.05), np.arange(0.75, 0.91, 0.05)
_BROADEST_CUT, _FINEST_CUT = 1.05, 0.05
_SILHOUETTE_NOISE = 0.02
_LEAST_FIT, _LEAST_FIT_WITHOUT_VECTORS = 0.1, 0.03
_CHANCE_MEMBERS = 3
# A text outside the sample takes the best of many clusters, so it must fit that many times better.
_BEST_OF_MANY = 2.5


def as_points(ngrams: csr_array, vectors: Array | None) -> Array:
    """Unit vectors of what sets each text apart from the rest of the set."""
    is_shared = np.bincount(ngrams.indices, minlength=ngrams.shape[1]) > 1
    chance, size = np.random.default_rng(0), ngrams.shape[1]
    signs = chance.choice(np.array([-1, 1], np.float32), size) * is_shared
    buckets = chance.integers(_NGRAM_DIMENSIONS, size=size)
    hashing = csr_array((signs, buckets, np.arange(size + 1)), (size, _NGRAM_DIMENSIONS))
    words = _centred(unit((ngrams @ hashing).toarray()))
    if vectors is None:
        return words
    words *= _WEIGHT_OF_NGRAMS**0.5
    return np.hstack([_centred(vectors) * (1 - _WEIGHT_OF_NGRAMS) ** 0.5, words])


def _centred(rows: Array) -> Array:
    return unit(rows - rows.any(axis=1, keepdims=True) * (rows.sum(axis=0) / (len(rows) + _UNSEEN_TEXTS)))


def clusters_of(points: Array, breadth: float) -> tuple[Ids, Array]:
    """Each point's cluster, or `NO_CLUSTER`, and its mean cosine with the sampled members.

    The points must come in a random order.
    """
    has_vectors = points.shape[1] > _NGRAM_DIMENSIONS
    least_fit = (_LEAST_FIT if has_vectors else _LEAST_FIT_WITHOUT_VECTORS) * (1 - max(breadth, 0))
    labels, fits = np.full(len(points), NO_CLUSTER), np.zeros(len(points), np.float32)
    waiting, cut = np.arange(len(points)), None
    with progress_bar("clustering", total=len(points), unit="texts") as bar:
        while len(waiting) > 1:
            sample, waiting, first = waiting[:_SAMPLE], waiting[_SAMPLE:], labels.max() + 1
            cosines = points[sample] @ points[sample].T
            tree = _tree(cosines)
            if cut is None:
                cut = _natural_cut(tree, cosines, _CUTS if has_vectors else _CUTS_WITHOUT_VECTORS)
                cut += abs(breadth) * ((_BROADEST_CUT if breadth > 0 else _FINEST_CUT) - cut)
            found = fcluster(tree, cut, "distance") - 1
            own = _fits(cosines, found)[0]
            # Among many texts, a few are alike by chance, so a small cluster must be a close one.
            is_member = own > least_fit * (1 + _CHANCE_MEMBERS / (np.bincount(found)[found] - 1).clip(1))
            members, found = sample[is_member], np.unique(found[is_member], return_inverse=True)[1]
            labels[members], fits[members] = first + found, own[is_member]
            means = _averaging(found) @ points[members] if len(members) else points[:0]
            for start in range(0, len(waiting) if len(members) else 0, _SAMPLE):
                part = waiting[start : start + _SAMPLE]
                closeness = points[part] @ means.T
                fits[part] = closeness.max(axis=1)
                labels[part] = np.where(
                    fits[part] > least_fit * _BEST_OF_MANY, first + closeness.argmax(axis=1), NO_CLUSTER
                )
            waiting = waiting[labels[waiting] == NO_CLUSTER]
            bar.update(len(points) - len(waiting) - bar.n)
    return labels, fits


def _tree(cosines: Array) -> Array:
    """Each point is first blended with its nearest, which evens out the accidents of its wording."""
    count, taken = len(cosines), min(_NEIGHBOURS + 1, len(cosines))
    nearest = np.argpartition(-cosines, taken - 1, axis=1)[:, :taken]
    weights = np.take_along_axis(cosines, nearest, axis=1)
    weights[weights < _LEAST_NEIGHBOURLY] = 0
    blend = csr_array((weights.ravel(), nearest.ravel(), np.arange(count + 1) * taken), (count, count))
    blended = blend @ (blend @ cosines).T
    lengths = np.sqrt(blended.diagonal().clip(1e-9))
    distances = squareform(1 - blended / lengths / lengths[:, None], checks=False)
    return np.asarray(linkage(distances.clip(0), "average"))


def _natural_cut(tree: Array, cosines: Array, cuts: Array) -> float:
    """Where the clusters stand apart best. Cuts that do nearly as well are averaged in."""
    silhouettes = []
    for cut in cuts:
        own, other = _fits(cosines, fcluster(tree, cut, "distance") - 1)
        widths = (own - other) / (1 - np.minimum(own, other)).clip(1e-6)
        silhouettes.append(np.where(own > -1, widths, 0).mean())
    return float(np.average(cuts, weights=np.exp((silhouettes - np.max(silhouettes)) / _SILHOUETTE_NOISE)))


def _fits(cosines: Array, labels: Ids) -> tuple[Array, Array]:
    """Each point's mean cosine with the rest of its cluster (-1 if alone), and with the nearest other."""
    rows, sizes = np.arange(len(labels)), np.bincount(labels)[labels]
    means = _averaging(labels) @ cosines
    own = (means[labels, rows] * sizes - cosines.diagonal()) / (sizes - 1).clip(1)
    means[labels, rows] = -1
    return np.where(sizes > 1, own, -1), means.max(axis=0) if len(means) > 1 else np.zeros_like(own)


def _averaging(labels: Ids) -> csr_array:
    """Times a matrix, it gives the mean row of each cluster."""
    shares = (1 / np.bincount(labels)[labels]).astype(np.float32)
    return csr_array((shares, (labels, np.arange(len(labels)))))
