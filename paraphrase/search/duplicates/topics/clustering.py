"""Clusters of texts' vectors, with no number of clusters given. Settings were chosen on dev sets of intents.

A sample is clustered by average linkage, and the other texts join its clusters. Those that fit none make the
next sample, so the time is linear, and clusters are as broad in a large set as in a small one.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from paraphrase.encoders.transformer import Array
from paraphrase.pairs import Floats
from paraphrase.progress import progress_bar
from paraphrase.text.ragged import Ids

NO_CLUSTER = -1

_SAMPLE = 4_000
_WEIGHT_OF_NGRAMS = 0.3
_NGRAM_DIMENSIONS = 1024
# The mean of a few texts says little of what they have in common, so it counts as if there were more.
_UNSEEN_TEXTS = 10
_NEIGHBOURS, _LEAST_NEIGHBOURLY, _BLENDS = 8, 0.2, 2
_CUTS, _CUTS_WITHOUT_VECTORS = np.arange(0.1, 1.01, 0.05), np.arange(0.75, 0.91, 0.05)
_BROADEST_CUT, _FINEST_CUT = 1.05, 0.02
_LEAST_SHARED_LINKS = 0.15
_WEIGHT_OF_MODULARITY, _NOISE_OF_MERIT = 0.25, 0.02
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
    words = _centred(_unit((ngrams @ hashing).toarray()))
    if vectors is None:
        return words
    words *= _WEIGHT_OF_NGRAMS**0.5
    return np.hstack([_centred(vectors.copy()) * (1 - _WEIGHT_OF_NGRAMS) ** 0.5, words])


def _centred(rows: Array) -> Array:
    """In place, as they are most of the memory. A row of zeros stays so."""
    mean = rows.sum(axis=0) / (len(rows) + _UNSEEN_TEXTS)
    np.subtract(rows, mean, out=rows, where=rows.any(axis=1, keepdims=True))
    return _unit(rows)


def _unit(rows: Array) -> Array:
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(1e-12)[:, None]
    return rows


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
            neighbours = _neighbours(cosines)
            tree = _tree(cosines, neighbours)
            if cut is None:
                cut = _natural_cut(tree, cosines, neighbours, _CUTS if has_vectors else _CUTS_WITHOUT_VECTORS)
                cut += abs(breadth) * ((_BROADEST_CUT if breadth > 0 else _FINEST_CUT) - cut)
            found = _joined(fcluster(tree, cut, "distance") - 1, neighbours, breadth)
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


def _neighbours(cosines: Array) -> csr_array:
    """Each point's cosines with itself and with its nearest."""
    count, taken = len(cosines), min(_NEIGHBOURS + 1, len(cosines))
    nearest = np.argpartition(-cosines, taken - 1, axis=1)[:, :taken]
    weights = np.take_along_axis(cosines, nearest, axis=1)
    weights[weights < _LEAST_NEIGHBOURLY] = 0
    return csr_array((weights.ravel(), nearest.ravel(), np.arange(count + 1) * taken), (count, count))


def _tree(cosines: Array, neighbours: csr_array) -> Array:
    """Blending each point with its neighbours evens out its wording, and draws a broad topic together."""
    for _ in range(_BLENDS):
        cosines = neighbours @ (neighbours @ cosines).T
        lengths = np.sqrt(cosines.diagonal().clip(1e-9))
        cosines = cosines / lengths / lengths[:, None]
    return np.asarray(linkage(squareform(1 - cosines, checks=False).clip(0), "average"))


def _natural_cut(tree: Array, cosines: Array, neighbours: csr_array, cuts: Floats) -> float:
    """Where the clusters stand apart best. Cuts that do nearly as well are averaged in."""
    merits = []
    for cut in cuts:
        labels = fcluster(tree, cut, "distance") - 1
        own, other = _fits(cosines, labels)
        silhouettes = np.where(own > -1, (own - other) / (1 - np.minimum(own, other)).clip(1e-6), 0)
        merits.append(silhouettes.mean() + _WEIGHT_OF_MODULARITY * _modularity(neighbours, labels))
    return float(np.average(cuts, weights=np.exp((merits - np.max(merits)) / _NOISE_OF_MERIT)))


def _modularity(neighbours: csr_array, labels: Ids) -> float:
    """The share of the links between neighbours that stay within a cluster, less what chance would give."""
    links = neighbours.tocoo()
    weights = links.data * (links.row != links.col)
    weights, ours, theirs = weights / max(weights.sum(), 1e-9), labels[links.row], labels[links.col]
    shares = np.bincount(np.append(ours, theirs), np.tile(weights / 2, 2))
    return float(weights[ours == theirs].sum() - shares @ shares)


def _joined(labels: Ids, neighbours: csr_array, breadth: float) -> Ids:
    """Join clusters whose texts are often each other's neighbours: no one cut suits broad and narrow topics.

    A small cluster has neighbours elsewhere in any case, and is left alone. The finest breadth joins none.
    """
    large = np.flatnonzero(np.bincount(labels) > _NEIGHBOURS)
    members = _averaging(labels)[large].sign()
    links = neighbours + neighbours.T
    links.setdiag(0)
    volumes, between = (members @ links).sum(axis=1) + 1e-9, (members @ links @ members.T).toarray()
    np.fill_diagonal(between, 0)
    while between.any():
        shares = between / np.minimum(volumes, volumes[:, None])
        one, other = np.unravel_index(shares.argmax(), shares.shape)
        if shares[one, other] < _LEAST_SHARED_LINKS ** (1 + min(breadth, 0)):
            break
        between[one] += between[other]
        between[:, one] += between[:, other]
        between[other] = between[:, other] = between[one, one] = 0
        volumes[one] += volumes[other]
        labels = np.where(labels == large[other], large[one], labels)
    return np.unique(labels, return_inverse=True)[1]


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
