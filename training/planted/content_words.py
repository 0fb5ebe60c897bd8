"""Edits of the open classes, with words that the corpora offer: no list says which words differ."""

import itertools
import re
from collections import Counter, defaultdict
from random import Random

import numpy as np

from paraphrase.text.knowledge.opposites import lemma, opposed_words
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.knowledge.word_vectors import LENGTH, word_vectors
from paraphrase.text.knowledge.wordnet import are_antonyms, part_of_speech
from paraphrase.text.knowledge.wordnet.lookup import senses
from paraphrase.translators.gloss import gloss_word
from training.generated.edits import replace_match
from training.generated.russian import inflect_like, parse
from training.planted.offers import made

_WORD = re.compile(r"(?<![\w'’-])[a-zа-яё]{3,}(?![\w'’-])")
_NAME = re.compile(r"(?<=[a-zа-я,] )[A-ZА-Я][a-zа-я]{2,}(?![\w'’-])")
_LISTED = re.compile(r"\b([a-zа-яё]{3,}) (?:and|or|и|или) ([a-zа-яё]{3,})\b")
_JOINING = re.compile(r",|\b(?:and|or|with|between|и|или|с|со|между)\b")
_OPEN_CLASSES = {"NOUN", "VERB", "INFN", "ADJF", "ADVB", "PRTS", "n", "v", "a"}
# Words that are further apart make an edit too easy, and nearer ones are too often synonyms.
_NEIGHBOURS, _NEAREST_LISTED = (0.3, 0.5), 0.7
_OFFERS = 150
_FURTHEST_IN_A_FRAME, _NEAREST_IN_A_FRAME = 0.15, 0.55
_PARTICLE = re.compile(r"\b([a-z]{3,}) (up|down|out|off|back|over|away|after|for|against|into)\b(?! to| of)")
_PREFIX = re.compile(r"^(?:пере|при|под|раз|рас|про|вы|за|от|до|на|об|у|в)(?=[а-я]{5})")


