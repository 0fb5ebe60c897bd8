"""A Marian model, run on this machine."""

import os
import warnings
from functools import lru_cache
from pathlib import Path
from typing import Any

from paraphrase.encoders.hub import download_obstacle
from paraphrase.errors import ParaphraseError, require_extra, warn
from paraphrase.messages import Message, Plural
from paraphrase.text.language import is_russian
from paraphrase.translators.batched import BatchedTranslator, sentence_pieces
from paraphrase.translators.gloss import GlossTranslator
from paraphrase.translators.hallucination import looks_invented

DEFAULT_MODEL = "Helsinki-NLP/opus-mt-ru-en"
_SENTENCE_CHARACTERS = 400  # Under Marian's 512 tokens even at a token a letter.


class MarianTranslator(BatchedTranslator):
    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self.model = model
        self.name = "marian" if model == DEFAULT_MODEL else f"marian:{Path(model).name}"

    def batch_size(self, source: str) -> int:
        return 16

    def cache_name(self) -> str:
        """A folder's weights may be trained again, so their date counts."""
        files = [*Path(self.model).glob("*.safetensors")] or Path(self.model).glob("*.bin")
        dates = [weights.stat().st_mtime_ns for weights in files]
        return f"marian:{Path(self.model).resolve()}@{max(dates)}" if dates else f"marian:{self.model}"

    def is_wanted(self, text: str) -> bool:
        return is_russian(text) if self.model == DEFAULT_MODEL else super().is_wanted(text)

    def split(self, text: str) -> list[str]:
        """These models learned from single sentences, and drop some when given several."""
        return sentence_pieces(text, _SENTENCE_CHARACTERS)

    def translate_pieces(self, pieces: list[str], source: str) -> dict[str, str]:
        answers = super().translate_pieces([piece for piece in pieces if self.is_wanted(piece)], source)
        if invented := [piece for piece, english in answers.items() if looks_invented(piece, english)]:
            warn(
                Plural(
                    "{engine} seems to have invented {count} sentence; the gloss is used for it",
                    "{engine} seems to have invented {count} sentences; the gloss is used for them",
                    count=len(invented),
                    engine=self.name,
                )
            )
            answers.update(zip(invented, GlossTranslator().translate(invented), strict=True))
        return answers

    def translate_batch(self, texts: list[str], source: str) -> list[str]:
        tokenizer, network = _load(self.model, self.cache_name())
        inputs = tokenizer(texts, return_tensors="pt", padding=True)
        longest = min(3 * inputs["input_ids"].shape[1] + 10, network.config.max_position_embeddings)
        outputs = network.generate(**inputs, max_length=longest, do_sample=False)
        return tokenizer.batch_decode(outputs, skip_special_tokens=True)


@lru_cache(maxsize=2)
def _load(model: str, version: str) -> tuple[Any, Any]:
    """`version` only keeps weights that have changed from being served from memory."""
    for module in ("torch", "transformers", "sentencepiece"):
        require_extra("neural", module, Message("The marian translator"))
    from transformers import MarianMTModel, MarianTokenizer

    # Many Marian models have only PyTorch weights. Left to itself, transformers asks the hub to convert them.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    try:
        network = MarianMTModel.from_pretrained(model, weights_only=True)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")
            return MarianTokenizer.from_pretrained(model), network.eval()
    except Exception as error:  # The loaders raise many kinds, all meaning the same to the user.
        obstacle = None if Path(model).is_dir() else download_obstacle(error)
        cause = obstacle or str(error).strip().partition("\n")[0]
        raise ParaphraseError(
            Message("expected a Marian model at {model}: {reason}", model=model, reason=cause)
        ) from None
