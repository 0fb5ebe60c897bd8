"""Inflection, so that an edited Russian sentence stays grammatical."""

from functools import lru_cache
from typing import Any

from paraphrase.text.morphology import analyser


@lru_cache(maxsize=100_000)
def parse(word: str) -> Any:
    return analyser().parse(word)[0]


@lru_cache(maxsize=1000)
def inflect_name(name: str, gender: str, case: str) -> str:
    reading = next(each for each in analyser().parse(name) if {gender, "nomn", "sing"} in each.tag)
    return reading.inflect({case, "sing"}).word.capitalize()


def inflect_like(lemma: str, word: str) -> str | None:
    """`lemma` in the form that `word` has, or None where the two do not inflect alike."""
    tag, model = parse(word).tag, parse(parse(word).normal_form).tag
    wanted = {tag.POS, tag.case, tag.number, tag.gender, tag.tense, tag.person, tag.voice, tag.mood} - {None}
    for reading in analyser().parse(lemma):
        if reading.normal_form == lemma and reading.tag.POS == model.POS:
            form = reading.inflect(wanted | ({tag.animacy} if tag.animacy and tag.POS != "NOUN" else set()))
            return form.word.replace("ё", "е") if form else None
    return None
