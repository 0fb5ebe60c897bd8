"""What the lexical toolkit notes about one text."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from paraphrase.pairs import Pair
from paraphrase.text.facts.numbers import NUMBER_WORDS, SPACED_THOUSANDS, read_number
from paraphrase.text.knowledge.acronyms import expand_acronyms
from paraphrase.text.knowledge.stopwords import NEGATIONS, STOP_WORDS
from paraphrase.text.knowledge.wordnet import base_form, part_of_speech
from paraphrase.text.language import has_cyrillic, is_russian
from paraphrase.text.morphology import russian_lemma
from paraphrase.text.tokens import words
from paraphrase.translators.gloss import GlossTranslator

_CALENDAR = """january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday today tomorrow yesterday
    январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь
    понедельник вторник среда четверг пятница суббота воскресенье сегодня завтра вчера"""
DATES = frozenset(_CALENDAR.split())
_SHORT_MONTHS = {month[:3]: month for month in _CALENDAR.split()[:12]} | {"sept": "september"}
PHRASE_LENGTHS = (1, 2, 4)
_INFINITIVES = ("ать", "еть", "ить", "уть", "ыть", "ять", "ться", "йти", "сти", "зти", "тись", "ечь", "очь")
_LONGEST_WORD = 40
_RAREST, _NUMBER_RARITY, _NAME_RARITY = 1e-7, 0.6, 0.75

FUNCTION, NEGATION, NUMBER, DATE, CAPITALISED, PLAIN = range(6)


class Word(NamedTuple):
    lemma: str
    kind: int
    rarity: float
    is_verb: bool = False


@dataclass(frozen=True, slots=True)
class Reading:
    """`content` gives each lemma that carries meaning its rarity from 0 to 1; `written`, its spelling."""

    lowered: str
    lemmas: list[str]
    distinct: set[str]
    bigrams: set[str]
    trigrams: set[str]
    phrases: list[set[str]]
    content: dict[str, float]
    written: dict[str, str]
    numbers: set[str]
    dates: set[str]
    names: set[str]
    verbs: set[str]
    negations: list[str]


@cache
def _frequencies(language: str) -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict(language, "small")


@lru_cache(maxsize=1 << 17)
def read_word(written: str) -> Word:
    form = written.lower().replace("’", "'").replace("ё", "е").removesuffix("'s")
    capitalised, russian = written[0].isupper(), has_cyrillic(form)
    if form in NEGATIONS:
        return Word("not" if form.endswith("t") and form != "without" else form, NEGATION, 0)
    if form in STOP_WORDS and written not in ("May", "US", "IT", "WHO"):
        return Word(form, FUNCTION, 0)
    if form[0].isdigit() or form in NUMBER_WORDS:
        return Word(form, NUMBER, _NUMBER_RARITY)
    if len(form) > _LONGEST_WORD:
        lemma = form
    elif capitalised and form in _SHORT_MONTHS:
        lemma = _SHORT_MONTHS[form]
    else:
        lemma = russian_lemma(form) if russian else base_form(form)
    frequencies = _frequencies("ru" if russian else "en")
    rarity = math.log(frequencies.get(form, 0) + frequencies.get(lemma, _RAREST)) / math.log(_RAREST)
    if russian and lemma in NUMBER_WORDS:
        return Word(lemma, NUMBER, _NUMBER_RARITY)
    if russian and lemma in STOP_WORDS:
        return Word(lemma, FUNCTION, 0)
    is_verb = lemma.endswith(_INFINITIVES) if russian else part_of_speech(form) == "v"
    return Word(lemma, DATE if lemma in DATES else CAPITALISED if capitalised else PLAIN, rarity, is_verb)


def read(text: str) -> Reading:
    text = SPACED_THOUSANDS.sub(lambda figure: figure[0].replace(" ", ""), expand_acronyms(text))
    spellings = words(text)
    analysed = [read_word(spelling) for spelling in spellings]
    plain_lemmas = [word.lemma for word in analysed]
    lemmas, content, written, negations = [], {}, {}, []
    marked: dict[int, set[str]] = {NUMBER: set(), DATE: set(), CAPITALISED: set(), PLAIN: set()}
    end = 0
    for place, (lemma, kind, rarity, _) in enumerate(analysed):
        if place < end:
            continue
        spelling = spellings[place]
        if kind == NUMBER:
            lemma, end = read_number(plain_lemmas, place)
            spelling = " ".join(spellings[place:end])
        lemmas.append(lemma)
        if kind == NEGATION:
            negations.append(spelling)
        elif kind != FUNCTION:
            content[lemma], written[lemma] = rarity, spelling
            # A text's first word has a capital anyway, so only a rare one counts as a name.
            marked[PLAIN if kind == CAPITALISED and place == 0 and rarity < _NAME_RARITY else kind].add(lemma)
    in_title_case = not marked[PLAIN] and len(content) > 3
    lowered = f" {' '.join(spellings).lower()} ".replace("ё", "е")
    forms = lowered.split()
    return Reading(
        lowered=lowered,
        lemmas=lemmas,
        distinct=set(lemmas),
        bigrams=_runs(["", *lemmas, ""], 2),
        trigrams={lowered[start : start + 3] for start in range(len(lowered) - 2)},
        phrases=[_runs(forms, length) for length in PHRASE_LENGTHS],
        content=content,
        written=written,
        numbers=marked[NUMBER],
        dates=marked[DATE],
        names=set() if in_title_case else marked[CAPITALISED],
        verbs={word.lemma for word in analysed if word.is_verb},
        negations=negations,
    )


def _runs(tokens: list[str], length: int) -> set[str]:
    return set(map(" ".join, zip(*(tokens[shift:] for shift in range(length)), strict=False)))


def in_one_language(pair: Pair) -> Pair:
    """A Russian text set against an English one is glossed, or they would share no word."""
    if is_russian(pair[0]) == is_russian(pair[1]):
        return pair
    first, second = GlossTranslator().translate(pair)
    return first, second
