"""A file made ready for a scan."""

from functools import cached_property

import numpy as np

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document
from paraphrase.messages import Message
from paraphrase.search.reuse.reading.front_matter import front_matter
from paraphrase.search.reuse.reading.quotations import QuotedSentences, quoted_sentences
from paraphrase.search.reuse.reading.references import reference_characters
from paraphrase.search.reuse.reading.sentences import sentences_of
from paraphrase.search.reuse.reading.visible_text import unicode_tricks


class PreparedFile:
    """A document and its sentences. A sentence's place is its index in `sentences`."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.sentences = sentences_of(document)
        if not self.sentences:
            raise file_error(document.name, Message("holds no words"))

    @property
    def tricks(self) -> tuple[str, ...]:
        return (*self.document.tricks, *unicode_tricks(self.document.text))

    @cached_property
    def front_matter(self) -> frozenset[int]:
        return front_matter(self.document, self.sentences)

    @cached_property
    def references(self) -> frozenset[int]:
        is_listed = reference_characters(self.document.text, self.document.notes)
        return frozenset(np.flatnonzero(is_listed[[sentence.start for sentence in self.sentences]]).tolist())

    @cached_property
    def quoted(self) -> QuotedSentences:
        return quoted_sentences(self.document, self.sentences)
