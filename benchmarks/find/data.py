"""The questions that `find` and the collection are measured on, and the peers' vectors for them."""

import random
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from paraphrase.encoders.text_encoder import DEFAULT_ENCODER
from paraphrase.storage import cached
from training.data.corpora import quora, requests, table

# No shipped model is trained on these domains of CLINC150.
RESERVED_DOMAINS = ("banking", "credit_cards", "work")


def intents(split: str) -> dict[str, str]:
    """The intent of each question of the reserved domains."""
    rows = table(f"clinc150/{split}.tsv")
    return {row["text"]: row["intent"] for row in rows if row["domain"] in RESERVED_DOMAINS}


def out_of_scope(split: str) -> list[str]:
    return [row["text"] for row in table(f"clinc150/{split}.tsv") if row["intent"] == "oos"]


def reserved_requests(language: str, split: str) -> dict[str, str]:
    """Each with its intent, shuffled. All the Russian ones are for testing, so dev has other intents."""
    if language == "en":
        rows = list(intents(split).items())
    elif split == "dev":
        rows = list(requests("ru", "dev").items())
    else:
        rows = [(row["text"], row["intent"]) for row in table("intents/ru.tsv") if row["reserved"] == "1"]
    return dict(random.Random(0).sample(rows, len(rows)))


def quora_labels(split: str) -> dict[frozenset[str], bool]:
    corpus = quora(split)
    return dict(zip(map(frozenset, corpus.pairs), (corpus.grades > 0).tolist(), strict=True))


def quora_questions(split: str) -> list[str]:
    """Sorted, so that the order says nothing of the pairs."""
    return sorted({text for pair in quora_labels(split) for text in pair})


@cache
def peer_encoder():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(DEFAULT_ENCODER, device="cpu")


def peer_vectors(texts: list[str]) -> np.ndarray:
    """sentence-transformers' unit vectors. They owe nothing to this project's code, so they are cached."""

    def build(path: Path) -> None:
        np.save(path, peer_encoder().encode(texts, normalize_embeddings=True))

    return cached(f"benchmarks/vectors-{sha256(ascii(texts).encode()).hexdigest()[:16]}.npy", build, np.load)
