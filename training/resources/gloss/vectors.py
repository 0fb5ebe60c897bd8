"""LaBSE vectors of single words, and each Russian word's nearest English ones."""

from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.progress import progress_bar
from training.places import place
from training.resources.gloss import LABSE
from training.resources.gloss.choice import NEIGHBOURS_FILE
from training.resources.gloss.vocabulary import english_words, russian_lemmas

NEIGHBOURS = 20
_BATCH = 512


def _embed(words: list[str]) -> torch.Tensor:
    """Words of one length in tokens share a batch, so no time goes on padding."""
    folder = find_checkpoint(LABSE).folder
    tokens = AutoTokenizer.from_pretrained(folder)(words)["input_ids"]
    model = AutoModel.from_pretrained(folder, dtype=torch.bfloat16).eval()
    vectors = torch.empty(len(words), model.config.hidden_size)
    by_length = sorted(range(len(words)), key=lambda row: len(tokens[row]))
    with torch.no_grad(), progress_bar("Encoding", total=len(words), unit="words") as bar:
        for _, group in groupby(by_length, key=lambda row: len(tokens[row])):
            for rows in torch.tensor(list(group)).split(_BATCH):
                vectors[rows] = model(torch.tensor([tokens[row] for row in rows])).pooler_output.float()
                bar.update(len(rows))
    return torch.nn.functional.normalize(vectors)


def _nearest(queries: torch.Tensor, keys: torch.Tensor, count: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Found in bf16, which is quick, then scored at full precision."""
    coarse = keys.bfloat16().T
    cosines, rows = [], []
    for block in queries.split(_BATCH):
        rows.append((block.bfloat16() @ coarse).float().topk(count).indices)
        cosines.append((keys[rows[-1]] @ block[:, :, None])[:, :, 0])
    return torch.cat(cosines), torch.cat(rows)


def build(out: Path) -> None:
    """`crowding` is an English word's mean cosine with its nearest Russian ones: some are near to all."""
    russian, english = russian_lemmas(), english_words()
    vectors = _embed(russian + english)
    russian_vectors, english_vectors = vectors[: len(russian)], vectors[len(russian) :]
    cosines, rows = _nearest(russian_vectors, english_vectors, NEIGHBOURS)
    crowding = _nearest(english_vectors, russian_vectors, 10)[0].mean(dim=1)
    file = place(out, NEIGHBOURS_FILE)
    np.savez(file, russian=russian, english=english, rows=rows, cosines=cosines, crowding=crowding)
