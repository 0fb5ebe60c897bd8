"""A collection of short texts: each is searched whole."""

from collections.abc import Iterator, Sequence

from paraphrase.errors import about_file, warn
from paraphrase.messages import Message
from paraphrase.pairs import chunked
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.store.entries import NewEntry
from paraphrase.search.store.store import Store
from paraphrase.search.store.writer import Splitting, StoreWriter
from paraphrase.text.markup import shown_text
from paraphrase.text.normalise import normalise

CANDIDATES_AT_ONCE = 15_000


def searched_text(text: str) -> str:
    """Of an HTML fragment, what it shows."""
    return normalise(shown_text(text))


def _whole_text(entry: NewEntry) -> list[str]:
    return [text] if (text := searched_text(entry.text)) else []


WHOLE_TEXTS = Splitting("texts", 1, _whole_text)


def prepare_for_search(store: Store, encoding: Encoding) -> None:
    StoreWriter(store, WHOLE_TEXTS, encoding).catch_up()
    if store.kind is None:
        warn(about_file(store.name, Message("nothing has been added to this collection")))


def batches_of(queries: Sequence[str], count: int) -> Iterator[list[str]]:
    """Of a size whose `count` neighbours a query fit in memory."""
    return chunked(queries, CANDIDATES_AT_ONCE // count, lambda query: [query])
