"""A pair's reasons, set on the words of its two texts."""

import re
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from paraphrase.models.scoring.reasons import Explanation
from paraphrase.pairs import Span
from paraphrase.text.facts.numbers import read_number
from paraphrase.text.knowledge.opposites import lemma
from paraphrase.text.tokens import WORD

Role = Literal["conflict", "only", "aligned"]


class Piece(BaseModel):
    text: str
    role: Role | None = Field(
        default=None, description="In a conflict, in this text only, or aligned with the other."
    )
    link: int | None = Field(default=None, description="An aligned word's place in `aligned`.")


class Disagreement(BaseModel):
    """One of `conflicts`, in parts. A negation or a detail may have words on one side only."""

    kind: str
    first: str
    second: str


def marked(reason: Explanation) -> tuple[list[list[Piece]], list[Disagreement]]:
    """Each text in pieces that join up to it; for long texts, each of the passages that agree least."""
    first, second = reason.texts
    disagreements = [
        Disagreement(kind=each.kind, first=first[slice(*each.first)], second=second[slice(*each.second)])
        for each in reason.differences
    ]
    return [list(_pieces(reason.texts[side], _marks(reason, side))) for side in (0, 1)], disagreements


def _marks(reason: Explanation, side: int) -> list[tuple[Span, Role, int | None]]:
    """The reasons quote one form of a word, and the text may have several."""
    roles: dict[str, tuple[Role, int | None]] = {}
    for link, aligned in enumerate(reason.aligned):
        roles |= {_key(word): ("aligned", link) for word in WORD.finditer(aligned[side])}
    for alone in (reason.only_in_first, reason.only_in_second)[side]:
        roles |= {_key(word): ("only", None) for word in WORD.finditer(alone)}
    disputed = [(each.first, each.second)[side] for each in reason.differences]
    marks: list[tuple[Span, Role, int | None]] = [(span, "conflict", None) for span in disputed]
    for word in WORD.finditer(reason.texts[side]):
        if _key(word) in roles and not any(
            start < word.end() and word.start() < end for start, end in disputed
        ):
            marks.append((word.span(), *roles[_key(word)]))
    return sorted(marks, key=lambda mark: mark[0])


def _key(word: re.Match[str]) -> str:
    return read_number([lemma(word[0].lower())], 0)[0]  # "Nine" is aligned as 9.


def _pieces(text: str, marks: list[tuple[Span, Role, int | None]]) -> Iterator[Piece]:
    done = 0
    for (start, end), role, link in marks:
        if done < start:
            yield Piece(text=text[done:start])
        if max(start, done) < end:
            yield Piece(text=text[max(start, done) : end], role=role, link=link)
        done = max(done, end)
    if done < len(text):
        yield Piece(text=text[done:])
