"""Which text is quoted, and whether a match rests on it."""

import re
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from paraphrase.io.documents.document import Document
from paraphrase.search.reuse.reading.visible_text import plain
from paraphrase.text.tokens import words

# A quotation stays inside its paragraph, so that a stray mark cannot hide a page.
_QUOTATION = re.compile(
    r"""«(?:GO_ON[^«»]|«[^«»]{1,200}+»){1,1500}+»
    |[“„](?:GO_ON[^“”„]){1,1500}+[”“]
    |(?<!\w)"(?=\S)(?:GO_ON[^"]){1,1500}+"(?!\w)
    |(?<!\w)‘(?:GO_ON[^‘]){1,1500}?’(?!\w)""".replace("GO_ON", r"(?!\n[ \t\r]*\n)"),
    re.VERBOSE,
)
CITATION = re.compile(r"\([^\W\d][^()]{1,60}\d{4}[^()]{0,20}\)|\[[^\[\]]{0,40}\d\]")
_LETTERS_OF_A_STEM = 5
_WORDS_OF_A_TITLE = 3
_WORDS_OF_AN_ATTRIBUTION = 8


def quoted_characters(document: Document) -> NDArray[np.bool_]:
    """True for each character in quotation marks or a block quote."""
    quoted = np.zeros(len(document.text), bool)
    for start, end in [
        *document.block_quotes,
        *(found.span() for found in _QUOTATION.finditer(document.text)),
    ]:
        quoted[start:end] = True
    return quoted


def parted_words(written: str, is_quoted: NDArray[np.bool_]) -> tuple[list[str], list[str]]:
    """The stems of a sentence's quoted words, and of the rest. Citations are in neither."""
    quoted, own = ("".join(compress(written, mask.tolist())) for mask in (is_quoted, ~is_quoted))
    return _stems(plain(quoted)), _stems(CITATION.sub(" ", plain(own)))


def rests_on_quotation(parts: tuple[list[str], list[str]], other: str) -> bool:
    """Whether the words shared with the other sentence are quoted. With few shared, all the words count."""
    (quoted, own), theirs = parts, set(_stems(other))
    inside, outside = (sum(stem in theirs for stem in stems) for stems in (quoted, own))
    if inside + outside <= _WORDS_OF_A_TITLE:
        inside, outside = len(quoted), len(own)
    if inside <= _WORDS_OF_A_TITLE:
        return inside > 2 * outside
    return outside <= max(inside, _WORDS_OF_AN_ATTRIBUTION)


def _stems(text: str) -> list[str]:
    return [word[:_LETTERS_OF_A_STEM] for word in words(text.lower())]
