"""Which text is a list of references."""

import re

import numpy as np
from numpy.typing import NDArray

from paraphrase.io.documents.document import Spans
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.note_marks import AUTHOR_AND_YEAR, without_note_marks

_HEADING = re.compile(
    r"[\W\d_]{0,12}(?:references|reference list|list of references|bibliography|works cited"
    r"|literature(?: cited)?|sources|библиография|библиографический список"
    r"|(?:использованная )?литература|(?:использованные )?источники"
    r"|список (?:использ\w+ )?(?:литературы|источников(?: и литературы)?))[\W_]{0,6}",
    re.IGNORECASE,
)
# In prose a year follows a word ("in 1874"); in an entry it is a field of its own.
_ENTRY_MARK = re.compile(
    r"""(?<!\d)[,.;:–—]\s{0,3}YEAR(?:\ ?г)?\s{0,3}(?:[.,;:(]|$)
    |\.\s{0,3}\(YEAR[,)] | ^\W{0,4}(?:\d{1,3}\W{1,3})?(?:[A-ZА-ЯЁ&]\S{0,30}\ ){1,6}\(YEAR\)[.,]
    |https?://|www\.|\b(?:doi|DOI|ISBN|URL)\b|\bn\.d\.|\b(?:pp|[Vv]ol)\.\ ?\d|\s//\s|\d\ с\.""".replace(
        "YEAR", r"(?:1[5-9]|20)\d\d[a-z]?"
    ),
    re.VERBOSE,
)
_LINE = re.compile(r"[^\r\n]+")
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)")
_LONGEST_ENTRY = 450
_WORDS_OF_A_SENTENCE = 9


def reference_characters(text: str, notes: Spans = ()) -> NDArray[np.bool_]:
    """True from a heading such as "References", for as long as entries follow and not prose.

    So is a footnote, among `notes`, that is an entry.
    """
    listed = np.zeros(len(text), bool)
    end = None
    for line in _LINE.finditer(text):
        if _HEADING.fullmatch(line[0].strip()):
            end = line.start()
        elif end is not None and (line.end() - end > _LONGEST_ENTRY or _is_prose(text[end : line.end()])):
            end = None
        elif end is not None and _is_entry(line[0]):
            listed[end : line.end()], end = True, line.end()
    for line in (line for span in notes for line in _LINE.finditer(text, *span)):
        if len(line[0]) <= _LONGEST_ENTRY and _is_entry(line[0]) and not _is_prose(line[0]):
            listed[line.start() : line.end()] = True
    return listed


def _is_entry(line: str) -> bool:
    return _ENTRY_MARK.search(AUTHOR_AND_YEAR.sub("", without_note_marks(line))) is not None


def _is_prose(text: str) -> bool:
    """An entry has at most one part that reads like a sentence: its title."""
    parts = ([word for word in part.split() if word.islower()] for part in _SENTENCE_END.split(text))
    return sum(len(words) >= _WORDS_OF_A_SENTENCE and not STOP_WORDS.isdisjoint(words) for words in parts) > 1
