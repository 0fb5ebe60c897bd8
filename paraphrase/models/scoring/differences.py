"""The words that make two texts differ in meaning, with their kind and their place in the texts."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from paraphrase.features.words.facts import conflicts_in, is_denial
from paraphrase.features.words.lexical.comparison import WordConflict, compare
from paraphrase.features.words.lexical.reading import DATES, in_one_language
from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.long_text.terms import Kind, terms_of
from paraphrase.models.scoring.long_text.word_facts import shared_consonants
from paraphrase.pairs import Pair, Span
from paraphrase.text.facts import facts_in
from paraphrase.text.facts.conflicts import NOWHERE, Conflict, decisive_conflicts
from paraphrase.text.knowledge.acronyms import expand_acronyms
from paraphrase.text.knowledge.opposites import lemma, opposed_words
from paraphrase.text.knowledge.qualifiers import qualifier_at
from paraphrase.text.knowledge.wordnet import are_antonyms
from paraphrase.text.language import has_cyrillic, is_russian
from paraphrase.text.tokens import WORD, words
from paraphrase.translators.gloss import gloss_word

# Texts that differ in more places than this are simply different.
_MOST_PLACES = 3
_SOUND_ALIKE = 0.6
_SHOWN_AS = {
    "time": "number",
    "relative date": "date",
    "alternatives": "wording",
}


def differences(judge: Judge, pair: Pair, is_rejected: bool) -> list[Conflict]:
    """Of one passage. Only a decisive conflict is sure enough to show in a pair that the model accepts.

    The kinds are `number`, `date`, `code`, `sign`, `name`, `negation`, `opposites`, `emoji`, `wording`
    (other words in one place) and `detail` (words that one text lacks).
    """
    if (decisive := decisive_conflicts(pair)) or not is_rejected:
        return [_without_shared_unit(pair, conflict) for conflict in decisive]
    network: Any = judge.features.toolkits.get("cross-encoder")
    marked = network.differing_words(pair) if network else None
    listed = list(_by_words(pair))
    if marked is None or not any(marked):
        return listed
    if max(map(len, marked)) > _MOST_PLACES:
        return [
            conflict
            for conflict in listed
            if _overlaps(conflict.first, marked[0]) or _overlaps(conflict.second, marked[1])
        ]
    whole = (
        [_with_its_phrase(text, span) for span in spans] for text, spans in zip(pair, marked, strict=True)
    )
    found = [Conflict(_kind(pair, spans), *spans) for spans in zip_longest(*whole, fillvalue=NOWHERE)]
    found = [conflict for conflict in found if not _is_a_translators_choice(pair, conflict)]
    return found + [conflict for conflict in listed if conflict.kind == "emoji"]


def _is_a_translators_choice(pair: Pair, conflict: Conflict) -> bool:
    """A translator spells a name by its sound, and adds or drops plain words.

    >>> names = Conflict("name", (0, 4), (0, 3))
    >>> [_is_a_translators_choice(("Weed", name), names) for name in ("Уид", "Ким")]
    [True, False]
    """
    if is_russian(pair[0]) == is_russian(pair[1]):
        return False
    ours, theirs = (terms_of(text[slice(*span)]) for text, span in zip(pair, conflict[1:], strict=True))
    if conflict.kind == "name":
        return shared_consonants("".join(ours.sounds), "".join(theirs.sounds)) >= _SOUND_ALIKE
    return conflict.kind == "detail" and all(term.kind == Kind.PLAIN for term in ours.terms + theirs.terms)


def _with_its_phrase(text: str, span: Span) -> Span:
    """A network may mark one word of a qualifier, which says little alone.

    >>> _with_its_phrase("borrow up to ten", (10, 12))
    (7, 12)
    """
    found = list(WORD.finditer(text))
    forms = [word[0].lower() for word in found]
    for place, word in enumerate(found):
        if qualifier := qualifier_at(forms, place, ""):
            phrase = word.start(), found[qualifier[1] - 1].end()
            if _overlaps(phrase, [span]):
                span = min(span[0], phrase[0]), max(span[1], phrase[1])
    return span


def _overlaps(span: Span, others: list[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)


def _without_shared_unit(pair: Pair, conflict: Conflict) -> Conflict:
    ours, theirs = (text[slice(*span)].split(" ") for text, span in zip(pair, conflict[1:], strict=True))
    if (
        min(len(ours), len(theirs)) < 2
        or ours[-1] != theirs[-1]
        or not ours[-1].isalpha()
        or conflict.kind != "number"
    ):
        return conflict
    first, second = ((start, end - len(ours[-1]) - 1) for start, end in conflict[1:])
    return Conflict(conflict.kind, first, second)


def _kind(pair: Pair, spans: tuple[Span, ...]) -> str:
    written = [text[slice(*span)] for text, span in zip(pair, spans, strict=True)]
    ours, theirs = ({word.lower() for word in words(text)} for text in written)
    if any(map(is_denial, ours)) != any(map(is_denial, theirs)):
        return "negation"
    if not all(written):
        return "detail"
    if all(DATES & set(map(lemma, side)) for side in (ours, theirs)):
        return "date"
    if all(any(not fact.weak for fact in facts_in(text)) for text in written):
        return "number"
    if all(text[0].isupper() for text in written) and any(start for start, _ in spans):
        return "name"
    is_opposed = any(opposed_words(ours, theirs)) or any(
        are_antonyms(one, other) for one in ours for other in theirs
    )
    return "opposites" if is_opposed else "wording"


def _by_words(pair: Pair) -> Iterator[Conflict]:
    """What word lists can tell. Numbers are left to the decisive conflicts, which compare them by value."""
    by_words = [conflict for conflict in next(compare([pair])).conflicts if conflict.kind != "number"]
    found: dict[str, WordConflict] = {}
    for conflict in conflicts_in(in_one_language(pair)) + by_words:
        if conflict.kind not in ("amount", "unit", "sign"):
            found.setdefault(_SHOWN_AS.get(conflict.kind, conflict.kind), conflict)
    for kind, conflict in found.items():
        first, second = (
            place_of(side[0], text) if side else NOWHERE
            for text, side in zip(pair, conflict[1:], strict=True)
        )
        if first and second and (kind != "name" or not _are_one_name(pair, first, second)):
            yield Conflict(kind, first, second)


def _are_one_name(pair: Pair, first: Span, second: Span) -> bool:
    """Across languages, or beside an abbreviation, two unlike spellings prove nothing."""
    one, other = pair[0][slice(*first)], pair[1][slice(*second)]
    return has_cyrillic(one) != has_cyrillic(other) or one.isupper() != other.isupper()


def place_of(phrase: str, text: str) -> Span | None:
    """Where the text has the phrase, or the number, acronym or Russian word that the toolkits read as it."""
    edge = r"(?!\w)" if phrase[-1:].isalnum() else ""
    if match := re.search(
        rf"{edge.replace('!', '<!')}{re.escape(phrase)}{edge}", text.replace("’", "'"), re.IGNORECASE
    ):
        return match.span()
    if values := [fact.values for fact in facts_in(phrase)]:
        for fact in facts_in(text):
            if fact.values == values[0] and not text[fact.start].isdigit():
                return fact.start, fact.end
    wanted = {word.replace("ё", "е") for word in words(phrase.lower())}
    for word in WORD.finditer(text):
        readings = words(expand_acronyms(word[0]))
        readings += [
            part for reading in readings if has_cyrillic(reading) for part in words(gloss_word(reading))
        ]
        if not wanted.isdisjoint(reading.lower().replace("ё", "е") for reading in readings):
            return word.span()
    return None
