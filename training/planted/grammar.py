"""Edits that leave the content words alone: another tense, or a limit that is dropped."""

import re
from random import Random

from paraphrase.text.knowledge.opposites import lemma
from paraphrase.text.knowledge.qualifiers import qualifier_at
from paraphrase.text.knowledge.wordnet import part_of_speech
from paraphrase.text.tokens import words
from training.generated.russian import parse
from training.planted.offers import made

_AUXILIARIES = {
    **{"is": ["was", "will be"], "are": ["were", "will be"], "was": ["will be", "is"], "were": ["will be"]},
    **{"will be": ["used to be"], "has been": ["will be"], "have been": ["will be"], "will have": ["had"]},
    **{"is being": ["was", "will be"]},
}
_AUXILIARY = re.compile(rf"(?<=\w )({'|'.join(sorted(_AUXILIARIES, key=len)[::-1])})(?= (?!not\b)[a-z])")
_FINITE_VERB = re.compile(
    r"(?:\b(?:[Hh]e|[Ss]he|[Tt]hey|[Ww]e|I|[Ii]t|who)|(?<=\w )[A-Z][a-z]+|\b[Tt]he [a-z]+) "
    r"(?P<verb>(?:ha(?:s|ve) )?(?P<form>[a-z]{3,}))(?= (?:the|an?|his|her|their|its|to|\d))"
)
_COPULAS = {"был": "будет", "была": "будет", "было": "будет", "были": "будут", "будут": "были"}
# A report keeps its sense in any tense.
_REPORTING = re.compile(
    r"(?:say|tell|add|note|state|write|report|explain)$|сказ|говор|пис|сообщ|отме|заяв|добав|уточн"
)
_LIMITS = {
    "en": r"(?<!not )\b(?:only|almost|nearly|usually|often|sometimes|rarely|seldom|probably|possibly"
    r"|allegedly|reportedly|supposedly|partly|partially|mostly|mainly|largely|temporarily|hardly|barely"
    r"|accidentally|potentially|former|alleged|potential|(?:at least|up to|more than|less than)(?= \d)"
    r"|(?<!the )(?<!a )(?<!st )(?:some|most|few)(?= [a-z]+s\b)|in some cases,?) (?=\w)"
    r"|(?<=\w{3})(?<!asked)(?<!know)(?<!even)(?<!see),? (?:if|unless|except|as long as) [^,;]{6,60}(?=\.$)",
    "ru": r"(?<!не )(?<!как )\b(?:только(?! что)|лишь|почти|практически|обычно|часто|иногда|порой|редко|якобы"
    r"|частично|отчасти|временно|случайно|предположительно|в основном|преимущественно|едва не|чуть не"
    r"|(?:некотор|бывш|предполагаем)[а-я]+(?= [а-я]{4})|многие(?= [а-я]+[иы]\b)"
    r"|(?:не )?(?:более|менее)(?= \d)|свыше(?= \d)|как минимум) (?=\w)"
    r"|, (?:возможно|вероятно|как правило|скорее всего),"
    r"|, (?:если|кроме|за исключением|при условии|пока не) [^,;]{6,60}(?=\.$)",
}
_FILLERS = {
    "en": r"\b(?:very|really|quite|simply|actually|indeed|truly|also|currently|a total of) (?=\w)",
    "ru": r"(?<!не )(?<!а )\b(?:очень|весьма|просто|ведь|именно|вообще|действительно|также|довольно) (?=\w)",
}


def other_tense(text: str, language: str, random: Random) -> str | None:
    found = _russian_tenses(text) if language == "ru" else _english_tenses(text)
    if not found:
        return None
    span, forms = random.choice(found)
    return made(text, (span, random.choice(forms)))


def _english_tenses(text: str) -> list[tuple[tuple[int, int], list[str]]]:
    found = [(match.span(), _AUXILIARIES[match[0]]) for match in _AUXILIARY.finditer(text)][:1]
    for match in _FINITE_VERB.finditer(text):
        form, base = match["form"], lemma(match["form"])
        is_verb = form != base and part_of_speech(form) == "v" and not form.endswith("ing")
        if is_verb and base not in ("be", "have", "do") and not _REPORTING.match(base):
            found.append((match.span("verb"), [f"will {base}", *[f"used to {base}"] * form.endswith("s")]))
    return found


def _russian_tenses(text: str) -> list[tuple[tuple[int, int], list[str]]]:
    found = []
    for match in re.finditer(r"(?<= )[а-я]{3,}\b(?! бы\b)", text):
        reading = parse(match[0])
        tag = reading.tag
        if match[0] in _COPULAS:
            found.append((match.span(), [_COPULAS[match[0]]]))
        elif tag.POS == "VERB" and tag.mood == "indc" and not _REPORTING.search(reading.normal_form):
            forms = [form.replace("ё", "е") for form in _other_forms(reading) if form != match[0]]
            found += [(match.span(), forms)] * bool(forms)
    return found


def _other_forms(verb) -> list[str]:
    """Russian narrates in the past or the present at will, so a change is to or from the future."""
    tag = verb.tag
    if tag.person in ("1per", "2per") or verb.normal_form in ("быть", "мочь"):
        return []
    if tag.aspect == "impf":
        return [f"{'будет' if tag.number == 'sing' else 'будут'} {verb.normal_form}"]
    if tag.tense == "past":
        other = verb.inflect({"futr", "3per", tag.number})
    else:  # The past singular needs the subject's gender.
        other = verb.inflect({"past", "plur"}) if tag.number == "plur" else None
    return [other.word] if other else []


def _without(pattern: str, text: str, random: Random) -> str | None:
    found = list(re.finditer(pattern, text, re.IGNORECASE))
    if not found:
        return None
    match = random.choice(found)
    shorter = text[: match.start()] + text[match.end() :]
    return shorter[0].upper() + shorter[1:] if text[0].isupper() else shorter


def without_a_limit(text: str, language: str, random: Random) -> str | None:
    """A qualifier, a condition or an exception is dropped."""
    return _without(_LIMITS[language], text, random)


def without_a_filler(text: str, language: str, random: Random) -> str | None:
    return _without(_FILLERS[language], text, random)


def qualifier_meanings(text: str) -> set[int]:
    forms = words(text.lower())
    found = (qualifier_at(forms, place, lemma(form)) for place, form in enumerate(forms))
    return {qualifier.meaning for qualifier, _ in filter(None, found)}
