"""Edits of the closed classes: bounds, modals, quantifiers, prepositions, connectives, pronouns and units.

A line of `slots/CLASS-LANGUAGE.txt` is a context, ` :: `, and what may stand at its `_`. Wordings parted
by ` | ` say the same, and those parted by ` || ` do not. `-` is no word at all, and `?` an empty place that
only gets filled, so that two fillings can be set against each other. The lists are model-written.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

_SLOTS = Path(__file__).with_name("slots")
_NUMBER = {
    "en": r"(?:[$€£]?\d[\d.,]*|(?:two|three|four|five|six|seven|eight|nine|ten|twenty|half)\b)",
    "ru": r"(?:\d[\d.,]*|(?:дв[аеу]|тр[ие]|четыр|пят|шест|сем[ьи]|восем|десят|полов|ст[оа]\b)\w*)",
}


@dataclass(frozen=True, eq=False)
class Slot:
    pattern: re.Pattern[str]
    meanings: list[list[str]]


@cache
def slots(language: str, word_class: str = "function_words") -> list[Slot]:
    found = []
    for line in (_SLOTS / f"{word_class}-{language}.txt").read_text("utf-8").splitlines():
        context, listed = line.split(" :: ")
        meanings = [meaning.split(" | ") for meaning in listed.split(" || ")]
        wordings = sorted((each for meaning in meanings for each in meaning), key=len, reverse=True)
        choice = "|".join(re.escape(wording) for wording in wordings if wording not in "-?")
        place = rf"(?<![\w'-])(?P<slot>(?i:{choice}))(?![\w'-])"
        if wordings[-1] in "-?":
            context, place = context.replace("_ ", "_"), rf"(?P<slot>(?:{choice}) |)"
        found.append(
            Slot(re.compile(context.replace("NUMBER", _NUMBER[language]).replace("_", place)), meanings)
        )
    return found


def covering(language: str, texts: list[str], each: int) -> list[int]:
    """The places of up to `each` texts for every slot: a random sample would miss the rare ones."""
    found: dict[int, None] = {}
    for slot in slots(language):
        fitting = (
            place for place, text in enumerate(texts) if place not in found and slot.pattern.search(text)
        )
        found |= dict.fromkeys(list(islice(fitting, each if len(slot.meanings) > 1 else 0)))
    return list(found)


class FunctionWords:
    """Takes the slots in turn, so that the commonest words do not crowd out the rest."""

    def __init__(self, language: str, random: Random, word_class: str = "function_words") -> None:
        self.slots, self.random, self.uses = slots(language, word_class), random, Counter[Slot]()

    def has_a_rare_slot(self, text: str) -> bool:
        """One that has had far fewer turns than the rest."""
        few = self.uses.total() / len(self.slots) / 2
        rare = (slot for slot in self.slots if len(slot.meanings) > 1 and self.uses[slot] < few)
        return any(slot.pattern.search(text) for slot in rare)

    def changed(self, text: str) -> tuple[str, str] | None:
        """The text, with its slot filled if that was empty, and the text with another meaning there."""
        if not (found := self._least_used(text, lambda own, others: others)):
            return None
        match, own, others = found
        if own == ["?"]:
            own, other = self.random.sample(others, 2)
            return self._filled(match, own), self._filled(match, other)
        return text, self._filled(match, self.random.choice(others))

    def reworded(self, text: str) -> str | None:
        if not (found := self._least_used(text, lambda own, others: len(own) > 1)):
            return None
        match, own, _ = found
        return self._filled(match, [wording for wording in own if wording != _written(match)])

    def _least_used(self, text: str, is_usable) -> tuple[re.Match[str], list[str], list[list[str]]] | None:
        offers = []
        for slot in self.slots:
            if match := slot.pattern.search(text):
                wanted = {_written(match), "?"} if _written(match) == "-" else {_written(match)}
                own = next((meaning for meaning in slot.meanings if wanted & set(meaning)), [])
                others = [meaning for meaning in slot.meanings if meaning not in (own, ["?"])]
                if own and is_usable(own, others):
                    offers.append((self.uses[slot] + self.random.random(), slot, (match, own, others)))
        if not offers:
            return None
        uses, slot, found = min(offers, key=lambda offer: offer[0])
        # Passing over a well-worn slot leaves the sentence to another kind of edit.
        if uses > 3 + 2.5 * self.uses.total() / len(self.slots):
            return None
        self.uses[slot] += 1
        return found

    def _filled(self, match: re.Match[str], wordings: list[str]) -> str:
        old, new = match["slot"], self.random.choice(wordings)
        if not old or old.endswith(" "):
            new = "" if new == "-" else f"{new} "
        if old[:1].isupper() and old != "I":
            new = new[0].upper() + new[1:]
        return match.string[: match.start("slot")] + new + match.string[match.end("slot") :]


def _written(match: re.Match[str]) -> str:
    written = match["slot"].strip()
    return written if written == "I" else written.lower() or "-"
