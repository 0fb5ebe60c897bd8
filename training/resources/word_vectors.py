"""The lexical toolkit's word vectors.

Each common lemma goes through the sentence encoder alone, and the main components are kept.
"""

from pathlib import Path

import numpy as np
from wordfreq import top_n_list

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, text_encoder
from paraphrase.features.words.lexical.reading import read
from paraphrase.text.knowledge.word_vectors import LENGTH, VECTORS_FILE
from paraphrase.text.language import has_cyrillic
from training.data.corpora import is_sample
from training.places import place

FORMS = {"ru": 90_000, "en": 30_000}
DIMENSIONS = 96


def common_lemmas() -> list[str]:
    counts = dict.fromkeys(FORMS, 400) if is_sample() else FORMS
    forms = [form for language, count in counts.items() for form in top_n_list(language, count)]
    lemmas = (lemma for form in forms for lemma in read(form).content)
    return [
        lemma
        for lemma in dict.fromkeys(lemmas)
        if lemma.isalpha() and (lemma.isascii() or has_cyrillic(lemma))
    ]


def build(out: Path) -> None:
    lemmas = common_lemmas()
    vectors = text_encoder(find_checkpoint(DEFAULT_ENCODER)).sentence_vectors(lemmas)
    left, spread, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    # The root keeps the first few components, which mostly tell parts of speech, from drowning the rest.
    vectors = left[:, :DIMENSIONS] * np.sqrt(spread[:DIMENSIONS])
    vectors = np.round(LENGTH * vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.int8)
    np.savez_compressed(place(out, VECTORS_FILE), lemmas="\n".join(lemmas).encode(), vectors=vectors)
