"""The words of an English text as the WordNet toolkits and the LSA space know them."""

from functools import lru_cache

from paraphrase.text.knowledge.stopwords import NEGATIONS, STOP_WORDS
from paraphrase.text.knowledge.wordnet import base_form
from paraphrase.text.tokens import words

_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_FIGURES = {numeral: str(value) for value, numeral in enumerate(_NUMERALS)}


@lru_cache(maxsize=1 << 16)
def term(word: str) -> str:
    """The base form in lower case. Function words stay as they are, and short acronyms in capitals.

    >>> [term(word) for word in ("Mayor's", "Two", "was", "US", "didn’t")]
    ['mayor', '2', 'was', 'US', 'not']
    """
    lowered = word.lower().replace("’", "'").removesuffix("'s")
    if word.isupper() and len(word) == 2:
        return word
    if lowered in STOP_WORDS:
        return lowered
    if lowered in NEGATIONS and lowered.endswith(("n't", "cannot")):
        return "not"
    return _FIGURES.get(lowered) or base_form(lowered)


def terms(text: str) -> list[str]:
    return [term(word) for word in words(text)]


def content_terms(text: str) -> list[str]:
    """Each term once, in order, without function words. A text that has no other words keeps those.

    >>> content_terms("The mayors were arrested by a mayor"), content_terms("It is")
    (['mayor', 'arrest'], ['it', 'is'])
    """
    distinct = dict.fromkeys(terms(text))
    return [word for word in distinct if word not in STOP_WORDS] or list(distinct)
