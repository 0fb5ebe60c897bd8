"""Tune the token similarity that ranks best matches: python -m training.resources.token_similarity

It learns from the train file of CLINC150's seven unreserved domains. Each step is a small FAQ: one example
an intent, a question for each, and questions from other domains, which should match nothing.
"""

import random
from collections import defaultdict

import numpy as np
import torch
from safetensors.numpy import save_file
from torch.nn import functional

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER
from paraphrase.search.retrieval.token_similarity import COSINE_WITH_SIGNS, TUNING_FILE, Tuning, token_rows
from training.data.corpora import requests, table
from training.pairs.kept_vectors import token_vectors

EXAMPLES_AN_INTENT, DOMAINS_A_STEP, STRANGERS_A_STEP = 40, 3, 30
STEPS, TOKENS, SHARPNESS = 120, 20, 20
# The similarity that "none of them" starts with, as one more choice beside the FAQ's entries.
NO_MATCH = 0.4


def examples() -> dict[str, list[list[str]]]:
    """By domain, a sample of each intent's questions."""
    intents, allowed = defaultdict(list), requests()
    for row in table("clinc150/train.tsv"):
        if allowed.get(row["text"]) == row["intent"]:
            intents[row["domain"], row["intent"]].append(row["text"])
    chance, domains = random.Random(0), defaultdict(list)
    for (domain, _), texts in intents.items():
        domains[domain].append(chance.sample(texts, EXAMPLES_AN_INTENT))
    return domains


def similarities(queries, stored, tuning: Tuning) -> torch.Tensor:
    """`token_similarities` for every pair. Each side is padded with zero vectors."""
    stored = torch.sign(stored) / stored.shape[2] ** 0.5
    ours, theirs = (rows.any(dim=2) * torch.exp(rows @ tuning.salience) for rows in (queries, stored))
    projected = functional.normalize(queries + queries @ tuning.projection, dim=2)
    cosines = torch.einsum("qid,sjd->qsij", projected, stored) / COSINE_WITH_SIGNS
    forward = (cosines.max(dim=3).values * ours[:, None]).sum(dim=2) / ours.sum(dim=1)[:, None]
    return (forward + (cosines.max(dim=2).values * theirs).sum(dim=2) / theirs.sum(dim=1)) / 2


def main() -> None:
    checkpoint, domains, chance = find_checkpoint(DEFAULT_ENCODER), examples(), random.Random(0)
    width = checkpoint.config["hidden_size"]
    vectors = token_vectors(text for intents in domains.values() for texts in intents for text in texts)

    def padded(texts) -> torch.Tensor:
        rows = (token_rows(vectors[text][:, -width:])[:TOKENS] for text in texts)
        return torch.tensor(np.array([np.pad(one, [(0, TOKENS - len(one)), (0, 0)]) for one in rows]))

    tuning = Tuning(torch.zeros(width, width, requires_grad=True), torch.zeros(width, requires_grad=True))
    no_match = torch.tensor(NO_MATCH, requires_grad=True)
    rates = [(tuning.projection, 5e-4), (tuning.salience, 1.5e-2), (no_match, 1e-2)]
    optimiser = torch.optim.AdamW(
        [{"params": [weights], "lr": rate} for weights, rate in rates], weight_decay=0.1
    )
    for _ in range(STEPS):
        order = chance.sample(list(domains.values()), len(domains))
        asked, entries = zip(
            *(chance.sample(texts, 2) for intents in order[:DOMAINS_A_STEP] for texts in intents), strict=True
        )
        others = [texts for intents in order[DOMAINS_A_STEP:] for texts in intents]
        strangers = [chance.choice(texts) for texts in chance.sample(others, STRANGERS_A_STEP)]
        scores = similarities(padded([*asked, *strangers]), padded(entries), tuning)
        choices = torch.cat([scores, no_match.expand(len(scores), 1)], dim=1)
        optimiser.zero_grad()
        functional.cross_entropy(
            SHARPNESS * choices, torch.arange(len(scores)).clip(max=len(entries))
        ).backward()
        optimiser.step()
    weights = {name: part.detach().numpy().astype(np.float16) for name, part in tuning._asdict().items()}
    save_file(weights, TUNING_FILE, {"fingerprint": checkpoint.fingerprint})


if __name__ == "__main__":
    main()
