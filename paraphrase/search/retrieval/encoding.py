"""Texts as n-grams and vectors, worked out in this process or on a cluster."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from paraphrase.encoders.cache import CACHE
from paraphrase.encoders.text_encoder import SentenceEncoder, mean_vector
from paraphrase.encoders.transformer import Array
from paraphrase.models.tasks import ScoreTask
from paraphrase.pairs import chunked
from paraphrase.parallel import map_chunks
from paraphrase.progress import progress_bar
from paraphrase.search.retrieval.ngrams import Hashes, ngrams
from paraphrase.search.retrieval.token_similarity import Signs, signs_of, token_rows
from paraphrase.search.retrieval.vectors import encoder_for
from paraphrase.text.ragged import portions

Result = TypeVar("Result")

_TEXTS_A_CHUNK, _TEXTS_A_WORKER_CHUNK = 500, 100
_TEXTS_AT_ONCE = 10_000
_CHARACTERS_A_PASS = 40_000


class Embedding(NamedTuple):
    """A text's sentence vector and the signs of its token vectors. A query also has those vectors whole."""

    vector: Array
    signs: Signs
    tokens: Array | None = None


@dataclass(frozen=True)
class Encoding:
    """`cluster` is a Dask scheduler's address, and the model whose encoder the workers load."""

    encoder: SentenceEncoder | None
    cluster: tuple[str, ScoreTask] | None = None

    @property
    def encoder_name(self) -> str | None:
        """Vectors may be compared only if they were stored under the same name."""
        return self.encoder.name if self.encoder else None

    def ngrams(self, texts: Sequence[str]) -> list[Hashes]:
        return CACHE.rows("ngrams", texts, partial(self._map, _ngrams))

    def sentence_vectors(self, texts: Sequence[str]) -> Array:
        """A row a text."""
        assert self.encoder
        rows = CACHE.rows(
            self.encoder.name, texts, lambda new: (one.vector for one in self._embed(new, False))
        )
        return np.array(rows, np.float32).reshape(-1, self.encoder.dimension)

    def embeddings(self, texts: Sequence[str], are_queries: bool = False) -> Iterator[Embedding]:
        kinds = [f"{part}{self.encoder_name}" for part in ("", "signs_", "tokens_")[: 2 + are_queries]]
        for batch in chunked(texts, _TEXTS_AT_ONCE, lambda text: [text]):
            known = [CACHE.find(kind, batch) for kind in kinds]
            missing = [text for text in dict.fromkeys(batch) if not all(text in part for part in known)]
            with progress_bar(
                "indexing", self._embed(missing, are_queries), total=len(missing), unit="texts"
            ) as bar:
                new = dict(zip(missing, bar, strict=True))
            for kind, part, rows in zip(kinds, known, zip(*new.values(), strict=True), strict=False):
                part.update(zip(new, rows, strict=True))
                CACHE.add(kind, {text: part[text] for text in new})
            yield from (Embedding(*(part[text] for part in known)) for text in batch)

    def _embed(self, texts: Sequence[str], are_queries: bool) -> Iterator[Embedding]:
        return self._map(
            partial(_embed, self.cluster[1] if self.cluster else self.encoder, are_queries), texts
        )

    def _map(self, task: Callable[[list[str]], list[Result]], texts: Sequence[str]) -> Iterator[Result]:
        if not texts:
            return
        scheduler = self.cluster[0] if self.cluster else None
        chunks = chunked(texts, _TEXTS_A_WORKER_CHUNK if scheduler else _TEXTS_A_CHUNK, lambda text: [text])
        for _, results in map_chunks(task, chunks, list, scheduler=scheduler):
            yield from results


def _ngrams(texts: list[str]) -> list[Hashes]:
    return [ngrams(text) for text in texts]


def _embed(
    source: SentenceEncoder | ScoreTask | None, are_queries: bool, texts: list[str]
) -> list[Embedding]:
    encoder = encoder_for(source.stored().judge) if isinstance(source, ScoreTask) else source
    assert encoder is not None
    embeddings = []
    for part in portions(np.array([len(text) for text in texts]), _CHARACTERS_A_PASS):
        for states in encoder.token_vectors(texts[part]):
            tokens = token_rows(states)
            embeddings.append(
                Embedding(mean_vector(states), signs_of(tokens), tokens if are_queries else None)
            )
    return embeddings
