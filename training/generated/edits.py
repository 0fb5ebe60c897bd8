"""Edits that change what a sentence says. Each gives None where it does not apply."""

import re
from random import Random

from training.generated.russian import inflect_like, parse
from training.generated.vocabulary import ANTONYMS, NAMES

_WORD = re.compile(r"(?<![\w'’-])[^\W\d]+(?![\w'’-])")
_NUMBER = re.compile(r"(?<![\w.,:/-])\d+(?![\w:/-])")
_NEGATIVE = re.compile(r"(?i)n['’]t\b|\b(no|not|never|nor|nothing|nobody|не|ни\w*|нет)\b")
# Negating a question or a condition often leaves its point as it was.
_NOT_ASSERTED = re.compile(r"(?i)\?|\b(if|whether|may|might|ли|если|пока|чуть|едва|мо[жг]\w+)\b")
_AUXILIARY = re.compile(r"\b(is|are|was|were|will|would|should|(?:has|have|had)(?= been| \w+ed\b))(?= [a-z])")
_ATTRIBUTION = re.compile(
    r"^(СМИ|Источник|Эксперты?|Ученые|Опрос): |(?<=[a-z]{3}), (according to [\w ]+|(\w+ ){1,3}said)(?=\.$)"
)


def replace_match(match: re.Match[str], new: str) -> str:
    if match[0][0].isupper():
        new = new[0].upper() + new[1:]
    return match.string[: match.start()] + new + match.string[match.end() :]


def _lemma(word: str, language: str) -> str:
    return parse(word).normal_form if language == "ru" else word


def _in_place_of(word: str, lemma: str, language: str) -> str | None:
    return inflect_like(lemma, word) if language == "ru" else lemma


def _listed(text: str, language: str, groups: list[list[str]]) -> list[tuple[re.Match[str], list[str]]]:
    lemmas = [(match, _lemma(match[0], language)) for match in _WORD.finditer(text)]
    return [(match, group) for match, lemma in lemmas for group in groups if lemma in group]


def _substitute(text: str, language: str, random: Random, groups: list[list[str]]) -> str | None:
    found = _listed(text, language, groups)
    if not found:
        return None
    match, group = random.choice(found)
    present = {_lemma(other[0], language) for other, _ in found}
    absent = [lemma for lemma in group if lemma not in present]
    new = _in_place_of(match[0], random.choice(absent), language) if absent else None
    return replace_match(match, new) if new else None


def change_name(text: str, language: str, random: Random) -> str | None:
    """Another person, place, firm, weekday or month."""
    return _substitute(text, language, random, NAMES[language])


def antonym(text: str, language: str, random: Random) -> str | None:
    return None if _NOT_ASSERTED.search(text) else _substitute(text, language, random, ANTONYMS[language])


def _agreement(number: int) -> int:
    """Russian nouns take one form after 1, another after 2 to 4, and a third after the rest."""
    last = 0 if 10 < number % 100 < 15 else number % 10
    return 1 if last == 1 else 2 if 2 <= last <= 4 else 5


def change_number(text: str, language: str, random: Random) -> str | None:
    found = [match for match in _NUMBER.finditer(text) if int(match[0]) > 1]
    if not found:
        return None
    match = random.choice(found)
    old = int(match[0])
    if len(match[0]) > 2 and not 1800 < old < 2050 and random.random() < 0.5:  # A slip of one digit.
        at = random.randrange(len(match[0]) - 1)
        return replace_match(match, match[0][:at] + str(int(match[0][at]) % 9 + 1) + match[0][at + 1 :])
    if 1800 < old < 2050:
        choices = list(range(old - 12, old + 8))
    elif old > 31 and old % 10 == 0:
        choices = [old // 2, old * 2, old * 3, old * 10]
    else:
        choices = list(range(max(2, old // 3), min(old * 2 + 3, old + 500)))
    choices = [
        new for new in choices if new != old and (language == "en" or _agreement(new) == _agreement(old))
    ]
    return replace_match(match, str(random.choice(choices))) if choices else None


def flip_negation(text: str, language: str, random: Random) -> str | None:
    negatives = list(_NEGATIVE.finditer(text))
    if _NOT_ASSERTED.search(text) or len(negatives) > 1:
        return None
    if negatives:
        removable = (
            r"\bне (?!менее|более|только|раз)" if language == "ru" else r"(?<=\w) not\b(?! only| just| yet)"
        )
        edited = re.sub(removable, "", text)
        return None if edited == text or re.search(r"\b(do|does|did) not|\bany", text) else edited
    if language == "en":
        match = _AUXILIARY.search(text)
        return replace_match(match, match[0] + " not") if match else None
    verb = next(
        (match for match in _WORD.finditer(text) if parse(match[0]).tag.POS in ("VERB", "PRTS")), None
    )
    return replace_match(verb, "не " + verb[0].lower()) if verb and verb[0] != "есть" else None


def drop_attribution(text: str) -> str | None:
    """The same news without its source: a near-paraphrase."""
    shorter = _ATTRIBUTION.sub("", text)
    return shorter[0].upper() + shorter[1:] if shorter != text and len(shorter) > 0.7 * len(text) else None
