"""A document as the sentences that `scan` compares."""

import re
from dataclasses import dataclass
from itertools import pairwise

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.markdown import without_markdown
from paraphrase.search.reuse.reading.sentence_ends import document_sentence_spans
from paraphrase.search.reuse.reading.visible_text import plain, visible
from paraphrase.text.released.sentences import paragraph_starts, pieces

LONGEST_SENTENCE = 300
MAX_SENTENCES = 100_000
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is what is compared: the span as a reader sees it, without markup."""

    start: int
    end: int
    text: str


def sentences_of(document: Document) -> list[Sentence]:
    text, offsets = visible(document.text)
    sentences = []
    breaks = paragraph_starts(text) if document.breaks is None else offsets.searchsorted(document.breaks)
    for first, stop in pairwise([0, *breaks, len(text)]):
        paragraph = text[first:stop]
        for span in document_sentence_spans(paragraph):
            for start, end in pieces(paragraph, span, LONGEST_SENTENCE):
                written = paragraph[start:end]
                compared = plain(without_markdown(written) if document.is_markdown else written)
                if _TWO_LETTERS.search(compared):
                    bounds = int(offsets[first + start]), int(offsets[first + end - 1]) + 1
                    sentences.append(Sentence(*bounds, compared))
            if len(sentences) > MAX_SENTENCES:
                raise file_error(document.name, f"a document may have at most {MAX_SENTENCES:,} sentences")
    return sentences
