"""Model-written families of sentences, read from `families/*.txt`.

A family is an English line and then a Russian line that say the same. Members are parted by ` | `:

    text            one wording of the family's message
    !text           a look-alike with another message
    [kept>changed]  inside a wording: each bracket gives a look-alike, with `changed` in place of `kept`
    [+detail]       inside a wording: with this minor detail it is a near-paraphrase
    {a} {b}         two people; swapping them, or replacing one, gives a look-alike
    {a.datv} {a+}   a Russian name in that case; the past-tense ending that agrees with it
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from training.generated.russian import inflect_name
from training.generated.vocabulary import PEOPLE, Person

FOLDER = Path(__file__).parent / "families"
CASTS_PER_FAMILY = 3
_BRACKET = re.compile(r"\[(?:\+(?P<detail>[^]]*)|(?P<kept>[^]>]*)>(?P<changed>[^]]*))]")
_SLOT = re.compile(r"\{(?P<role>[ab])(?:\.(?P<case>\w+)|(?P<ending>\+))?}")


@dataclass
class Members:
    same: list[str] = field(default_factory=list)
    near: list[str] = field(default_factory=list)
    different: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Family:
    seed: str
    members: dict[str, Members]


def _plain(text: str) -> str:
    return " ".join(_BRACKET.sub(lambda bracket: bracket["kept"] or "", text).split())


def parse_members(line: str) -> Members:
    members = Members()
    for text in line.split(" | "):
        if text.startswith("!"):
            members.different.append(text[1:])
            continue
        members.same.append(_plain(text))
        for bracket in _BRACKET.finditer(text):
            kind = members.near if bracket["detail"] else members.different
            filling = bracket["detail"] or bracket["changed"]
            kind.append(_plain(text[: bracket.start()] + filling + text[bracket.end() :]))
    return members


def _cast(members: Members, language: str, people: list[Person]) -> Members:
    def named(texts: list[str], a: Person, b: Person) -> list[str]:
        def fill(slot: re.Match[str]) -> str:
            person = a if slot["role"] == "a" else b
            if slot["ending"]:
                return "а" if person.gender == "femn" else ""
            if language == "en":
                return person.english
            return inflect_name(person.russian, person.gender, slot["case"] or "nomn")

        return [_SLOT.sub(fill, text) for text in texts]

    a, b, other = people
    recast = (
        named(members.same, b, a) + named(members.same[:1], a, other) + named(members.same[-1:], other, b)
    )
    return Members(
        named(members.same, a, b), named(members.near, a, b), named(members.different, a, b) + recast
    )


def read_families(random: Random) -> Iterator[Family]:
    for path in sorted(FOLDER.glob("*.txt")):
        lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line]
        for english, russian in zip(lines[::2], lines[1::2], strict=True):
            members = {"en": parse_members(english), "ru": parse_members(russian)}
            seed = members["en"].same[0]
            if not _SLOT.search(english):
                yield Family(seed, members)
                continue
            for _ in range(CASTS_PER_FAMILY):
                people = random.sample(PEOPLE, 3)
                yield Family(seed, {code: _cast(each, code, people) for code, each in members.items()})
