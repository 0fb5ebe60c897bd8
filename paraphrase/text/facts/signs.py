"""Signs of comparison and arithmetic, and those that are a part of a name or of a number: C++, A-, -5."""

import re
from collections import Counter
from collections.abc import Iterator

from paraphrase.pairs import Pair, Span
from paraphrase.text.tokens import words

_SIGN = re.compile(
    r"""(?P<comparison>                                    # Not an arrow, a tag or a smiley.
        (?<![-=<>:;^]) (?: [<>!=]==? | <> | [≥≤≠≈] | =(?![>)(]) | <(?![-<3/]|[a-z]+>) | <(?=3\d) | >(?![>_]) )
        (?= [ ]? [-−+$€£"'«(]? \w )
    ) | (?P<operator>
        (?<=[\d)]) [+*×÷^] (?=[\d(]) | (?<=[\w)][ ]) [+*×÷^/] (?=[ ][\w(])
      | (?<=[\d)][ ]) [-−] (?=[ ][\d(]) | (?<=\b[a-z][ ]) [-−] (?=[ ](?:\d|[a-z]\b))
    ) | (?P<tight> (?<=[\d)]) [-−/] (?=[\d(])              # As often a range or a date.
    ) | (?P<prefix> (?<![^\s(=]) (?<!\d[ ]) [-−+±] (?=[$€£]?\d)
    ) | (?P<suffix>
        (?: (?<=\b[A-ZА-Яc]) | (?<=\b[A-Z][A-Zh]) | (?<=\b[A-Z]{3}) )
        (?: \+\+ | [+\#] | [-−](?=[ .,?!]|$) ) (?!\w)
    )""",
    re.VERBOSE,
)
SPELLINGS = {"≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", "==": "=", "−": "-", "×": "*", "÷": "/"}
_ANY = re.compile(r"[-−+±*×÷^/<>=≥≤≠≈#]")


def differing_signs(pair: Pair) -> Iterator[tuple[Span, Span]]:
    """A sign against another, or against none where no word of the other text can stand for it.

    >>> list(differing_signs(("x >= 5", "x ≥ 5"))), list(differing_signs(("x > 5", "x < 5")))
    ([], [((2, 3), (2, 3))])
    """
    if not any(map(_ANY.search, pair)):
        return
    found = [list(_SIGN.finditer(text)) for text in pair]
    ours, theirs = (_lacking(found[side], found[1 - side]) for side in (0, 1))
    for one in ours:
        for other in theirs:
            kinds = {one.lastgroup, other.lastgroup}
            if kinds == {"operator", "tight"} or (len(kinds) == 1 and kinds != {"tight"}):
                yield _with_operand(one), _with_operand(other)
                return
    for side, lone in enumerate((ours, theirs)):
        for sign in lone:
            if (span := _without_the_sign(sign, pair[1 - side])) is not None:
                yield (span, _with_operand(sign)) if side else (_with_operand(sign), span)
                return


def _key(sign: re.Match[str]) -> tuple[bool, str]:
    return sign.lastgroup == "prefix", SPELLINGS.get(sign[0], sign[0])


def _lacking(ours: list[re.Match[str]], theirs: list[re.Match[str]]) -> list[re.Match[str]]:
    """Signs that both texts have as often still differ if they changed places among the same words."""
    if (
        ours
        and theirs
        and words(ours[0].string.lower()) == words(theirs[0].string.lower())
        and len(ours) == len(theirs)
    ):
        return [one for one, other in zip(ours, theirs, strict=True) if _key(one) != _key(other)][:50]
    spare = Counter(map(_key, ours)) - Counter(map(_key, theirs))
    return [sign for sign in ours if _key(sign) in spare][:50]


def _with_operand(sign: re.Match[str]) -> Span:
    start, end = sign.span()
    if sign.lastgroup == "prefix" and (
        figure := re.compile(r"[$€£]?\d+(?:[.,]\d+)*").match(sign.string, end)
    ):
        return start, figure.end()
    if sign.lastgroup == "suffix" and (name := re.search(r"\w+$", sign.string[max(start - 3, 0) : start])):
        return start - len(name[0]), end
    return start, end


def _without_the_sign(sign: re.Match[str], other: str) -> Span | None:
    """Only where the other text has no word of its own for it, as "fell" or "below" for a minus."""
    if sign.lastgroup not in ("prefix", "suffix") or _key(sign) == (True, "+"):
        return None
    operand = sign.string[slice(*_with_operand(sign))].strip(sign[0])
    bare = re.search(rf"(?<![\w−+-]){re.escape(operand)}(?![\w+#])", other)
    return bare.span() if bare and set(words(other.lower())) <= set(words(sign.string.lower())) else None
