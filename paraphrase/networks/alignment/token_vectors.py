"""The frozen encoder's token vectors that the head is trained on."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from paraphrase.encoders.cache import CACHE, on_disk
from paraphrase.encoders.checkpoint import Checkpoint
from paraphrase.encoders.disk import Disk
from paraphrase.encoders.text_encoder import TextEncoder
from paraphrase.networks.alignment.settings import inner_layers
from paraphrase.pairs import chunked
from paraphrase.progress import progress_bar

_TEXTS_AT_ONCE = 1_000


def training_disk() -> Disk:
    """Temporary, and with no limit: every epoch asks for every text again."""
    return Disk(most_bytes=1 << 42)


class TrainingVectors(Mapping[str, NDArray[np.float16]]):
    """In half precision. The texts that `disk` lacks are encoded now, and each is read from it on demand."""

    def __init__(self, checkpoint: Checkpoint, quantised: bool, texts: Iterable[str], disk: Disk) -> None:
        self._encoder = TextEncoder(checkpoint, quantised, inner_layers(checkpoint.config))
        self._texts, self._disk = dict.fromkeys(texts), disk
        with progress_bar("encoding", total=len(self), unit="texts") as bar:
            for batch in chunked(sorted(self._texts, key=len), _TEXTS_AT_ONCE, lambda text: [text]):
                bar.update(len(self._found(batch)))

    def __getitem__(self, text: str) -> NDArray[np.float16]:
        return self._found([text])[text]

    def __contains__(self, text: object) -> bool:
        return text in self._texts

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def _found(self, texts: list[str]) -> dict[str, NDArray[np.float16]]:
        kind = f"half_{self._encoder.token_kind}"
        with on_disk(self._disk):
            found = CACHE.find(kind, texts)
            for block in self._encoder.blocks(text for text in texts if text not in found):
                halved = {text: vectors.astype(np.float16) for text, vectors in block.items()}
                CACHE.add(kind, halved)
                found |= halved
        return found
