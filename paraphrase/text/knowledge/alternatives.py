"""Choices that are close in meaning and yet exclude each other, such as pausing and cancelling.

Encoders take such words for synonyms. A line of `alternatives.txt` lists the choices of one decision,
with bars between them. An entry is a word, a lemma, or a verb and its particle joined by `_`. The list is
model-written.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from paraphrase.text.knowledge.opposites import lemma


@cache
def _choices() -> dict[str, list[tuple[int, int]]]:
    """For each entry, its decisions and the choice that it names in each."""
    choices: dict[str, list[tuple[int, int]]] = {}
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    for decision, line in enumerate(lines):
        for choice, entries in enumerate(line.split(" | ")):
            for entry in entries.split():
                choices.setdefault(entry.replace("_", " "), []).append((decision, choice))
    return choices


def _named_in(forms: Sequence[str]) -> dict[int, dict[int, str]]:
    listed, named = _choices(), dict[int, dict[int, str]]()
    for word, following in pairwise([*forms, ""]):
        base = lemma(word)
        for entry, wording in (word, word), (base, word), (f"{base} {following}", f"{word} {following}"):
            for decision, choice in listed.get(entry, ()):
                named.setdefault(decision, {})[choice] = wording
    return named


def differing_choices(first: Sequence[str], second: Sequence[str]) -> tuple[str, str] | None:
    """Of two texts' words in lower case, those of a decision on which they share no choice.

    >>> differing_choices("i paused it".split(), "cancel it".split())
    ('paused', 'cancel')
    >>> differing_choices("pause or cancel it".split(), "stop it".split())
    """
    if not (ours := _named_in(first)):
        return None
    for decision, theirs in _named_in(second).items():
        if decision in ours and ours[decision].keys().isdisjoint(theirs):
            return next(iter(ours[decision].values())), next(iter(theirs.values()))
    return None
