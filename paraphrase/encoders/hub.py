"""Encoders from the Hugging Face hub: which revision, and what the user is told while it downloads."""

import os
import re
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from paraphrase.connection import socks_obstacle, why_failed
from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message

FILES = ["config.json", "tokenizer*", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model"]
WEIGHT_FILES = "model*.safetensors"
FILES += [WEIGHT_FILES, "model.safetensors.index.json"]
# Asking for these by name gives the revision that the shipped models use, so one download serves all.
REVISIONS = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli": "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
}


class DownloadFailed(ParaphraseError):
    """An encoder is not on this machine, and could not be fetched."""


def as_commit(revision: str | None) -> str | None:
    return revision if revision and re.fullmatch("[0-9a-f]{40}", revision) else None


def require_hub_name(name: str) -> None:
    from huggingface_hub.utils import validate_repo_id

    try:
        validate_repo_id(name)
    except ValueError:
        raise ParaphraseError(
            Message("the encoder {name!r} is neither a folder nor a name on the hub", name=name)
        ) from None


def downloaded(name: str, revision: str | None) -> Path | None:
    """The folder of an earlier download, found without the network."""
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=FILES, local_files_only=True))
    except OSError:
        return None


def download(name: str, revision: str | None) -> Path:
    from huggingface_hub import constants, snapshot_download

    wanted: dict[str, Any] = {"revision": revision, "allow_patterns": FILES}
    try:
        files = snapshot_download(name, dry_run=True, tqdm_class=_silent_bars(None), **wanted)
        size = sum(file.file_size or 0 for file in files if file.will_download)
        tqdm.write(
            f"Downloading the encoder {name} ({size / 1e6:,.0f} MB) to {constants.HF_HUB_CACHE}. "
            "This is needed only once.",
            file=sys.stderr,
        )
        with tqdm(total=size, unit="B", unit_scale=True, leave=False, file=sys.stderr, disable=None) as bar:
            return Path(snapshot_download(name, tqdm_class=_silent_bars(bar), **wanted))
    except Exception as error:  # The hub's client lets its transport's errors through.
        cause = download_obstacle(error) or Message(
            "{reason}; check the name, the network and the room in {folder}",
            reason=why_failed(error),
            folder=constants.HF_HUB_CACHE,
        )
    # Raised out here, so as not to be chained to an error that quotes a proxy's address.
    raise DownloadFailed(
        Message(
            "could not download the encoder {name}: {reason}. The model fast needs no download",
            name=name,
            reason=cause,
            setting="model",
        )
    )


def download_obstacle(error: BaseException) -> Message | None:
    """The setting of this machine that stopped a download, with its cure."""
    from huggingface_hub import constants

    if not constants.HF_HUB_OFFLINE:
        return socks_obstacle(error, "socksio")
    return Message(
        "{variable} forbids downloads: unset it for one run, "
        "or copy the download from another machine to {folder}",
        variable="HF_HUB_OFFLINE" if os.environ.get("HF_HUB_OFFLINE") else "TRANSFORMERS_OFFLINE",
        folder=constants.HF_HUB_CACHE,
    )


def _silent_bars(ours: Any) -> Any:
    """The client draws several bars. These draw nothing, and pass the bytes received on to ours."""

    class SilentBar(tqdm):
        def __init__(self, *arguments: Any, **keywords: Any) -> None:
            self._counts_bytes = keywords.get("unit") == "B" and keywords.get("desc", "").startswith(
                "Download"
            )
            keywords.pop("name", None)
            super().__init__(*arguments, **keywords | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            if self._counts_bytes and ours is not None:
                ours.update(n or 0)

    return SilentBar
