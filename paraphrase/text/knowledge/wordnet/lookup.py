"""What WordNet knows of one English word. A word may come in any letter case and inflection."""

from functools import lru_cache

from paraphrase.text.knowledge.wordnet.index import index

_ENDINGS = [
    (part, *rule.split(">"))
    for part, rules in {
        "n": "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
        "v": "s> ies>y es>e es> ed>e ed> ing>e ing>",
        "a": "er> est> er>e est>e",
    }.items()
    for rule in rules.split()
]
_ENDINGS_BY_LAST_LETTER = {last: [rule for rule in _ENDINGS if rule[1][-1] == last] for last in "dgnrst"}
# Past the first few, a word's senses are rare, and relate it to nearly anything.
COMMON_SENSES = 3


@lru_cache(maxsize=1 << 16)
def _readings(word: str) -> tuple[str, ...]:
    """WordNet's "morphy": the entries that the word may be a form of, the most used first."""
    wordnet, word = index(), word.lower()
    candidates = [part + word for part in "nvar"]
    candidates += [entry[0] + lemma for entry in candidates for lemma in wordnet.irregular.get(entry, ())]
    candidates += [
        part + word.removesuffix(old) + new
        for part, old, new in _ENDINGS_BY_LAST_LETTER.get(word[-1:], ())
        if word.endswith(old) and part + word not in wordnet.irregular
    ]
    found = {entry: wordnet.uses[wordnet.entries[entry]] for entry in candidates if entry in wordnet.entries}
    return tuple(sorted(found, key=lambda entry: (-found[entry], "nvar".index(entry[0]))))


def base_form(word: str) -> str:
    """The most used of the word's possible lemmas. A word that WordNet lacks stays as it is.

    >>> [base_form(word) for word in ("geese", "was", "arrested", "news", "gazprom")]
    ['goose', 'be', 'arrest', 'news', 'gazprom']
    """
    return readings[0][1:] if (readings := _readings(word)) else word


def part_of_speech(word: str) -> str | None:
    """The commonest part of speech: "n", "v", "a" (adjective) or "r" (adverb). None for an unknown word."""
    return readings[0][0] if (readings := _readings(word)) else None


@lru_cache(maxsize=1 << 17)
def senses(word: str, most: int | None = None) -> tuple[int, ...]:
    """The numbers of the word's synsets, commonest first: all, or the first `most` of each reading."""
    wordnet = index()
    places = [wordnet.entries[entry] for entry in _readings(word)]
    return tuple(sense for place in places for sense in wordnet.senses[place][:most].tolist())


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
