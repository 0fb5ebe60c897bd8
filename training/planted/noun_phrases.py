"""Edits of a noun phrase that keep its words' stems: one against many, and another degree."""

import re
from collections import Counter
from collections.abc import Iterator
from random import Random

from paraphrase.text.knowledge.opposites import lemma
from paraphrase.text.knowledge.wordnet import part_of_speech
from training.generated.russian import parse
from training.planted.offers import Offer, chosen

_OBJECT = re.compile(
    r"\b(?:of|to|in|for|with|from|by|at|about|against|[a-z]{3,}ed) "
    r"(?P<article>the|his|her|its|their|our|my|several|many|various|an?) "
    r"(?P<modifier>(?:[a-z]+ )??)(?P<noun>[a-z]{3,})"
    r"(?=[,.?](?! who| which)| (?:of|in|on|at|for|from|to|and)\b)"
)
_RUSSIAN_PHRASE = re.compile(r"(?=\b(\w+) ((?:[а-я]{3,} )??[а-я]{4,})\b(?!, котор|, [а-я]+(?:щ|вш|нн)))")
_GRADED = re.compile(
    r"\b(?:more|most|very|too|so|as|более|очень|наиболее|сам[ыоа]\w+) ([a-zа-я]{3,})\b(?! as well)"
)
_ENGLISH_DEGREES = [
    (
        r"\bone of (the|his|her|its|their) ((?:most \w+|\w+est|best|worst|main) (?:\w+ )??\w+[^s ])s\b",
        [r"\1 \2"],
    ),
    (r"\bthe (most \w+|\w{3,}est|best|worst)(?= \w+[^s ]\b)", [r"the second \1", r"the next \1"]),
    (r"(?<!of )\bthe most (\w+)(?= \w+[^s ]\b)", [r"a more \1", r"a fairly \1"]),
    (r"\ban? (?:more|very) (\w+)(?= \w+ (?!than))", [r"the most \1"]),
    (r"\b(?:more|less) (\w+) than\b", [r"as \1 as", r"no more \1 than"]),
    (r"\bas (?!well|much|many|long|far|soon)(\w{6,}) as\b", [r"more \1 than"]),
    (r"\b(?:very|extremely) (?=\w)", ["too ", "slightly "]),
    (r"\b(?:much|far|significantly) (?=more|less|\w+er\b)", ["slightly ", "no "]),
]
_RUSSIAN_DEGREES = [
    (
        r"(?<!из )\b(?:сам(?:ый|ая|ое|ые|ой|ую|ых|ым|ыми)|наиболее) (?=[а-я]+(?:[ыио]й|ая|[оы]е|ую|ы[хм]))",
        ["более ", "довольно "],
    ),
    (r"(?<!не )(?<!тем )(?<!все )\bболее (?=[а-я]+н(?:[ыо]й|ая|[оы]е|ую|ы[хм]))", ["наиболее ", "столь же "]),
    (r"\b(?:очень|крайне|весьма) (?=\w)", ["слишком ", "не совсем "]),
    (r"\b(?:гораздо|намного|значительно) (?=\w+е\b)", ["чуть ", "ничуть не "]),
    (r"\b(лучше|хуже|больше|меньше|чаще|проще|сложнее|важнее|быстрее)(?=[.]| [а-я]+ть\b)", [r"\1 всего"]),
]


class NounPhrases:
    """A new form must be one that the sentences have, which rules out most nouns that cannot be counted."""

    def __init__(self, sentences: list[str], language: str, random: Random) -> None:
        self.is_russian, self.random = language == "ru", random
        counts = Counter(word for sentence in sentences for word in re.findall("[a-zа-я]+", sentence))
        self.known = {word for word, count in counts.items() if count > 1}
        self.plurals = {
            lemma(word): word
            for word in sorted(self.known, key=lambda word: (counts[word], word))
            if word.endswith("s") and lemma(word) != word and part_of_speech(word) == "n"
        }
        self.gradable = {lemma(word) for sentence in sentences for word in _GRADED.findall(sentence)}

    def other_count(self, text: str) -> str | None:
        offers = self._russian_counts if self.is_russian else self._english_counts
        return chosen(text, offers(text), self.random)

    def other_degree(self, text: str) -> str | None:
        listed = [
            (match.span(), match.expand(new))
            for pattern, wordings in (_RUSSIAN_DEGREES if self.is_russian else _ENGLISH_DEGREES)
            for match in re.finditer(pattern, text)
            for new in wordings
        ]
        offers = self._russian_degrees if self.is_russian else self._english_degrees
        return chosen(text, listed or offers(text), self.random)

    def _english_counts(self, text: str) -> Iterator[Offer]:
        for match in _OBJECT.finditer(text):
            article, modifier, noun = match.groups()
            is_counted, place = article in ("a", "an", "several", "many", "various"), match.start("article")
            if self.plurals.get(lemma(noun)) == noun and lemma(noun) in self.known:
                yield (place, match.end()), f"{'one' if is_counted else article} {modifier}{lemma(noun)}"
            elif noun in self.plurals and part_of_speech(noun) == "n":
                many = self.random.choice(["several", "many"]) if is_counted else article
                yield (place, match.end()), f"{many} {modifier}{self.plurals[noun]}"

    def _russian_counts(self, text: str) -> Iterator[Offer]:
        for match in _RUSSIAN_PHRASE.finditer(text):
            before, phrase = parse(match[1]).tag, [parse(word) for word in match[2].split()]
            noun = phrase[-1].tag
            is_object = noun.POS == "NOUN" and noun.case != "nomn" and noun.animacy == "anim"
            is_object |= noun.POS == "NOUN" and before.POS == "PREP" and len(phrase) == 2
            is_whole = before.POS in ("PREP", "VERB", "INFN", "NOUN") and match[1] not in ("из", "среди")
            if is_object and is_whole and all(word.tag.POS == "ADJF" for word in phrase[:-1]):
                wanted = {noun.case, "sing" if noun.number == "plur" else "plur"}
                gender = {noun.gender} if noun.number == "plur" else set()
                forms = [word.inflect(wanted | gender) for word in phrase[:-1]] + [phrase[-1].inflect(wanted)]
                if all(forms) and forms[-1].word in self.known and forms[-1].word != phrase[-1].word:
                    yield match.span(2), " ".join(form.word for form in forms).replace("ё", "е")

    def _english_degrees(self, text: str) -> Iterator[Offer]:
        for match in re.finditer(r"\ban? ([a-z]+)(?= [a-z]{3})", text):
            word = match[1]
            if part_of_speech(word) != "a" or lemma(word) != word or word in ("few", "little", "late"):
                continue
            if superlative := next((each for each in (f"{word}est", f"{word}st") if each in self.known), ""):
                yield match.span(), f"the {superlative}"
            elif word in self.gradable and len(word) > 5:
                yield match.span(), f"the most {word}"

    def _russian_degrees(self, text: str) -> Iterator[Offer]:
        for match in re.finditer(
            r"(?<!более)(?<!менее)(?<!очень)(?<!амы.)(?<!амо.) ([а-я]{5,})(?= [а-я]{3})", text
        ):
            tag = parse(match[1]).tag
            if {"ADJF", "Qual"} in tag and "Supr" not in tag and lemma(match[1]) in self.gradable:
                agreeing = parse("самый").inflect({tag.case, tag.number, tag.gender} - {None})
                yield (
                    match.span(1),
                    f"{self.random.choice([agreeing.word, agreeing.word, 'слишком'])} {match[1]}",
                )
