"""Files and folders that appear whole or not at all, and the user's cache folder."""

import errno
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

T = TypeVar("T")

_LONGEST_SCRATCH_STEM = 50  # A name may have 255 bytes in all.


def cache_folder() -> Path:
    """`PARAPHRASE_CACHE`, or the platform's usual place. It may not exist yet."""
    return Path(os.environ.get("PARAPHRASE_CACHE") or user_cache_path("paraphrase"))


@contextmanager
def naming_when_full(file: str | Path) -> Iterator[None]:
    """A write to a full disk names no file, or only a draft. Put `file` into its error."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            error.filename = str(file)
        raise


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Give a new path to write a file or folder at; it takes `target`'s place if the block succeeds."""
    target = target.resolve()
    scratch = target.with_name(f".{target.name[:_LONGEST_SCRATCH_STEM]}.{secrets.token_hex(4)}")
    # On Windows, the 0o700 of mkdtemp is an owner-only ACL, which a file keeps when it is moved out.
    scratch.mkdir(0o777 if sys.platform == "win32" else 0o700)
    draft, previous = scratch / target.name, scratch / scratch.name
    try:
        with naming_when_full(target):
            yield draft
        if target.exists():
            shutil.copymode(target, draft)
        if draft.is_dir() and target.is_dir():
            target.replace(previous)
        draft.replace(target)
    finally:
        if previous.exists() and not target.exists():
            previous.replace(target)
        shutil.rmtree(scratch, ignore_errors=True)


def cached(name: str, build: Callable[[Path], None], read: Callable[[Path], T]) -> T:
    """Read the cache's file `name`, building it first if it is missing or `read` finds it damaged.

    Put a version in `name`. Where the cache cannot be written, the file is built for this run alone.
    """
    from filelock import FileLock

    path = cache_folder() / name
    try:
        return read(path)
    except Exception:  # Whatever is wrong with the file, building it again is the cure.
        pass
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            try:
                return read(path)  # Another process may have built it while this one waited.
            except Exception:
                with replacing(path) as draft:
                    build(draft)
        return read(path)
    except OSError:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            build(Path(scratch) / path.name)
            return read(Path(scratch) / path.name)
