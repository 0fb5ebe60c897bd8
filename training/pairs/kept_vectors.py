"""The frozen encoder's token vectors, kept in the cache so that each training text is encoded only once."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, TextEncoder
from paraphrase.progress import progress_bar
from paraphrase.storage import cache_folder, replacing

INNER_LAYERS = (3, 8)
_TEXTS_A_FILE = 5_000
_FOLDER = cache_folder() / "training" / f"vectors-{'-'.join(map(str, INNER_LAYERS))}"
_known: dict[str, np.ndarray] = {}
_files_read: set[Path] = set()


def token_vectors(texts: Iterable[str]) -> dict[str, np.ndarray]:
    """In half precision, and mapped from the disk."""
    texts = list(dict.fromkeys(texts))
    _read_new_files()
    if missing := [text for text in texts if text not in _known]:
        encoder = TextEncoder(find_checkpoint(DEFAULT_ENCODER), inner_layers=INNER_LAYERS)
        for start in progress_bar("encoding", range(0, len(missing), _TEXTS_A_FILE), unit="files"):
            blocks = encoder.blocks(missing[start : start + _TEXTS_A_FILE])
            _write({text: rows.astype(np.float16) for block in blocks for text, rows in block.items()})
        _read_new_files()
    return {text: _known[text] for text in texts}


def sentence_vectors(texts: list[str]) -> np.ndarray:
    vectors = token_vectors(texts)
    width = vectors[texts[0]].shape[1] // (len(INNER_LAYERS) + 1)
    sums = np.array([vectors[text][:, -width:].sum(axis=0, dtype=np.float32) for text in texts])
    return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def _write(vectors: dict[str, np.ndarray]) -> None:
    lengths = json.dumps({text: len(rows) for text, rows in vectors.items()})
    file = _FOLDER / f"{hashlib.sha256(lengths.encode()).hexdigest()[:24]}.npy"
    _FOLDER.mkdir(parents=True, exist_ok=True)
    np.save(file, np.concatenate(list(vectors.values())))
    with replacing(file.with_suffix(".json")) as draft:  # Written last: it marks the array as whole.
        draft.write_text(lengths)


def _read_new_files() -> None:
    for file in sorted(set(_FOLDER.glob("*.json")) - _files_read):
        lengths, rows = json.loads(file.read_text()), np.asarray(np.load(file.with_suffix(".npy"), "r"))
        _known.update(zip(lengths, np.split(rows, np.cumsum(list(lengths.values()))[:-1]), strict=True))
        _files_read.add(file)
