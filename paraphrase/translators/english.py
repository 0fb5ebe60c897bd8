"""Which texts need no translation. Models that were trained on an engine's answers depend on this.

`language_of` knows only each language's commonest words, and takes some German headlines for English.
Beside a translation, the whole word lists cost little, so its "en" is checked against them here.
"""

import re

from wordfreq import get_frequency_dict

from paraphrase.text.foreign_words import LATIN_LANGUAGES
from paraphrase.text.language import language_of, without_name_particles

_WORD = re.compile(r"[^\W\d_]+")
_LATIN_LETTER = re.compile("[a-z]", re.IGNORECASE)
_OPENING = 2_000
_UNLISTED = 3e-7  # Stands for the frequency of a word that a language's list lacks.
_TIMES_LIKELIER = 30


def is_english(text: str) -> bool:
    """True also for a text with no letters."""
    if language_of(text, sure=True) != "en":
        return False
    words = _WORD.findall(without_name_particles(text[:_OPENING]))
    if words and not any(map(_LATIN_LETTER.search, words)):
        return False
    plain = [word.casefold() for place, word in enumerate(words) if place == 0 or not word.istitle()]
    # Names say little of a language, but titles and greetings have capitals too: Guten Morgen.
    if len(plain) < 2 or not any(word.islower() for word in words[1:] if len(word) > 3):
        plain = [word.casefold() for word in words]
    english = get_frequency_dict("en", "small")
    for language in LATIN_LANGUAGES:
        other, odds = get_frequency_dict(language, "small"), 1.0
        for word in plain[:40]:
            odds *= other.get(word, _UNLISTED) / english.get(word, _UNLISTED)
        if odds > _TIMES_LIKELIER:
            return False
    return True
