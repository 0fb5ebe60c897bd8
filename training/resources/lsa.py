"""The LSA space of English terms.

A document is a WordNet synset (its lemmas and gloss), an English train sentence, or the three recorded
translations of a Russian train sentence. No label is read, and no dev or test sentence goes in.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from paraphrase.storage import replacing
from paraphrase.text.knowledge.lsa import SPACE_FILE
from paraphrase.text.knowledge.wordnet.compiler import read_synsets
from paraphrase.text.ragged import Ragged
from paraphrase.text.terms import content_terms
from training.data import corpora
from training.places import place

TERMS = 22_000
DIMENSIONS = 256
# Six bits a number keep the file under 4 MB.
LARGEST = 31


def train_sentences(corpus: Callable[[corpora.Split], corpora.Corpus]) -> list[str]:
    """Some train sentences recur in dev or test pairs; those are left out."""
    held_out = {text for pair in (corpus("dev") + corpus("test")).pairs for text in pair}
    return sorted({text for pair in corpus("train").pairs for text in pair} - held_out)


def documents() -> Iterator[str]:
    for synset in islice(read_synsets(), 2_000 if corpora.is_sample() else None):
        yield " ".join([*synset.lemmas, synset.gloss])
    yield from train_sentences(corpora.msrp)
    yield from train_sentences(corpora.stsb)
    engines = [corpora.recorded_translations(engine) for engine in corpora.RECORDED_ENGINES]
    for sentence in train_sentences(corpora.paraphraser):
        yield " ".join(engine[sentence] for engine in engines)


def build(out: Path) -> None:
    bags = [content_terms(document) for document in documents()]
    terms, counts = zip(*Counter(term for bag in bags for term in bag).most_common(TERMS), strict=True)
    numbers = {term: number for number, term in enumerate(terms)}
    rows = Ragged.of([[numbers[term] for term in bag if term in numbers] for bag in bags])
    weights = np.log(len(bags) / np.array(counts)).astype(np.float32)
    matrix = normalize(sparse.csr_array((weights[rows.values], rows.values, rows.starts)))
    # The term-by-term product has the same singular vectors, and is far smaller than the documents.
    directions, squares, _ = randomized_svd(matrix.T @ matrix, DIMENSIONS, n_iter=4, random_state=0)
    vectors = directions * np.sqrt(squares)
    vectors = np.rint(vectors * LARGEST / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    with replacing(place(out, SPACE_FILE)) as draft:
        np.savez_compressed(
            draft, terms=np.array("\n".join(terms).encode()), vectors=vectors, weights=weights
        )
