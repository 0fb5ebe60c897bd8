"""The private folder that holds one server's uploads. Its lock tells other servers that this one is alive."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

_PREFIX, _LOCK = "uploads-", "in-use"


class Workspace:
    def __init__(self, parent: Path) -> None:
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
        self._lock = FileLock(self.path / _LOCK, thread_local=False)
        self._lock.acquire()

    def close(self) -> None:
        self._lock.release()
        shutil.rmtree(self.path, ignore_errors=True)

    def delete_abandoned(self) -> None:
        """A server that was killed has left its uploads behind, and no longer holds its lock."""
        for folder in self.path.parent.glob(f"{_PREFIX}*"):
            with suppress(OSError):  # It is in use.
                if folder != self.path and not folder.is_symlink() and (folder / _LOCK).is_file():
                    FileLock(folder / _LOCK).acquire(timeout=0).lock.release()
                    shutil.rmtree(folder)

    def has_neighbour(self, name: str) -> bool:
        return (self.path.parent / name / _LOCK).exists()
