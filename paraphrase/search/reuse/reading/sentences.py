"""A document as the sentences that `scan` compares."""

import re
from dataclasses import dataclass

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.markdown import without_markdown
from paraphrase.messages import Message
from paraphrase.search.reuse.reading.visible_text import plain, visible
from paraphrase.text.note_marks import without_note_marks
from paraphrase.text.sentences import pieces, sentence_spans

LONGEST_SENTENCE = 300
MAX_SENTENCES = 100_000
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is what is compared: the span as a reader sees it, without markup and note marks."""

    start: int
    end: int
    text: str


def sentences_of(document: Document) -> list[Sentence]:
    text, offsets = visible(document.text)
    sentences = []
    breaks = None if document.breaks is None else offsets.searchsorted(document.breaks).tolist()
    for span in sentence_spans(text, breaks):
        for start, end in pieces(text, span, LONGEST_SENTENCE):
            written = without_markdown(text[start:end]) if document.is_markdown else text[start:end]
            if _TWO_LETTERS.search(compared := plain(without_note_marks(written))):
                sentences.append(Sentence(int(offsets[start]), int(offsets[end - 1]) + 1, compared))
        if len(sentences) > MAX_SENTENCES:
            cause = Message("a document may have at most {count:,} sentences", count=MAX_SENTENCES)
            raise file_error(document.name, cause)
    return sentences
