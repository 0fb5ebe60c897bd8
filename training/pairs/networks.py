"""Trains the alignment head and the two cross-encoders, each from its public encoder, on its one mixture."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.disk import Disk
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, mean_vector
from paraphrase.features.neural.alignment import SHIPPED_HEAD, Alignment
from paraphrase.models.folder import SHIPPED
from paraphrase.networks.alignment.settings import Schedule
from paraphrase.networks.alignment.token_vectors import TrainingVectors
from paraphrase.networks.alignment.training import train
from paraphrase.networks.cross_encoder.training import tune
from paraphrase.networks.cross_encoder.tuned import (
    ENGLISH_ENCODER,
    MULTILINGUAL_ENCODER,
    TunedEncoder,
    Tuning,
)
from paraphrase.networks.targets import Targets
from paraphrase.networks.word_targets import token_targets
from training.data.corpora import is_sample
from training.pairs.lesson import Lesson
from training.places import place, work_file

ENCODERS = {"english": ENGLISH_ENCODER, "multilingual": MULTILINGUAL_ENCODER}
TUNING = {
    "english": Tuning(epochs=1, learning_rate=7e-4, frozen_layers=2, batch_size=24),
    "multilingual": Tuning(epochs=1, learning_rate=6e-4, frozen_layers=6, one_order=True),
}


def adapters_file(out: Path, route: str) -> Path:
    return place(out, SHIPPED / "default" / "sources" / "cross-encoder" / f"{route}.safetensors")


def build_cross_encoder(route: str, out: Path) -> None:
    lesson = Lesson.read(work_file(out, f"{route}.jsonl"))
    checkpoint = find_checkpoint(ENCODERS[route])
    weights = tune(checkpoint, lesson.pairs, lesson.targets, TUNING[route], 0, words=lesson.words).weights
    save_file({name: part.astype(np.float16) for name, part in weights.items()}, adapters_file(out, route))


def tuned_encoder(route: str, out: Path) -> TunedEncoder:
    weights = {name: part.astype(np.float32) for name, part in load_file(adapters_file(out, route)).items()}
    return TunedEncoder(find_checkpoint(ENCODERS[route]), weights, one_order=TUNING[route].one_order)


def build_head(out: Path) -> None:
    lesson, checkpoint = Lesson.read(work_file(out, "head.jsonl")), find_checkpoint(DEFAULT_ENCODER)
    texts = (text for pair in lesson.pairs for text in pair)
    vectors = TrainingVectors(checkpoint, True, texts, Disk(work_file(out, "encodings")))
    differs = [
        [
            token_targets(
                offsets := checkpoint.tokenizer.encode(text).offsets if spans is not None else [],
                [spans] * len(offsets),
            )
            for text, spans in zip(pair, words, strict=True)
        ]
        for pair, words in zip(lesson.pairs, lesson.words, strict=True)
    ]
    targets = _with_cosines(lesson, vectors, checkpoint.config["hidden_size"])
    schedule = Schedule(epochs=1, batch_size=2) if is_sample() else Schedule(epochs=2)
    toolkit, folder = Alignment(), place(out, SHIPPED_HEAD)
    toolkit.weights = train(lesson.pairs, targets, vectors, schedule, seed=0, differs=differs)
    folder.mkdir(exist_ok=True)
    toolkit.save(folder)


def _with_cosines(lesson: Lesson, vectors: TrainingVectors, width: int) -> Targets:
    """Where no one graded a pair, the cosine does, within its verdict: paraphrases from 0.7 up."""
    means = {text: mean_vector(vectors[text][:, -width:].astype(np.float32)) for text in vectors}
    related = (
        (np.array([means[first] @ means[second] for first, second in lesson.pairs]) - 0.15) / 0.85
    ).clip(0, 1)
    (verdict, _, similarity, *_), weight = lesson.targets.values.T, lesson.targets.weights[:, 2]
    blended = verdict * (0.7 + 0.3 * related) + (1 - verdict) * 0.7 * related
    return lesson.targets.having("similarity", np.where(weight < 1, blended, similarity), weight.clip(0.4, 2))