class ContentWords:
    def __init__(self, sentences: list[str], synonyms: set[frozenset[str]], random: Random) -> None:
        self.synonyms, self.random = synonyms, random
        counts = Counter(word for sentence in sentences for word in _WORD.findall(sentence))
        self.forms = {word: form for word, count in counts.items() if count > 1 and (form := _form(word))}
        self.by_form, self.names, self.listed = defaultdict(list), defaultdict(list), defaultdict(set)
        for word, form in self.forms.items():
            self.by_form[form].append(word)
        self.vectors = {form: _vectors(found) for form, found in self.by_form.items()}
        for name in sorted({name for sentence in sentences for name in _NAME.findall(sentence)}):
            if name.lower() not in counts and name.lower() not in STOP_WORDS:
                self.names[_name_form(name)].append(name)
        self.known_names = {name for names in self.names.values() for name in names}
        for sentence in sentences:
            for one, other in _LISTED.findall(sentence):
                self.listed[lemma(one)].add(lemma(other))
                self.listed[lemma(other)].add(lemma(one))
        self.followers, self.particles = defaultdict(set), defaultdict(Counter)
        for sentence in sentences:
            for word, following in itertools.pairwise(sentence.split()):
                self.followers[word].add(following)
            for verb, particle in _PARTICLE.findall(sentence):
                self.particles[lemma(verb)][particle] += part_of_speech(verb) == "v"

    def opposite(self, text: str) -> str | None:
        return self._replaced(text, lambda word, other, _: _are_opposed(word, other))

    def alternative(self, text: str) -> str | None:
        """A word that people list beside this one, as in "teachers and pupils"."""

        def is_listed(word: str, other: str, cosine: float) -> bool:
            is_near = _NEIGHBOURS[0] < cosine < _NEAREST_LISTED
            return is_near and lemma(other) in self.listed[lemma(word)] and self._differ(word, other)

        return self._replaced(text, is_listed, nouns_only=True)

    def neighbour(self, text: str) -> str | None:
        low, high = _NEIGHBOURS
        return self._replaced(
            text, lambda word, other, cosine: low < cosine < high and self._differ(word, other)
        )

    def of_the_same_frame(self, text: str) -> str | None:
        """A word that people have put before the same next word, so that the sentence still reads well."""
        following = dict(itertools.pairwise(text.split()))

        def fits(word: str, other: str, cosine: float) -> bool:
            is_related = _FURTHEST_IN_A_FRAME < cosine < _NEAREST_IN_A_FRAME
            return is_related and following.get(word) in self.followers[other] and self._differ(word, other)

        return self._replaced(text, fits)

    def other_particle(self, text: str) -> str | None:
        """The same verb with another of its particles, or in Russian with another prefix."""
        for match in _PARTICLE.finditer(text):
            used = self.particles[lemma(match[1])]
            if used[match[2]] and (others := sorted(set(+used) - {match[2]})):
                return made(text, (match.span(2), self.random.choice(others)))

        def has_other_prefix(word: str, other: str, cosine: float) -> bool:
            stems = {_PREFIX.sub("-", word), _PREFIX.sub("-", other)}
            return len(stems) == 1 and cosine < _NEAREST_LISTED and self._differ(word, other)

        return None if text.isascii() else self._replaced(text, has_other_prefix)

    def other_name(self, text: str) -> str | None:
        found = [match for match in _NAME.finditer(text) if match[0] in self.known_names]
        if not found:
            return None
        match = self.random.choice(found)
        name = self.random.choice(self.names[_name_form(match[0])])
        return replace_match(match, name) if name[:4] not in text else None

    def swapped_roles(self, text: str) -> str | None:
        """Two names or two nouns change places, unless they stand in one list."""
        names = [match for match in _NAME.finditer(text) if match[0] in self.known_names]
        nouns = [match for match in _WORD.finditer(text) if _is_noun(self.forms.get(match[0], ""))]
        for found in (names, nouns):
            pairs = [
                (one, other)
                for one, other in itertools.pairwise(found)
                if 1 <= len((between := text[one.end() : other.start()]).split()) <= 5
                and len(between) > 5
                and not _JOINING.search(between)
                and lemma(one[0].lower()) != lemma(other[0].lower())
            ]
            if pairs:
                one, other = self.random.choice(pairs)
                early, late = _in_form_of(other[0], one[0]), _in_form_of(one[0], other[0])
                if early and late:
                    return (
                        text[: one.start()]
                        + early
                        + text[one.end() : other.start()]
                        + late
                        + text[other.end() :]
                    )
        return None

    def _replaced(self, text: str, fits, nouns_only: bool = False) -> str | None:
        found = [match for match in _WORD.finditer(text) if match[0] in self.forms]
        for match in self.random.sample(found, min(len(found), 5)):
            word, form = match[0], self.forms[match[0]]
            if nouns_only and not _is_noun(form):
                continue
            cosines, offered = self.vectors[form] @ _vectors([word])[0], self.by_form[form]
            nearest = np.argsort(-cosines, kind="stable")[:_OFFERS].tolist()
            for place in self.random.sample(nearest, len(nearest)):
                if offered[place] not in text and fits(word, offered[place], cosines[place]):
                    return _with_article(replace_match(match, offered[place]), match.start())
        return None

    def _differ(self, word: str, other: str) -> bool:
        if word[:4] == other[:4] or frozenset((lemma(word), lemma(other))) in self.synonyms:
            return False
        english = [each if each.isascii() else gloss_word(each) for each in (word, other)]
        return english[0] != english[1] and set(senses(english[0])).isdisjoint(senses(english[1]))


def _vectors(found: list[str]) -> np.ndarray:
    return word_vectors(map(lemma, found)) / LENGTH


def _form(word: str) -> str:
    """Words of one form can stand in one another's place. It is empty for a word of a closed class."""
    if word in STOP_WORDS or lemma(word) in STOP_WORDS:
        return ""
    if not word.isascii():
        tag = parse(word).tag
        is_open = tag.POS in _OPEN_CLASSES and "Apro" not in tag
        grammemes = tag.POS, tag.case, tag.number, tag.gender, tag.tense, tag.person, tag.transitivity
        return " ".join(map(str, grammemes)) if is_open else ""
    ending = (
        ""
        if word == lemma(word)
        else next((end for end in ("s", "ing", "er", "est") if word.endswith(end)), "ed")
    )
    return f"{part_of_speech(word)} {ending}" if part_of_speech(word) in _OPEN_CLASSES else ""


def _is_noun(form: str) -> bool:
    return form.startswith(("NOUN", "n "))


def _name_form(name: str) -> str:
    return "latin" if name.isascii() else str(parse(name).tag)


def _are_opposed(word: str, other: str) -> bool:
    return any(opposed_words({word}, {other})) or (word.isascii() and are_antonyms(word, other))


def _in_form_of(word: str, model: str) -> str | None:
    if word.isascii() or model.isascii():
        return word
    form = inflect_like(parse(word).normal_form, model)
    return form and (form.capitalize() if word[0].isupper() else form)


def _with_article(text: str, start: int) -> str:
    """A slip of grammar would give the edit away."""
    article = "an " if text[start] in "aeiou" else "a "
    return re.sub(r"\ban? $", article, text[:start]) + text[start:]
