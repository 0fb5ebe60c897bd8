"""One spelling for texts that look the same."""

import re
import unicodedata

# Zero-width and direction marks, soft hyphens, and halves of surrogate pairs.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]")


def normalise(text: str) -> str:
    """Compose letters, drop invisible marks and fold white space. Letter case is kept.

    >>> normalise(" мои\\u0306\\u00a0 дом\\n")
    'мой дом'
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())
