"""The words of a sentence that its match lacks."""

from itertools import pairwise

import regex

from paraphrase.search.reuse.reading.visible_text import plain
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.tokens import words

# As written, a word may hold stress marks and invisible characters.
_WRITTEN_WORD = regex.compile(r"\d+(?:[.,:]\d+)+|[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}\p{Cf}]|['’](?=\p{L}))*")


def marked(text: str, other: str) -> list[tuple[str, bool]]:
    """A word is changed if the other text lacks it; a function word, if it lacks it beside either neighbour.

    >>> marked("The old car is not red", "The car is red")
    [('The ', False), ('old', True), (' car is ', False), ('not', True), (' red', False)]
    """
    found = list(_WRITTEN_WORD.finditer(text))
    ours, theirs = (
        ["", *(plain(word[0]).lower() for word in found), ""],
        ["", *words(plain(other).lower()), ""],
    )
    their_words, their_pairs = set(theirs) - STOP_WORDS, set(pairwise(theirs))
    bounds = [0]
    for place, word in enumerate(found, 1):
        if ours[place] not in their_words and their_pairs.isdisjoint(pairwise(ours[place - 1 : place + 2])):
            if len(bounds) > 1 and text[bounds[-1] : word.start()].isspace():
                bounds[-1] = word.end()
            else:
                bounds += word.span()
    spans = enumerate(pairwise([*bounds, len(text)]))
    return [(text[start:end], number % 2 == 1) for number, (start, end) in spans if start < end]
