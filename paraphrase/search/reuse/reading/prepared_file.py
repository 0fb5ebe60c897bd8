"""A file made ready for a scan."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document
from paraphrase.search.reuse.reading.quotations import parted_words, quoted_characters
from paraphrase.search.reuse.reading.references import reference_characters
from paraphrase.search.reuse.reading.sentences import sentences_of
from paraphrase.search.reuse.reading.visible_text import unicode_tricks


class PreparedFile:
    """A document and its sentences. A sentence's place is its index in `sentences`."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.sentences = sentences_of(document)
        if not self.sentences:
            raise file_error(document.name, "holds no words")

    @property
    def tricks(self) -> tuple[str, ...]:
        return (*self.document.tricks, *unicode_tricks(self.document.text))

    @cached_property
    def is_reference(self) -> NDArray[np.bool_]:
        return reference_characters(self.document.text)[[sentence.start for sentence in self.sentences]]

    @cached_property
    def quotations(self) -> dict[int, tuple[list[str], list[str]]]:
        """By place, for each sentence that has quoted text: the stems of those words, and of the others."""
        quoted = quoted_characters(self.document)
        spans = (slice(sentence.start, sentence.end) for sentence in self.sentences)
        return {
            place: parted_words(self.document.text[span], quoted[span])
            for place, span in enumerate(spans)
            if quoted[span].any()
        }
