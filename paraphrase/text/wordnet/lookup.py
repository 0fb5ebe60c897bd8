"""What WordNet knows of one English word. Words are given in lower case, in any inflection."""

from functools import lru_cache

import numpy as np

from paraphrase.text.wordnet.index import index

_ENDINGS = {
    part: [rule.split(">") for rule in rules.split()]
    for part, rules in {
        "n": "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
        "v": "s> ies>y es>e es> ed>e ed> ing>e ing>",
        "a": "er> est> er>e est>e",
        "r": "",
    }.items()
}
# Past the first few, a word's senses are rare, and relate it to nearly anything.
COMMON_SENSES = 3


@lru_cache(maxsize=1 << 16)
def _entries(word: str) -> tuple[tuple[str, str, int], ...]:
    """WordNet's "morphy": part of speech, lemma and place of each entry that the word may be a form of."""
    wordnet = index()
    if not word.isascii() or len(word) >= wordnet.entries.itemsize:
        return ()
    keys = []
    for part, endings in _ENDINGS.items():
        lemmas = wordnet.irregular.get(part + word) or [
            word.removesuffix(old) + new for old, new in endings if word.endswith(old)
        ]
        keys += [(part + lemma).encode() for lemma in dict.fromkeys([word, *lemmas])]
    places = wordnet.entries[:-1].searchsorted(np.array(keys, wordnet.entries.dtype))
    found = zip(keys, places.tolist(), wordnet.entries[places].tolist(), strict=True)
    return tuple((chr(key[0]), key[1:].decode(), place) for key, place, entry in found if key == entry)


@lru_cache(maxsize=1 << 16)
def _by_use(word: str) -> tuple[tuple[str, str, int], ...]:
    return tuple(sorted(_entries(word), key=lambda entry: -index().uses[entry[2]]))


def base_form(word: str) -> str:
    """The most used of the word's possible lemmas. A word that WordNet lacks stays as it is.

    >>> [base_form(word) for word in ("geese", "was", "arrested", "news", "gazprom")]
    ['goose', 'be', 'arrest', 'news', 'gazprom']
    """
    return entries[0][1] if (entries := _by_use(word)) else word


def part_of_speech(word: str) -> str | None:
    """That of the most used reading: "n", "v", "a" (adjective) or "r" (adverb). None for an unknown word."""
    return entries[0][0] if (entries := _by_use(word)) else None


@lru_cache(maxsize=1 << 17)
def senses(word: str, most: int | None = None) -> tuple[int, ...]:
    """The numbers of the word's synsets, commonest first: all, or the first `most` of each reading."""
    return tuple(sense for *_, place in _by_use(word) for sense in index().senses[place][:most].tolist())


@lru_cache(maxsize=1 << 16)
def opposite_senses(word: str) -> frozenset[int]:
    """The synsets opposed to the word's common senses."""
    opposites = index().opposites
    return frozenset(other for sense in senses(word, COMMON_SENSES) for other in opposites[sense].tolist())


def are_synonyms(first: str, second: str) -> bool:
    """Whether the words share one of their common senses.

    >>> are_synonyms("bought", "purchases"), are_synonyms("buy", "sell")
    (True, False)
    """
    return not set(senses(first, COMMON_SENSES)).isdisjoint(senses(second, COMMON_SENSES))


def are_antonyms(first: str, second: str) -> bool:
    """Whether a common sense of one is opposed to a common sense of the other.

    >>> are_antonyms("purchased", "sold"), are_antonyms("buy", "rent")
    (True, False)
    """
    return not opposite_senses(first).isdisjoint(senses(second, COMMON_SENSES))
