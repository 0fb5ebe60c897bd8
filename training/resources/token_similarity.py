"""Tune the token and sentence vectors that rank best matches. Each step is a small FAQ with its questions."""

import random
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from paraphrase.search.duplicates.answers.faq import MEAN_DAMPING
from paraphrase.search.retrieval.encoding import Embedding
from paraphrase.search.retrieval.token_similarity import COSINE_WITH_SIGNS, Tuning
from training.resources.faqs import Intent, drawn_faq

ANSWERS_A_STEP, QUESTIONS_AN_ANSWER, TOKENS = 24, 2, 16
# Of the nearest wording, the average one, the pooled tokens, the sentence vectors, and "none of them".
STARTING_WEIGHTS = (5.0, 5.0, 6.0, 3.0, 7.0)


def measures(queries, wordings, count: int, tuning: Tuning) -> torch.Tensor:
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


def tuned(intents: Sequence[Intent], embeddings: Mapping[str, Embedding], steps: int) -> Tuning:
    chance, width = random.Random(0), len(next(iter(embeddings.values())).vector)
    tuning = Tuning(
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
    return Tuning(*(part.detach().numpy() for part in tuning))
