"""Signs that a neural translation was made up rather than translated."""

from collections import Counter

from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.language import language_of
from paraphrase.text.morphology import analyser
from paraphrase.text.tokens import words
from paraphrase.translators.gloss import gloss_word

_WORDS_TO_EXPECT_A_MATCH = 5


def looks_invented(source: str, english: str) -> bool:
    """Each sentence is judged alone, so the verdict does not depend on what else was translated.

    >>> looks_invented("Суд арестовал мэра", "The court arrested the mayor")
    False
    >>> looks_invented("ывап ролд", "I'm sorry.")
    True
    """
    given, written = words(source.lower()), words(english.lower())
    if not len(source) / 4 - 3 <= len(english) <= 4 * len(source) + 20 or not written:
        return True
    if _most_repeats(written) > _most_repeats(given) + 2:
        return True
    if language_of(source, sure=True) != "ru":
        return False
    expected = _stems([part for word in given for part in gloss_word(word).lower().split()])
    if not expected.isdisjoint(_stems(written)):
        return False
    is_noise = not any(len(word) > 1 and analyser().word_is_known(word) for word in given)
    return is_noise or len(expected) >= _WORDS_TO_EXPECT_A_MATCH


def _most_repeats(tokens: list[str]) -> int:
    """How often the commonest run of three words occurs."""
    return max(Counter(zip(tokens, tokens[1:], tokens[2:], strict=False)).values(), default=1)


def _stems(tokens: list[str]) -> set[str]:
    return {token[:4] for token in tokens if token not in STOP_WORDS}
