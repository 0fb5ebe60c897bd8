"""Real sentences and pairs, each with one edit that changes the meaning and with one that does not."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from random import Random

from paraphrase.pairs import Grade, Pair
from training.data import corpora
from training.data.corpora import Split
from training.data.essay_rewrites import reworded_sentences, source_sentences
from training.generated.edits import change_name, change_number, flip_negation
from training.generated.noise import add_noise, moved_phrase, number_in_words, short_forms
from training.planted.clauses import other_focus, other_voice
from training.planted.content_words import ContentWords
from training.planted.function_words import FunctionWords, covering
from training.planted.grammar import other_tense, qualifier_meanings, without_a_filler, without_a_limit
from training.planted.noun_phrases import NounPhrases
from training.planted.rewordings import partly_reworded, synonyms_in

# So many sentences or pairs of each kind, for training. Each gives two pairs.
_SIZES = {"copy": 2300, "partly reworded": 1600, "reworded": 1100, "translated": 650}
_SIZES |= {"short": 600, "clause": 800}
# Few sentences lend themselves to these kinds of change, so that many more are sought for each.
_SOUGHT = {"count": 260, "voice": 170, "focus": 100, "degree": 100, "particle": 80}
_DEV_SHARE = 0.1


@dataclass(frozen=True)
class Planted:
    """`edited` is set against `anchor`. `before` is what it was before a change of meaning, if it had one."""

    anchor: str
    edited: str
    before: str | None
    kind: str


class Planter:
    def __init__(self, language: str, split: Split) -> None:
        self.language, self.random = language, Random(f"{language} {split}")
        self.function_words = FunctionWords(language, self.random)
        self.equivalents = FunctionWords(language, self.random)
        phrases = NounPhrases(_sentences(language, "train"), language, self.random)
        content = ContentWords(
            _sentences(language, "train"), synonyms_in(_rewrites(language, "train")), self.random
        )
        by_rule = partial(partial, language=language, random=self.random)
        self.changes: dict[str, tuple[float, Callable[[str], str | tuple[str, str] | None]]] = {
            "function word": (8, self.function_words.changed),
            "opposite": (2.5, content.opposite),
            "alternative": (1.5, content.alternative),
            "neighbour": (0.5, content.neighbour),
            "same frame": (2.2, content.of_the_same_frame),
            "particle": (3, content.other_particle),
            "count": (2.2, phrases.other_count),
            "degree": (4, phrases.other_degree),
            "focus": (2, by_rule(other_focus)),
            "voice": (4, by_rule(other_voice)),
            "name": (2, content.other_name),
            "listed name": (1, by_rule(change_name)),
            "roles": (1.5, content.swapped_roles),
            "number": (4, by_rule(change_number)),
            "negation": (0.5, by_rule(flip_negation)),
            "tense": (1.2 if language == "en" else 0.8, by_rule(other_tense)),
            "pronoun": (2.5, FunctionWords(language, self.random, "pronouns").changed),
            "conjunction": (1.8, FunctionWords(language, self.random, "conjunctions").changed),
            "added limit": (0.9, FunctionWords(language, self.random, "qualifiers").changed),
            "dropped limit": (10, by_rule(without_a_limit)),
        }
        self.harmless = [self.equivalents.reworded] * 2 + [
            by_rule(edit) for edit in (number_in_words, short_forms, moved_phrase, without_a_filler)
        ]

    def planted(self, anchor: str, text: str, reworded: str | None = None) -> Iterator[Planted]:
        """`reworded` is a harmless edit of the text that is already known."""
        order = sorted(self.changes, key=lambda kind: self.random.expovariate(self.changes[kind][0]))
        if self.function_words.has_a_rare_slot(text) and self.random.random() < 0.55:
            order.insert(0, "function word")
        # A third of the changes come beside a harmless edit, so that the count of differences says nothing.
        start = self._harmless(text) if self.random.random() < 0.33 else text
        for kind in order:
            if (change := self.changes[kind][1](start)) and change != start:
                before, edited = (start, change) if isinstance(change, str) else change
                if before != start and anchor != text:  # Both texts need the place filled.
                    continue
                if kind == "dropped limit" and not _limits(anchor, text, edited):
                    continue
                yield Planted(anchor if before == start else before, edited, before, kind)
                yield Planted(anchor, reworded or self._harmless(text), None, "harmless")
                return

    def sought(self, kind: str, texts: list[str], count: int) -> Iterator[Planted]:
        changes = ((text, self.changes[kind][1](text)) for text in self.random.sample(texts, len(texts)))
        for text, change in islice(((text, change) for text, change in changes if change), count):
            before, edited = (text, change) if isinstance(change, str) else change
            yield Planted(before, edited, before, kind)
            yield Planted(before, self._harmless(before), None, "harmless")

    def _harmless(self, text: str) -> str:
        edits = self.random.sample(self.harmless, len(self.harmless))
        edited = (edit(text) for edit in edits)
        return next((new for new in edited if new and new != text), None) or add_noise(
            text, self.language, self.random
        )


def _limits(anchor: str, text: str, shorter: str) -> bool:
    """Whether the anchor too has the limit that `shorter` drops: a rewriter may have added it."""
    dropped = qualifier_meanings(text) - qualifier_meanings(shorter)
    return anchor == text or bool(dropped & qualifier_meanings(anchor))


def _clauses(sentences: list[str]) -> list[str]:
    """The openings of real sentences, so that each slot is also met with few words around it."""
    openings = (re.split(r"[,;:]| - ", sentence)[0].rstrip(".") for sentence in sentences)
    return [f"{opening}." for opening in dict.fromkeys(openings) if 4 <= len(opening.split()) <= 9]


@cache
def _sentences(language: str, split: Split) -> list[str]:
    side = int(language == "ru")
    found = [pair[side] for name in ("news", "tico") for pair in corpora.translations(name, split)]
    found += source_sentences(language, split)
    if language == "en":
        found += [first for first, _ in corpora.msrp(split).pairs]
    return [text for text in dict.fromkeys(found) if 9 <= len(text.split()) <= (24 if side else 32)]


@cache
def _rewrites(language: str, split: Split) -> list[Pair]:
    pairs = reworded_sentences(language, split)
    if language == "en":
        return pairs + corpora.rewrites("translators-en", split)
    return [pair for pair in pairs if len(pair[0].split()) <= 26]


def _short_paraphrases(language: str, split: Split) -> list[Pair]:
    pairs = corpora.rewrites(f"tatoeba-{language}", split)[:2500]
    if language == "ru":
        headlines = corpora.paraphraser(split)
        pairs += headlines.where(headlines.grades == Grade.PRECISE_PARAPHRASE).pairs
    return pairs + [(text, text) for text in list(corpora.requests(language, split))[::4]]


def _share(size: int, split: Split) -> int:
    return round(size * (_DEV_SHARE if split == "dev" else 1))


def _taken(rows: list[tuple[str, ...]], kind: str, language: str, split: Split) -> list[tuple[str, ...]]:
    """Those whose second text has a rare function word come first."""
    size = _share(_SIZES[kind], split)
    rows = Random(kind + language).sample(rows, min(len(rows), 12 * size))
    places = covering(language, [row[1] for row in rows], -(-size // 140))
    return [rows[place] for place in dict.fromkeys([*places, *range(len(rows))])][:size]


@cache
def planted_pairs(split: Split) -> dict[str, list[Planted]]:
    """By language: `en`, `ru`, and `mixed` for translations."""
    found: dict[str, list[Planted]] = {"en": [], "ru": [], "mixed": []}
    news = [
        pair for name in ("news", "tico") for pair in corpora.translations(name, split) if _is_plain(pair)
    ]
    for language in ("en", "ru"):
        planter, rewrites = Planter(language, split), _rewrites(language, split)
        partly = ((pair[0], pair[0], partly_reworded(pair, planter.random)) for pair in rewrites)
        bases = {
            "copy": [(text, text) for text in _sentences(language, split)],
            "partly reworded": [base for base in partly if base[2]],
            "reworded": rewrites,
            "short": _short_paraphrases(language, split),
            "clause": [(text, text) for text in _clauses(_sentences(language, split))],
            "translated": news if language == "ru" else [pair[::-1] for pair in news],
        }
        for kind, rows in bases.items():
            planted = (row for base in _taken(rows, kind, language, split) for row in planter.planted(*base))
            found["mixed" if kind == "translated" else language] += planted
        texts = _sentences(language, split) + [text for text, _ in bases["short"]]
        for kind, count in _SOUGHT.items():
            found[language] += planter.sought(kind, texts, _share(count, split))
    return found


def _is_plain(translation: Pair) -> bool:
    """Of an ordinary length, and with the same figures on both sides."""
    english, russian = (sorted(re.findall(r"\d", text)) for text in translation)
    return 7 <= len(translation[0].split()) <= 28 and english == russian
