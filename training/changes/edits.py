"""The edits that the judge of long texts learns from: those of the pair models, and a few of its own."""

import re
from collections.abc import Callable, Collection
from functools import partial
from random import Random

from paraphrase.models.scoring.long_text.terms import Kind, terms_of
from paraphrase.pairs import Pair
from paraphrase.text.knowledge.qualifiers import qualifiers
from paraphrase.text.language import has_cyrillic
from training.generated.edits import change_name, change_number, flip_negation, replace_match
from training.planted.content_words import ContentWords
from training.planted.function_words import FunctionWords
from training.planted.rewordings import synonyms_in

# The edits that each family of terms learns from. The rest are for the pair model to see.
TAUGHT = {
    "plain": ("opposite", "other word", "detail", "listed name"),
    "name": ("name", "listed name", "any name"),
    "number": ("number", "digit"),
    "negation": ("negation",),
    "qualifier": ("other qualifier", "dropped qualifier", "added qualifier"),
}

_MOST_TRIES = 7
_DIGIT = re.compile(r"\d")
# Between commas, in brackets, or after the last comma.
_ASIDE = re.compile(r", [^,()]{20,90}(?=[,.])| \([^()]{10,90}\)")
# The scales of words that can stand before a verb, and of those that a sentence can do without.
_ADVERBS = ("only", "always", "certainly", "completely", "almost", "significantly", "temporarily")
_ADVERBS += ("immediately", "deliberately")
_OPTIONAL = (*_ADVERBS, "all", "at least")
_SLIGHT = ("certainly", "completely", "exactly", "all")


class Editor:
    """For one language. `pairs` are faithful rewordings in it, which tell synonyms from other words."""

    def __init__(self, language: str, sentences: list[str], pairs: list[Pair], random: Random) -> None:
        self.random, self.function_words = random, FunctionWords(language, random)
        self.wordings = [each for each in qualifiers() if has_cyrillic(each) == (language == "ru")]
        content = ContentWords(sentences, synonyms_in(pairs), random)
        by_rule = partial(partial, language=language, random=random)
        self.edits: dict[str, tuple[float, Callable[[str], str | None]]] = {
            "number": (2, by_rule(change_number)),
            "digit": (2, self._other_digit),
            "name": (2, content.other_name),
            "listed name": (1, by_rule(change_name)),
            "any name": (1.5, partial(self._any_name, sentences)),
            "negation": (1.2, by_rule(flip_negation)),
            "function word": (0.5, self._function_word),
            "other qualifier": (1.5, self._other_qualifier),
            "dropped qualifier": (1.5, self._dropped_qualifier),
            "added qualifier": (0.6, self._added_qualifier),
            "opposite": (0.4, content.opposite),
            "other word": (0.15, content.neighbour),
            "roles": (0.3, content.swapped_roles),
            "detail": (0.4, self._dropped_aside),
            "other sentence": (0.15, lambda _: random.choice(sentences)),
        }

    def edited(self, text: str, kinds: Collection[str]) -> tuple[str, str] | None:
        """The kind of edit, and the new text. Only a few kinds are tried, or the easiest would prevail."""
        order = sorted(kinds, key=lambda kind: self.random.expovariate(self.edits[kind][0]))
        for kind in order[:_MOST_TRIES]:
            if (new := self.edits[kind][1](text)) and new != text:
                return kind, new
        return None

    def _other_digit(self, text: str) -> str | None:
        if not (found := list(_DIGIT.finditer(text))):
            return None
        digit = self.random.choice(found)
        return replace_match(digit, self.random.choice("123456789".replace(digit[0], "")))

    def _any_name(self, sentences: list[str], text: str) -> str | None:
        """Also the first word, an acronym or a rare name, which the lists of names lack."""
        others = (terms_of(self.random.choice(sentences)) for _ in range(20))
        names = (
            other.text[slice(*term.span)]
            for other in others
            for term in other.terms
            if term.kind == Kind.NAME
        )
        spans = [term.span for term in terms_of(text).terms if term.kind == Kind.NAME]
        new = next((name for name in names if name[:4] not in text), None) if spans else None
        return new and self._replaced(text, spans, new)

    def _function_word(self, text: str) -> str | None:
        change = self.function_words.changed(text)
        return change[1] if change and change[0] == text else None

    def _other_qualifier(self, text: str) -> str | None:
        if not (terms := [term for term in terms_of(text).terms if term.kind == Kind.QUALIFIER]):
            return None
        term = self.random.choice(terms)
        listed = [(each, qualifiers()[each]) for each in self.wordings]
        others = [each for each, its in listed if its.scale == term.qualifier.scale and its != term.qualifier]
        return self._replaced(text, [term.span], self.random.choice(others)) if others else None

    def _dropped_qualifier(self, text: str) -> str | None:
        terms = [term for term in terms_of(text).terms if _is_among(term.qualifier, _OPTIONAL)]
        return " ".join(self._replaced(text, [term.span for term in terms], "").split()) if terms else None

    def _added_qualifier(self, text: str) -> str | None:
        starts = [(term.span[0],) * 2 for term in terms_of(text).terms[1:] if term.is_verb]
        adverbs = [each for each in self.wordings if _is_among(qualifiers()[each], _ADVERBS)]
        return self._replaced(text, starts, f"{self.random.choice(adverbs)} ") if starts else None

    def _dropped_aside(self, text: str) -> str | None:
        spans = [aside.span() for aside in _ASIDE.finditer(text)]
        return self._replaced(text, spans, "") if spans else None

    def _replaced(self, text: str, spans: list[tuple[int, int]], new: str) -> str:
        start, end = self.random.choice(spans)
        return text[:start] + new + text[end:]


def _is_among(qualifier: tuple[int, int], scales: tuple[str, ...]) -> bool:
    """Less the words that only stress what is said, which change nothing by coming or going."""
    listed = qualifiers()
    is_slight = any(listed[word] == qualifier for word in _SLIGHT)
    return not is_slight and any(listed[word].scale == qualifier[0] for word in scales)
