"""The one cache of what is worked out from a text, keyed by a kind and a hash of the text.

A kind names the encoder and what it gives, such as `int8_<fingerprint>` for sentence vectors.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import blake2b
from pathlib import Path
from threading import Lock

from paraphrase.encoders.disk import Disk, Row
from paraphrase.progress import progress_bar

_MEMORY_BYTES = 20 << 20
_BYTES_AN_ENTRY = 300
_TEXTS_A_WRITE = 500

_disk: ContextVar[Disk | None] = ContextVar("the cache's disk", default=None)


class EncodingCache:
    """Memory holds at most `limit` bytes, and drops the entry unused for longest. Arrays are read-only.

    Inside `on_disk`, nothing is dropped. What is too bulky for that is asked for with `memory_only`.
    """

    def __init__(self) -> None:
        self._recent: OrderedDict[tuple[str, bytes], Row] = OrderedDict()
        self._lock = Lock()
        self.clear()

    def clear(self) -> None:
        with self._lock:
            self._recent.clear()
            self._bytes, self.limit = 0, _MEMORY_BYTES

    def make_room(self, size: int) -> None:
        self.limit = max(self.limit, size)

    def find(self, kind: str, texts: Iterable[str], memory_only: bool = False) -> dict[str, Row]:
        keys = {key_of(text): text for text in texts}
        disk = None if memory_only else _disk.get()
        stored = disk.read(kind, list(keys)) if disk else {}
        with self._lock:
            recent = {key: self._recent[kind, key] for key in keys if (kind, key) in self._recent}
            for key in recent:
                self._recent.move_to_end((kind, key))
        if disk:
            disk.write(kind, {key: row for key, row in recent.items() if key not in stored})
        return {keys[key]: row for key, row in (stored | recent).items()}

    def add(self, kind: str, new: Mapping[str, Row], memory_only: bool = False) -> None:
        rows = {key_of(text): row for text, row in new.items()}
        if not memory_only and (disk := _disk.get()):
            disk.write(kind, rows)
        with self._lock:
            for key, row in rows.items():
                if (kind, key) not in self._recent:
                    # A view would keep the whole of its base alive.
                    self._recent[kind, key] = kept = row if row.base is None else row.copy()
                    kept.flags.writeable = False
                    self._bytes += row.nbytes + _BYTES_AN_ENTRY
            while self._bytes > self.limit:
                self._bytes -= self._recent.popitem(last=False)[1].nbytes + _BYTES_AN_ENTRY

    def rows(
        self, kind: str, texts: Sequence[str], encode: Callable[[list[str]], Iterable[Row]]
    ) -> list[Row]:
        """An array for each text. `encode` is given only the distinct texts that are not known."""
        known = self.find(kind, texts)
        if missing := [text for text in dict.fromkeys(texts) if text not in known]:
            new = {}
            encoded = progress_bar("indexing", encode(missing), total=len(missing), unit="texts")
            for text, row in zip(missing, encoded, strict=True):
                known[text] = new[text] = row
                if len(new) == _TEXTS_A_WRITE:
                    self.add(kind, new)
                    new = {}
            self.add(kind, new)
        return [known[text] for text in texts]


CACHE = EncodingCache()


@contextmanager
def on_disk(place: str | Path | Disk | None = None) -> Iterator[None]:
    """In this block and thread, the cache is also kept in that index folder, or else in a temporary file.

    With no `place`, a block inside another shares its disk. Give a `Disk` to use one again later.
    """
    given = place if isinstance(place, Disk) else _disk.get() if place is None else None
    disk = given or Disk(None if place is None or isinstance(place, Disk) else Path(place))
    before = _disk.set(disk)
    try:
        yield
    finally:
        _disk.reset(before)
        if not given:
            disk.close()


def is_kept_for_later_runs() -> bool:
    return (disk := _disk.get()) is not None and disk.folder is not None


def key_of(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
