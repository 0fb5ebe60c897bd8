"""A pair's reasons, set on the words of its two texts."""

import re
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from paraphrase.models.scoring.reasons import Explanation
from paraphrase.pairs import Pair
from paraphrase.text.facts.numbers import read_number
from paraphrase.text.knowledge.acronyms import expand_acronyms
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.knowledge.wordnet import base_form
from paraphrase.text.language import is_russian
from paraphrase.text.morphology import russian_lemma
from paraphrase.text.tokens import WORD, words
from paraphrase.translators.gloss import gloss_word

Role = Literal["conflict", "only", "aligned"]

_NEGATION = re.compile(r'negation: "(.*)" only in text ([12])')
_OTHER_CONFLICT = re.compile(r"(.*?): (.*?) against (.*)")
_PIECE = re.compile(rf"{WORD.pattern}|[^\w\s\x00-\u2600]")  # A word or an emoji.


class Piece(BaseModel):
    text: str
    role: Role | None = Field(
        default=None, description="In a conflict, in this text only, or aligned with the other."
    )
    link: int | None = Field(default=None, description="An aligned word's place in `aligned`.")


class Disagreement(BaseModel):
    """One of `conflicts`, in parts. A negation has words on one side only."""

    kind: str
    first: str
    second: str


def marked(pair: Pair, reason: Explanation) -> tuple[list[list[Piece]], list[Disagreement]]:
    """Each text in pieces that join up to it; for long texts, each of the passages that agree least."""
    texts = reason.passages or pair
    conflicts = [_parted(conflict) for conflict in reason.conflicts]
    is_glossed = is_russian(texts[0]) != is_russian(texts[1])
    sides = []
    for side, alone in enumerate((reason.only_in_first, reason.only_in_second)):
        disputed = [(conflict.first, conflict.second)[side] for conflict in conflicts]
        roles: dict[str, tuple[Role, int | None]] = {}
        for link, aligned in enumerate(reason.aligned):
            roles |= dict.fromkeys(_keys(aligned[side]), ("aligned", link))
        roles |= dict.fromkeys(_keys(" ".join(alone)), ("only", None))
        roles |= dict.fromkeys(_keys(" ".join(disputed)), ("conflict", None))
        sides.append(list(_pieces(texts[side], roles, is_glossed)))
    return sides, conflicts


def _parted(conflict: str) -> Disagreement:
    if found := _NEGATION.fullmatch(conflict):
        first, second = (found[1], "") if found[2] == "1" else ("", found[1])
        return Disagreement(kind="negation", first=first, second=second)
    kind, first, second = (
        found.groups() if (found := _OTHER_CONFLICT.fullmatch(conflict)) else (conflict, "", "")
    )
    return Disagreement(kind=kind, first=first, second=second)


def _keys(phrase: str) -> list[str]:
    """The reasons name one form of a word, and the text may have several."""
    forms = (word.lower().replace("’", "'").replace("ё", "е") for word in _PIECE.findall(phrase))
    return [
        form if form in STOP_WORDS else base_form(form) if form.isascii() else russian_lemma(form)
        for form in forms
    ]


def _pieces(text: str, roles: dict[str, tuple[Role, int | None]], is_glossed: bool) -> Iterator[Piece]:
    done = 0
    for word in _PIECE.finditer(text):
        # The model reads acronyms in full, and Russian against English word by word in English.
        readings = [word[0], *words(expand_acronyms(word[0]))]
        readings += [read_number([key], 0)[0] for key in _keys(word[0])]  # "Nine" is aligned as 9.
        readings += map(gloss_word, readings.copy()) if is_glossed else ()
        if found := next(filter(None, map(roles.get, _keys(" ".join(readings)))), None):
            if done < word.start():
                yield Piece(text=text[done : word.start()])
            yield Piece(text=word[0], role=found[0], link=found[1])
            done = word.end()
    if done < len(text):
        yield Piece(text=text[done:])
