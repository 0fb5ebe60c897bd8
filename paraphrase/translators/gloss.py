"""The built-in engine: Russian to English word by word, from a lexicon. Word order stays Russian."""

import gzip
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from paraphrase.text.knowledge.acronyms import expand_acronyms
from paraphrase.text.language import has_cyrillic, is_russian
from paraphrase.text.morphology import analyser, russian_lemma
from paraphrase.translators.translator import translate_distinct
from paraphrase.translators.transliteration import transliterate

LEXICON = Path(__file__).with_name("gloss.tsv.gz")
RUSSIAN_WORD = re.compile("[А-Яа-яЁё]+(?:-[А-Яа-яЁё]+)*")
_INITIAL = re.compile(r"\b[А-ЯЁ](?=\. ?[А-ЯЁ])")
_LONGEST_WORD = 40
_STRESS_MARKS = re.compile("[\u0300\u0301]")


class GlossTranslator:
    name = "gloss"

    def translate(self, texts: Sequence[str]) -> list[str]:
        return translate_distinct(texts, is_russian, lambda russian: [_gloss(text) for text in russian])


def _gloss(text: str) -> str:
    text = expand_acronyms(_STRESS_MARKS.sub("", text))
    text = _INITIAL.sub(lambda initial: transliterate(initial[0].lower()).title(), text)
    return RUSSIAN_WORD.sub(lambda word: gloss_word(word[0]), text)


@cache
def _lexicon() -> dict[str, str]:
    cells = gzip.decompress(LEXICON.read_bytes()).decode().replace("\n", "\t").split("\t")
    return dict(zip(cells[:-1:2], cells[1::2], strict=True))


@lru_cache(maxsize=1 << 17)
def gloss_word(word: str) -> str:
    """The English for a Russian word form, or else its transliteration. Capitals are kept.

    >>> gloss_word("самолётами"), gloss_word("Череповца")
    ('plane', 'Cherepovets')
    """
    if not has_cyrillic(word):
        return word
    english = _english(_STRESS_MARKS.sub("", word).lower(), may_be_name=word[0].isupper())
    if len(word) > 1 and word.isupper():
        return english.upper()
    return english[:1].upper() + english[1:] if word[0].isupper() else english


def _english(form: str, may_be_name: bool) -> str:
    lexicon = _lexicon()
    if len(form) > _LONGEST_WORD:
        return transliterate(form)
    lemma = russian_lemma(form)
    if english := lexicon.get(lemma) or lexicon.get(form):
        return english
    if "-" in form:
        return "-".join(map(gloss_word, form.split("-")))
    if not may_be_name:
        for parse in analyser().parse(form)[1:]:
            if parse.is_known and (english := lexicon.get(parse.normal_form.replace("ё", "е"))):
                return english
    return transliterate(lemma)
