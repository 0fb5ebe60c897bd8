"""Edits of a clause that keep its words: who does what to whom, and what an "only" or an "even" is about."""

import re
from collections.abc import Iterator
from random import Random

from paraphrase.text.knowledge.opposites import lemma
from paraphrase.text.knowledge.wordnet import part_of_speech
from training.generated.russian import parse
from training.planted.offers import Offer, chosen, made

_FOCUS_WORDS = {"en": ["only", "only", "even"], "ru": ["только", "только", "лишь", "даже"]}
_FOCUS_PLACES = {
    "en": r"^(?=(?:The|He|She|They|We|His|Her|Their) )"
    r"|(?<=[a-z]{3} )(?=(?:in|on|for|at|after|during|when|if) )",
    "ru": r"^(?=(?:Он|Она|Они|Мы|Я|В|На|Эт\w+) )|(?<=[а-я]{3} )(?=(?:в|на|для|при|после|у|из-за) )",
}
_PASSIVE = re.compile(r"\b(?:was|were|(?P<perfect>has|have|had) been) (?P<verb>[a-z]+ed) by (?=[\w])")
_ACTIVE = re.compile(
    r"\b(?!They|We|You)(?:he|she|who|[A-Z][a-z]*) (?P<verb>[a-z]{3,}ed) "
    r"(?=(?:the|an?|his|her|him|them) |[A-Z])"
)
_OBJECT_FORMS = {"he": "him", "she": "her", "they": "them", "we": "us", "I": "me"}
_SUBJECT_FORMS = {form: subject for subject, form in _OBJECT_FORMS.items()}
_TWO_PRONOUNS = re.compile(
    r"\b([Hh]e|[Ss]he|[Tt]hey|[Ww]e|I) ((?:will |would |didn't |never )?([a-z]+) (?:\w+ )??)"
    r"(him|them|us|me|her(?=\W*$| (?:an?|the|to|that)\b))\b"
)
_COPULAS = {"masc": "был", "femn": "была", "neut": "было", None: "были"}


def other_focus(text: str, language: str, random: Random) -> tuple[str, str] | None:
    """The text twice, with the same word before two different phrases."""
    places = [match.start() for match in re.finditer(_FOCUS_PLACES[language], text)]
    if len(places) < 2 or any(word in text.lower() for word in _FOCUS_WORDS[language]):
        return None
    word = random.choice(_FOCUS_WORDS[language])
    one, other = (
        made(text, ((place, place), f"{word} ")) if place else f"{word.title()} {text[0].lower()}{text[1:]}"
        for place in random.sample(places, 2)
    )
    return one, other


def other_voice(text: str, language: str, random: Random) -> str | None:
    """The parties stay in their places, and so exchange their roles."""
    return chosen(text, _russian_voices(text) if language == "ru" else _english_voices(text), random)


def _english_voices(text: str) -> Iterator[Offer]:
    for match in _PASSIVE.finditer(text):
        yield match.span(), f"{match['perfect'] or ''} {match['verb']} ".lstrip()
    for match in _ACTIVE.finditer(text):
        if part_of_speech(match["verb"]) == "v":
            yield match.span("verb"), f"was {match['verb']} by"
    for match in _TWO_PRONOUNS.finditer(text):
        subject, between, verb, receiver = match.groups()
        doer, other = subject if subject == "I" else subject.lower(), _SUBJECT_FORMS[receiver]
        is_past = lemma(verb) != verb and not verb.endswith("s") and verb != "were"
        if doer != other and (is_past or not between.startswith(verb)):
            yield match.span(), f"{other if match.start() else other.title()} {between}{_OBJECT_FORMS[doer]}"


def _russian_voices(text: str) -> Iterator[Offer]:
    for match in re.finditer(r"(?<!не )(?=\b((?:был[аио]? )?([а-я]{4,}) (\w{3,}))\b)", text):
        verb, party = parse(match[2]), parse(match[3])
        tag, is_passive = verb.tag, match[1].startswith("был")
        if party.tag.POS not in ("NOUN", "NPRO") or party.tag.animacy == "inan":
            continue
        agreement = {tag.number, tag.gender} - {None}
        if is_passive and tag.POS == "PRTS" and party.tag.case == "ablt":
            copula, forms = "", [verb.inflect({"VERB", "past"} | agreement), party.inflect({"accs"})]
        elif (
            not is_passive and {"VERB", "past", "perf", "tran"} in tag and party.tag.case in ("accs", "gent")
        ):
            copula = f"{_COPULAS[tag.gender]} "
            forms = [verb.inflect({"PRTS"} | agreement), party.inflect({"ablt"})]
        else:
            continue
        if all(forms):
            name = forms[1].word.title() if match[3].istitle() else forms[1].word
            yield match.span(1), f"{copula}{forms[0].word} {name}".replace("ё", "е")
