"""Which words of two texts correspond, and which have no partner, quoted as the texts have them."""

from typing import NamedTuple

from paraphrase.features.words.lexical.comparison import Comparison
from paraphrase.models.scoring.differences import place_of
from paraphrase.pairs import Pair
from paraphrase.text.facts.conflicts import Conflict
from paraphrase.text.knowledge.opposites import lemma
from paraphrase.text.knowledge.wordnet import are_synonyms
from paraphrase.text.language import has_cyrillic
from paraphrase.text.tokens import shared_opening, words

_SHARED_LETTERS, _LONGEST_ENDING = 3, 2
_COMMON_WORD = 2.5  # On the Zipf scale. A rarer spelling is a slip or a name.


class WordPairs(NamedTuple):
    aligned: list[Pair]
    only_in_first: list[str]
    only_in_second: list[str]


def word_pairs(pair: Pair, comparison: Comparison, conflicts: list[Conflict]) -> WordPairs:
    """`comparison` is of the pair as the toolkits read it, in the same order."""

    def written(side: int, word: str) -> str:
        return pair[side][slice(*span)] if (span := place_of(word, pair[side])) else word

    disputed = [
        {word for conflict in conflicts for word in words(pair[side][slice(*conflict[1 + side])])}
        for side in (0, 1)
    ]
    sides = comparison.first, comparison.second
    only = [
        [written(side, sides[side].reading.written[each]) for each in sides[side].unmatched]
        for side in (0, 1)
    ]
    aligned = []
    for read in comparison.aligned_words():
        one, other = written(0, read[0]), written(1, read[1])
        is_disputed = one != other and (one in disputed[0] or other in disputed[1])
        if is_disputed or _only_look_alike(read[0].lower(), read[1].lower()):
            only[0].append(one)
            only[1].append(other)
        else:
            aligned.append((one, other))
    partnered = [{both[side] for both in aligned} for side in (0, 1)]
    alone = ([word for word in dict.fromkeys(only[side]) if word not in partnered[side]] for side in (0, 1))
    return WordPairs(list(dict.fromkeys(aligned)), *alone)


def _only_look_alike(one: str, other: str) -> bool:
    """Two common words that share many letters but no stem, as "weekdays" and "weekends" do."""
    import Stemmer
    from rapidfuzz.distance import Indel
    from wordfreq import zipf_frequency

    if lemma(one) == lemma(other) or has_cyrillic(one) != has_cyrillic(other) or are_synonyms(one, other):
        return False
    language = "ru" if has_cyrillic(one) else "en"
    stems = Stemmer.Stemmer(language).stemWords([one, other])
    shared = shared_opening(*stems)
    has_one_stem = shared >= _SHARED_LETTERS and min(map(len, stems)) - shared < _LONGEST_ENDING
    are_common = all(zipf_frequency(word, language, "small") > _COMMON_WORD for word in (one, other))
    return are_common and not has_one_stem and Indel.normalized_similarity(one, other) > 0.6
