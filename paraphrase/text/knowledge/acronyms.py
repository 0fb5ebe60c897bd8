"""Russian acronyms and clipped names (МИД, Минфин), spelled out."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from paraphrase.errors import file_error
from paraphrase.text.normalise import normalise

_WORD = re.compile(r"\w+")
_CUE_REACH = 150  # Characters either side of an acronym.
# Acronyms that, in a run of capitals, are more likely the ordinary word.
_ALSO_WORDS = frozenset({"ВОЗ", "КТО", "МАК", "МЭР", "ПО", "ПРО", "РАН", "ОС", "ФАС", "БАМ", "ПАРНАС"})


class Expansion(NamedTuple):
    expansion: str
    cues: tuple[str, ...] = ()  # Beginnings of words that call for this reading. The usual one has none.


def expand_acronyms(text: str) -> str:
    """Letter case matters, endings do not, and nearby words choose among readings.

    `PARAPHRASE_ACRONYMS` may name a table of the user's own, whose rows win over the built-in ones.

    >>> expand_acronyms("В МИДе ждут ответа ЕС")
    'В министерство иностранных дел ждут ответа Европейский союз'
    >>> expand_acronyms("ВС отменил приговор")
    'Верховный суд отменил приговор'
    """
    if text.isascii():
        return text
    readings = _readings(os.environ.get("PARAPHRASE_ACRONYMS"))
    if readings.keys().isdisjoint(_WORD.findall(text)):
        return text
    return _WORD.sub(lambda word: _expand(word, readings[word[0]]) if word[0] in readings else word[0], text)


def _expand(word: re.Match[str], readings: list[Expansion]) -> str:
    before = word.string[max(0, word.start() - _CUE_REACH) : word.start()]
    after = word.string[word.end() : word.end() + _CUE_REACH]
    if word[0] in _ALSO_WORDS and _is_shouted(_WORD.findall(before)[-2:] + _WORD.findall(after)[:2]):
        return word[0]
    expansion = readings[0].expansion
    if len(readings) > 1:
        nearby = _WORD.findall(f"{before} {after}".lower())
        cued = (other for other in readings[1:] if any(near.startswith(other.cues) for near in nearby))
        expansion = next(cued, readings[0]).expansion
    opens_text = word.start() == 0 and word[0][0].isupper()
    return expansion[0].upper() + expansion[1:] if opens_text else expansion


def _is_shouted(neighbours: list[str]) -> bool:
    return bool(neighbours) and "".join(neighbours).isupper()


def _forms(acronym: str) -> list[str]:
    """Those that end in a consonant decline (МИДа, Минфином), and so do names like Госдума."""
    if acronym.istitle() and acronym.endswith(("а", "ия")):
        endings = "ы е у ой" if acronym.endswith("а") else "и ю ей"
        return [acronym[:-1] + ending for ending in endings.split()]
    if len(acronym) > 2 and acronym[0].isupper() and acronym[-1].lower() in "бвгджзклмнпрстфхцчшщ":
        return [acronym + ending for ending in ("а", "у", "е", "ом", "ы", "ов", "ам", "ами", "ах")]
    return []


@lru_cache(maxsize=2)
def _readings(user_file: str | None) -> dict[str, list[Expansion]]:
    """Each form's readings, the usual one first."""
    listed: dict[str, list[Expansion]] = {}
    for line in Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()[1:]:
        acronym, expansion, *cues = line.split("\t")
        listed.setdefault(acronym, []).append(Expansion(expansion, tuple("".join(cues).split())))
    if user_file:
        listed |= _read_user_list(user_file)
    return {form: readings for acronym, readings in listed.items() for form in _forms(acronym)} | listed


def _read_user_list(file: str) -> dict[str, list[Expansion]]:
    from paraphrase.io.tables.options import TableOptions
    from paraphrase.io.tables.pair_table import open_pairs

    listed = {}
    with open_pairs(file, TableOptions(columns=("acronym", "expansion"))) as table:
        for row in table:
            acronym, expansion = map(normalise, row.pair)
            if not _WORD.fullmatch(acronym) or acronym.isascii() or not expansion:
                found = f"{acronym[:40]!r} and {expansion[:40]!r}"
                cause = f"expected one Russian word and its expansion, got {found}"
                raise file_error(table.name, cause, row.line)
            listed[acronym] = [Expansion(expansion)]
    return listed
