"""Tune the token and sentence vectors that rank best matches. Each step is a small FAQ with its questions."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from paraphrase.encoders.cache import on_disk
from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, text_encoder
from paraphrase.search.duplicates.answers.faq import MEAN_DAMPING
from paraphrase.search.retrieval.encoding import Embedding, Encoding
from paraphrase.search.retrieval.token_similarity import COSINE_WITH_SIGNS, TUNING_FILE, VectorTuning
from training.data.corpora import is_sample
from training.places import ROOT, WORK, place
from training.resources.faqs import Intent, drawn_faq, unreserved_intents

ANSWERS_A_STEP, QUESTIONS_AN_ANSWER, TOKENS, STEPS_AN_INTENT = 24, 2, 16, 3
# Of the nearest wording, the average one, the pooled tokens, the sentence vectors, and "none of them".
STARTING_WEIGHTS = (5.0, 5.0, 6.0, 3.0, 7.0)


def measures(queries, wordings, count: int, tuning: VectorTuning) -> torch.Tensor:
    """The first four of a shortlist's, by query and answer, where each answer has `count` wordings.

    Each side is its token vectors, padded with zeros, and its sentence vectors.
    """
    (asked, asked_vectors), (stored, stored_vectors) = queries, wordings
    stored = torch.sign(stored) / stored.shape[2] ** 0.5
    ours, theirs = (
        functional.normalize(rows.any(dim=2) * torch.exp(rows @ tuning.salience), p=1)
        for rows in (asked, stored)
    )
    projected = functional.normalize(asked + asked @ tuning.projection, dim=2)
    cosines = torch.einsum("qid,sjd->qisj", projected, stored) / COSINE_WITH_SIGNS
    closest = cosines.max(dim=3).values
    similarities = (
        (closest * ours[..., None]).sum(dim=1) + (cosines.max(dim=1).values * theirs).sum(dim=2)
    ) / 2
    similarities = similarities.unflatten(1, (-1, count))
    pooled = (closest.unflatten(2, (-1, count)).max(dim=3).values * ours[..., None]).sum(dim=1)
    mean = stored_vectors.sum(dim=0) / (len(stored_vectors) + MEAN_DAMPING)
    question, each = (
        functional.normalize(rows - mean + (rows - mean) @ tuning.sentence_projection)
        for rows in (asked_vectors, stored_vectors)
    )
    vectors = question @ functional.normalize(each.unflatten(0, (-1, count)).sum(dim=1)).T
    return torch.stack([similarities.max(dim=2).values, similarities.mean(dim=2), pooled, vectors], dim=2)


def padded(embeddings: Sequence[Embedding]) -> tuple[torch.Tensor, torch.Tensor]:
    tokens = pad_sequence([torch.tensor(one.tokens[:TOKENS]) for one in embeddings], batch_first=True)
    return tokens, torch.tensor(np.array([one.vector for one in embeddings]))


@contextmanager
def kept_encoding(out: Path) -> Iterator[Encoding]:
    """What it encodes is kept for the next step."""
    with on_disk(place(out, ROOT / WORK / "requests")):
        yield Encoding(text_encoder(find_checkpoint(DEFAULT_ENCODER)))


def tuned(intents: Sequence[Intent], encoding: Encoding) -> VectorTuning:
    texts = [text for one in intents for text in one.texts]
    embeddings = dict(zip(texts, encoding.embeddings(texts, are_queries=True), strict=True))
    torch.set_flush_denormal(True)  # Gradients that small are slow to work with.
    chance, width = random.Random(0), encoding.encoder.dimension
    steps = 3 if is_sample() else STEPS_AN_INTENT * len(intents)
    tuning = VectorTuning(
        *(torch.zeros(shape, requires_grad=True) for shape in [(width, width), width, (width, width)])
    )
    weights = torch.tensor(STARTING_WEIGHTS, requires_grad=True)
    rates = zip([*tuning, weights], [6e-4, 2e-2, 4e-4, 2e-2], strict=True)
    optimiser = torch.optim.AdamW([{"params": [part], "lr": rate} for part, rate in rates], weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for _ in range(steps):
        count = chance.randint(1, 3)
        answers, questions = drawn_faq(intents, chance, [count] * ANSWERS_A_STEP, QUESTIONS_AN_ANSWER)
        asked, stored = (
            padded([embeddings[text] for text in texts])
            for texts in ([text for text, _ in questions], [text for own in answers for text in own])
        )
        log_odds = measures(asked, stored, count, tuning) @ weights[:-1]
        choices = torch.cat([log_odds, weights[-1].expand(len(questions), 1)], dim=1)
        right = [len(answers) if answer is None else answer for _, answer in questions]
        optimiser.zero_grad()
        functional.cross_entropy(choices, torch.tensor(right)).backward()
        optimiser.step()
        schedule.step()
    return VectorTuning(*(part.detach().numpy() for part in tuning))


def build(out: Path) -> None:
    with kept_encoding(out) as encoding:
        tuning = tuned(unreserved_intents(), encoding)
    tensors = {name: part.astype(np.float16) for name, part in tuning._asdict().items()}
    save_file(tensors, place(out, TUNING_FILE), {"fingerprint": encoding.encoder.checkpoint.fingerprint})
