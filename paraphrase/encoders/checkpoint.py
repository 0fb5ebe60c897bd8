"""An encoder's files, from the Hugging Face hub or a folder, read without running any of its code."""

import hashlib
import json
import os
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paraphrase.errors import ParaphraseError, require_extra
from paraphrase.storage import cached

Weights = dict[str, NDArray[np.float32]]

_WEIGHT_FILES = "model*.safetensors"
_FILES = ["config.json", "tokenizer*", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model"]
_FILES += [_WEIGHT_FILES, "model.safetensors.index.json"]


@dataclass
class Checkpoint:
    """An encoder on disk. `name` is its name on the hub, or None for a folder that the user gave."""

    name: str | None
    folder: Path

    def __reduce__(self) -> tuple[Any, ...]:
        """What was read from the files stays out of pickles and copies."""
        return Checkpoint, (self.name, self.folder)

    @cached_property
    def config(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / "config.json").read_bytes()))

    @property
    def weight_files(self) -> list[Path]:
        return sorted(self.folder.glob(_WEIGHT_FILES))

    @property
    def window(self) -> int:
        """The most tokens that one pass can read. RoBERTa's kin spend two positions on padding."""
        return min(int(self.config.get("max_position_embeddings", 512)), 512) - 2

    @cached_property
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

    @cached_property
    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        if (self.folder / "tokenizer.json").is_file():
            tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        else:
            require_extra("neural", "transformers", "an encoder with no tokenizer.json")
            from transformers import AutoTokenizer

            tokenizer = AutoTokenizer.from_pretrained(self.folder, trust_remote_code=False).backend_tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    @cached_property
    def tensors(self) -> dict[str, Any]:
        """Lazy views of the weights: a slice reads only its rows."""
        import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16.
        from safetensors import safe_open

        files = [safe_open(file, framework="numpy") for file in self.weight_files]
        return {name: file.get_slice(name) for file in files for name in file.keys()}  # noqa: SIM118

    def weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self.tensors[name][:], np.float32)

    def record(self, folder: Path) -> dict[str, str]:
        """What a model stored in `folder` needs to find this encoder again. A user's own is copied in."""
        if self.name is not None:
            return {"name": self.name, "revision": self.folder.name, "fingerprint": self.fingerprint}
        copy = folder / self.fingerprint[:12]
        copy.mkdir(parents=True, exist_ok=True)
        for file in {file for pattern in _FILES for file in self.folder.glob(pattern)}:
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
        checkpoint = _from_hub(record["name"], record["revision"])
    else:
        checkpoint = _checked(Checkpoint(None, folder / bytes.fromhex(record["fingerprint"][:12]).hex()))
    if checkpoint.fingerprint != record["fingerprint"]:
        raise ParaphraseError(
            f"the encoder's weights in {checkpoint.folder} are not those that the model was trained on; "
            "restore them, or delete a downloaded copy to fetch it again"
        )
    return checkpoint


def _checked(checkpoint: Checkpoint) -> Checkpoint:
    if not _is_whole(checkpoint.folder):
        raise ParaphraseError(
            f"the encoder {checkpoint.name or checkpoint.folder} lacks config.json, a tokenizer or "
            "model.safetensors; weights in other formats can run code, and are not loaded"
        )
    return checkpoint


def _is_whole(folder: Path) -> bool:
    tokenizers = ("tokenizer.json", "vocab.*", "*.model")
    has_tokenizer = any(any(folder.glob(pattern)) for pattern in tokenizers)
    return has_tokenizer and (folder / "config.json").is_file() and any(folder.glob(_WEIGHT_FILES))


def _from_hub(name: str, revision: str | None) -> Checkpoint:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import validate_repo_id

    try:
        validate_repo_id(name)
    except ValueError:
        raise ParaphraseError(f"the encoder {name!r} is neither a folder nor a name on the hub") from None
    if (copies := os.environ.get("PARAPHRASE_ENCODERS")) and (Path(copies) / name).is_dir():
        return _checked(Checkpoint(name, Path(copies) / name))

    def fetch(offline: bool) -> Path:
        folder = snapshot_download(name, revision=revision, allow_patterns=_FILES, local_files_only=offline)
        return Path(folder)

    try:
        if _is_whole(folder := fetch(offline=True)):
            return Checkpoint(name, folder)
    except OSError:
        pass
    try:
        return _checked(Checkpoint(name, fetch(offline=False)))
    except ParaphraseError:
        raise
    except Exception as error:  # The hub's client lets its transport's errors through.
        raise ParaphraseError(
            f"could not download the encoder {name} ({type(error).__name__}); "
            "check the name and the network, or use --model fast, which needs no download"
        ) from error
