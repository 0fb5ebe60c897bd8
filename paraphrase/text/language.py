"""Whether a text is in Russian, in English, or in some other language.

Stored models choose a network by these answers, so a change to them needs a new routing version.
"""

import re
from functools import lru_cache

from paraphrase.text.foreign_words import are_foreign
from paraphrase.text.language_markers import MARKERS, RUSSIAN_AND_ENGLISH

_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_CYRILLIC_WORD = re.compile("[а-яё]+", re.IGNORECASE)
_LATIN_WORD = re.compile("[a-z]+", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")

_UNUSUAL = re.compile("[À-ɏͰ-ЀЂ-Џъѐђ-\u1fff\u3040-\ud7ff]")
# A lone Greek letter is a symbol, so it takes two in a row.
_OTHER_SCRIPT = re.compile("[\u0370-\u03ff\u0530-\u1dff\u1f00-\u1fff\u3040-\ud7ff]{2,}")
_OWN_LETTER = re.compile("[A-Za-zА-яЁё]")
_ACCENTED_LATIN = re.compile("[ß-öø-ɏ\u1e00-\u1eff]")
# Bulgarian has no letters of its own, but puts ъ before a consonant, as Russian never does.
_OTHER_CYRILLIC = re.compile("[ѐђ-ԯ]|ъ[бвгджзклмнпрстфхцчшщ]")
_NAME_PARTICLES = re.compile(r"\b([A-Z]\w+)(?: (?:d[aeiu]|de[lnr]|dos|l[aeo]s?|v[ao]n|[ae]l))+(?= [A-Z])")
_OPENING = 2_000  # Characters enough to tell a language by.
_SHORT_OPENING = 160
_MAY_BE_A_PLACE = re.compile(r"(?:Los|Las|L[ae]|El|De[ls]?|Sa[no]|São|Santa|Costa|Buenos|Puerto|Rio) ")
_ENOUGH_EVIDENCE = 3


def has_cyrillic(text: str) -> bool:
    return not text.isascii() and _CYRILLIC.search(text) is not None


def is_russian(text: str) -> bool:
    """Russian text often holds Latin brand names, so a quarter of the words in Cyrillic is enough.

    >>> is_russian("Вышел Samsung Galaxy Note"), is_russian("The word да means yes")
    (True, False)
    """
    return has_cyrillic(text) and 3 * len(_CYRILLIC_WORD.findall(text)) >= len(_LATIN_WORD.findall(text))


def _is_foreign(text: str) -> bool:
    """Whether its letters or its small words give another language away."""
    text = text[:_OPENING]
    has_unusual_letter = not text.isascii() and _UNUSUAL.search(text) is not None
    if not has_unusual_letter and MARKERS.keys().isdisjoint(text.split()):
        return False
    if has_unusual_letter:
        other = sum(map(len, _OTHER_SCRIPT.findall(text)))
        if other and 2 * other >= len(_OWN_LETTER.findall(text)):
            return True
    text = without_name_particles(text)
    # A word with a capital may be a name, unless it opens the text.
    words = [word for word in _WORD.findall(text[:1].lower() + text[1:]) if word.islower()]
    evidence = sum(map(_evidence, set(words)))
    against = sum(word in RUSSIAN_AND_ENGLISH for word in words)
    return evidence >= _ENOUGH_EVIDENCE * (1 + against) and 8 * evidence >= min(len(words), 100)


def without_name_particles(text: str) -> str:
    """The small words of "Oscar de la Hoya" are no sign of Spanish."""
    return _NAME_PARTICLES.sub(r"\1", text)


def language_of(text: str, *, sure: bool = False) -> str:
    """One of "ru", "en" and "other". With `sure`, "other" takes more proof than a short phrase has.

    >>> [language_of(text) for text in ("Guten Morgen", "Дякую, друже", "Visit Los Angeles", "Добрый день")]
    ['other', 'other', 'en', 'ru']
    """
    return (_language_of if len(text) > _OPENING else _remembered_language)(text, sure)


def _language_of(text: str, sure: bool) -> str:
    if _is_foreign(text):
        return "other"
    language = "ru" if is_russian(text) else "en"
    if sure:
        return language
    words = _WORD.findall(without_name_particles(text[:_SHORT_OPENING]))
    # Names say little of a language, unless the phrase is hardly more than one: Guten Morgen.
    is_greeting = len(words) == 2 and not _MAY_BE_A_PLACE.match(text)
    plain = [
        word.casefold()
        for place, word in enumerate(words)
        if word.islower() or (word.istitle() and (place == 0 or is_greeting))
    ]
    is_mostly_names = 3 * len(plain) <= len(words)
    return (
        language
        if is_mostly_names or not are_foreign([word for word in plain if len(word) > 1], language)
        else "other"
    )


_remembered_language = lru_cache(maxsize=1 << 12)(_language_of)


def _evidence(word: str) -> int:
    if word.isascii() or word in MARKERS:
        return MARKERS.get(word, 0)
    if _OTHER_CYRILLIC.search(word):
        return 2 if "ъ" in word else 3
    return 1 if _ACCENTED_LATIN.search(word) else 0
