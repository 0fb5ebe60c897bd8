"""Harmless edits that nobody listed: single substitutions from a faithful rewrite, in their sentence."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from random import Random

from paraphrase.pairs import Pair
from paraphrase.text.knowledge.opposites import lemma
from paraphrase.text.knowledge.stopwords import NEGATIONS

_MOST_WORDS = 3


def substitutions(pair: Pair) -> Iterator[tuple[int, int, list[str]]]:
    """A span of the first text's words, and what the second has in its place, between unchanged words."""
    first, second = (text.split() for text in pair)
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
    for before, (kind, start, end, their_start, their_end), after in zip(
        blocks, blocks[1:], blocks[2:], strict=False
    ):
        old, new = first[start:end], second[their_start:their_end]
        is_anchored = before[2] - before[1] + after[2] - after[1] >= 3
        is_plain = all(word.isalpha() and word.islower() and word not in NEGATIONS for word in old + new)
        # A word that only moved would be lost or doubled by taking half of the move.
        has_moved = any(len(word) > 3 for word in {*old} & {*second} - {*new} | {*new} & {*first} - {*old})
        is_short = max(len(old), len(new)) <= _MOST_WORDS and abs(len(old) - len(new)) <= 1
        # Apart from the rest of its rewrite, another ending changes a count or a tense.
        is_reinflected = list(map(lemma, old)) == list(map(lemma, new))
        if kind == "replace" and is_anchored and is_plain and is_short and not (has_moved or is_reinflected):
            yield start, end, new


def partly_reworded(pair: Pair, random: Random) -> str | None:
    """The first text, with one or two of the second's substitutions."""
    found, text = list(substitutions(pair)), pair[0].split()
    for start, end, new in sorted(
        random.sample(found, min(len(found), random.choice([1, 1, 2]))), reverse=True
    ):
        text[start:end] = new
    return " ".join(text) if found else None


def synonyms_in(pairs: list[Pair]) -> set[frozenset[str]]:
    """The lemmas that rewriters put in one another's place."""
    return {
        frozenset((lemma(old), lemma(word)))
        for pair in pairs
        for start, end, new in substitutions(pair)
        for old in pair[0].split()[start:end]
        for word in new
    }
