"""An encoder's files, from the Hugging Face hub or a folder, read without running any of its code."""

import hashlib
import json
import os
import shutil
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paraphrase.encoders import hub
from paraphrase.encoders.runtime import LOADING, loaded_once
from paraphrase.errors import ParaphraseError, file_error, require_extra
from paraphrase.messages import Message
from paraphrase.storage import cached

Weights = dict[str, NDArray[np.float32]]


@dataclass
class Checkpoint:
    """An encoder on disk. `name` is its name on the hub, or None for a folder that the user gave."""

    name: str | None
    folder: Path

    def __reduce__(self) -> tuple[Any, ...]:
        """What was read from the files stays out of pickles and copies."""
        return Checkpoint, (self.name, self.folder)

    @loaded_once
    def config(self) -> dict[str, Any]:
        with _reading(file := self.folder / "config.json"):
            return dict(json.loads(file.read_bytes()))

    @property
    def weight_files(self) -> list[Path]:
        return sorted(self.folder.glob(hub.WEIGHT_FILES))

    @property
    def window(self) -> int:
        """The most tokens that one pass can read. RoBERTa's kin spend two positions on padding."""
        return min(int(self.config.get("max_position_embeddings", 512)), 512) - 2

    @loaded_once
    def fingerprint(self) -> str:
        """A hash of the weights, worked out once for each state of the files."""

        def write(path: Path) -> None:
            digest = hashlib.sha256()
            for weights in self.weight_files:
                with weights.open("rb") as file:
                    hashlib.file_digest(file, lambda: digest)
            path.write_text(json.dumps(digest.hexdigest()))

        state = [(file.resolve(), file.stat().st_size, file.stat().st_ctime_ns) for file in self.weight_files]
        name = f"encoders/{hashlib.sha256(ascii(state).encode()).hexdigest()[:24]}.json"
        return str(cached(name, write, lambda path: json.loads(path.read_text())))

    @loaded_once
    def tokenizer(self) -> Any:
        from paraphrase.encoders.tokenizer import read_tokenizer, uncut

        if (file := self.folder / "tokenizer.json").is_file():
            with _reading(file):
                return read_tokenizer(file)
        require_extra("neural", "transformers", Message("an encoder with no tokenizer.json"))
        from transformers import AutoTokenizer

        return uncut(AutoTokenizer.from_pretrained(self.folder, trust_remote_code=False).backend_tokenizer)

    @loaded_once
    def tensors(self) -> dict[str, Any]:
        """Lazy views of the weights: a slice reads only its rows."""
        from safetensors import safe_open

        files = []
        for path in self.weight_files:
            with _reading(path):
                files.append(safe_open(path, framework="numpy"))
        tensors = {name: file.get_slice(name) for file in files for name in file.keys()}  # noqa: SIM118
        if any(tensor.get_dtype() == "BF16" for tensor in tensors.values()):
            import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16, and is slow to load.
        return tensors

    def weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self.tensors[name][:], np.float32)

    def row_reader(self, name: str) -> Callable[[int], NDArray[np.float32]]:
        """Reads single rows of a large matrix. Through a memory map, most of it would end up resident."""
        first = self.tensors[name][:1]
        path, start = next(
            (path, starts[name]) for path in self.weight_files if name in (starts := _tensor_starts(path))
        )
        rows, file, lock = self.tensors[name].get_shape()[0], path.open("rb", buffering=0), Lock()

        def read(row: int) -> NDArray[np.float32]:
            if not 0 <= row < rows:
                raise file_error(path, Message("the encoder's tokenizer has more tokens than its weights"))
            with lock:
                file.seek(start + row * first.nbytes)
                return np.frombuffer(file.read(first.nbytes), first.dtype).astype(np.float32)

        weakref.finalize(read, file.close)
        return read

    def record(self, folder: Path) -> dict[str, str]:
        """What a model stored in `folder` needs to find this encoder again. A user's own is copied in."""
        if self.name is not None:
            # A download's folder is named for its commit. A copy under PARAPHRASE_ENCODERS is not.
            revision = hub.as_commit(self.folder.name) or hub.REVISIONS.get(self.name, "main")
            return {"name": self.name, "revision": revision, "fingerprint": self.fingerprint}
        copy = folder / self.fingerprint[:12]
        copy.mkdir(parents=True, exist_ok=True)
        for file in {file for pattern in hub.FILES for file in self.folder.glob(pattern)}:
            shutil.copyfile(file, copy / file.name)
        return {"fingerprint": self.fingerprint}


def find_checkpoint(name: str, revision: str | None = None) -> Checkpoint:
    """The encoder in the folder `name`, or the hub's of that name, downloaded if need be."""
    if Path(name).is_dir():
        return _checked(Checkpoint(None, Path(name)))
    return _from_hub(name, revision)


def recorded_checkpoint(record: dict[str, str], folder: Path) -> Checkpoint:
    """The encoder that `Checkpoint.record` described, refused if its weights are no longer the same."""
    if "name" in record:
        checkpoint = _from_hub(record["name"], hub.as_commit(record["revision"]))
    else:
        checkpoint = _checked(Checkpoint(None, folder / bytes.fromhex(record["fingerprint"][:12]).hex()))
    if checkpoint.fingerprint != record["fingerprint"]:
        raise ParaphraseError(
            Message(
                "the encoder's weights in {folder} are not those that the model was trained on; "
                "restore them, or delete a downloaded copy to fetch it again",
                folder=checkpoint.folder,
            )
        )
    return checkpoint


def _tensor_starts(path: Path) -> dict[str, int]:
    """A safetensors file opens with the size of its header, which gives each tensor's place after it."""
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        header.pop("__metadata__", None)
        return {name: file.tell() + entry["data_offsets"][0] for name, entry in header.items()}


def _checked(checkpoint: Checkpoint) -> Checkpoint:
    if not _is_whole(checkpoint.folder):
        raise ParaphraseError(
            Message(
                "the encoder {name} lacks config.json, a tokenizer or model.safetensors; "
                "weights in other formats can run code, and are not loaded",
                name=checkpoint.name or checkpoint.folder,
            )
        )
    return checkpoint


def _is_whole(folder: Path) -> bool:
    tokenizers = ("tokenizer.json", "vocab.*", "*.model")
    has_tokenizer = any(any(folder.glob(pattern)) for pattern in tokenizers)
    return has_tokenizer and (folder / "config.json").is_file() and any(folder.glob(hub.WEIGHT_FILES))


def _from_hub(name: str, revision: str | None) -> Checkpoint:
    hub.require_hub_name(name)
    if (copies := os.environ.get("PARAPHRASE_ENCODERS")) and (Path(copies) / name).is_dir():
        return _checked(Checkpoint(name, Path(copies) / name))
    revision = revision or hub.REVISIONS.get(name)
    with LOADING:
        folder = hub.downloaded(name, revision)
        return _checked(
            Checkpoint(name, folder if folder and _is_whole(folder) else hub.download(name, revision))
        )


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The libraries raise a bare Exception for a file that they cannot parse.
        cause = " ".join(str(error).split())[:80]
        raise file_error(
            file,
            Message(
                "the encoder's file is damaged ({reason}); restore it, "
                "or delete a download to fetch it again",
                reason=cause,
            ),
        ) from error
