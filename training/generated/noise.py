"""Edits that keep what a sentence says. Each gives the text back where it does not apply."""

import re
from random import Random

from num2words import num2words

from training.generated.edits import replace_match
from training.generated.russian import parse
from training.generated.vocabulary import CHAT_SPELLINGS, SHORT_FORMS

_COUNT = re.compile(r"(?<!\S)[1-9]\d{0,2}(?= ([a-zа-я]{3,}))")
_RUSSIAN_OBLIQUE = re.compile(
    r"(?i)\b(до|от|из|с|со|о|об|к|у|для|около|более|менее|свыше|после|больше|меньше) $"
)
_OPENING_PHRASE = re.compile(
    r"((?:In|On|At|After|Before|During|Last|If|When|Because|According"
    r"|Если|Когда|По словам|По данным) [^,]{3,70}(?=,)"
    r"|(?:В|Во|На|С) [\w-]+ (?:году|года|веке|неделе|время)|Вчера|Сегодня|Ранее|Сейчас|Недавно)"
    r"(,?) ([^,:;]+)([.!])"
)
_MONTH = re.compile(r"(январ|феврал|март|апрел|ма|июн|июл|август|сентябр|октябр|ноябр|декабр)[ая]")


def number_in_words(text: str, language: str, random: Random) -> str:
    for match in _COUNT.finditer(text):
        number, before, counted = int(match[0]), text[: match.start()], match[1]
        # Only the Russian numerals that need no case or gender.
        if language == "ru" and (
            number % 10 in (1, 2)
            or _RUSSIAN_OBLIQUE.search(before)
            or _MONTH.fullmatch(counted)
            or parse(counted).tag.case in ("datv", "ablt", "loct")
        ):
            continue
        return replace_match(match, num2words(number, lang=language))
    return text


def moved_phrase(text: str, language: str, random: Random) -> str:
    """An opening phrase of time or place, or an opening clause, goes to the end."""
    if not (match := _OPENING_PHRASE.fullmatch(text)):
        return text
    phrase, comma, rest, stop = match.groups()
    is_clause = language == "ru" and comma
    return f"{rest[0].upper()}{rest[1:]}{',' * bool(is_clause)} {phrase[0].lower()}{phrase[1:]}{stop}"


def _respell(text: str, spellings: list[list[str]]) -> str:
    for old, new in spellings:
        if old in text:
            text = re.sub(rf"(?<![\w'-]){re.escape(old)}(?![\w'-])", new, text)
    return text


def short_forms(text: str, language: str, random: Random) -> str:
    return _respell(text, SHORT_FORMS[language])


def chat_spelling(text: str, language: str, random: Random) -> str:
    return _respell(text, CHAT_SPELLINGS[language])


def typo(text: str, language: str, random: Random) -> str:
    """A slip inside a long word, which stays recognisable. Names are spared: it could make another name."""
    found = list(re.finditer(r"\b[a-zа-я]{6,}\b", text))
    if not found:
        return text
    match = random.choice(found)
    word = match[0]
    at = random.randrange(2, len(word) - 2)
    slip = random.choice([word[at + 1], word[at + 1] + word[at], word[at] * 2 + word[at + 1]])
    return replace_match(match, word[:at] + slip + word[at + 2 :])


def lower_case(text: str, language: str, random: Random) -> str:
    return text.lower()


def lose_punctuation(text: str, language: str, random: Random) -> str:
    return re.sub(r'["«»]|[,;](?= )|[.!?]+$', "", text)


_CHANCES = [
    (number_in_words, 0.7),
    (short_forms, 0.7),
    (chat_spelling, 0.25),
    (typo, 0.4),
    (lower_case, 0.4),
    (lose_punctuation, 0.5),
]


def add_noise(text: str, language: str, random: Random) -> str:
    for edit, chance in _CHANCES:
        if random.random() < chance:
            text = edit(text, language, random)
    return text
