"""Codes, long numbers, addresses and versions. They name a thing, so only their format may differ."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from paraphrase.pairs import Pair, Span
from paraphrase.text.facts.fact import lemma_of
from paraphrase.text.facts.units import UNITS
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.language import has_cyrillic

Kind = Literal["address", "code", "digits", "figures", "version"]

_ENDINGS = "com|org|net|edu|gov|io|ru|su|рф|uk|de|info|dev|app"
_ENDINGS += "|pdf|docx?|xlsx?|pptx?|csv|txt|zip|png|jpe?g|json|py|exe"
_CODE = re.compile(
    rf"""(?<![\w@.]) (?:
        (?P<address>
            (?i:https?://|ftp://|www\.) [^\s<>"«»]+
          | [\w.+-]{{0,64}} @ \w[\w.-]*                            # A mailbox or a handle.
          | [\w.-]{{1,80}} \.(?:{_ENDINGS})\b (?:/[^\s<>"«»]*)?    # A site or a file.
        )
      | (?P<digits>
            # A telephone or a card: not thousands set apart by spaces, a date, or a span of years.
            (?! \d{{1,3}}(?:[ ]\d{{3}})+(?![\d(-]|[ ]\d) | \d{{4}}-\d\d-\d\d\b | \d\d?-\d\d?-\d{{4}}\b
              | \d{{4}}[ ]?-[ ]?\d{{4}}\b(?!-) )
            \+?\(?\d (?: (?:[ -]|\)[ ]?|[ ]?\()? \d ){{6,40}} (?![\w%]|[.,:/]\d)
          | 0\d+ (?!\w|[.,:/-]\d)
        )
      | (?P<word> [^\W_]+ (?: (?:[-_/]|(?<=\d)[.:,](?=\d)) [^\W_]+ )* )
    )""",
    re.VERBOSE,
)
_QUANTITY = re.compile(r"[\d.,:/-]+?-?([^\W\d]+)(?:[-/][^\W\d]+)*")
_SUFFIXES = frozenset("st nd rd th s k m bn mn mln am pm x х тыс млн млрд г гг".split())  # noqa: SIM905
_BEFORE_A_VALUE = frozenset(
    {"cost", "costs", "price", "score", "rate", "стоить", "цена", "составлять", "составить"}
)
_AFTER_A_VALUE = frozenset({"thousand", "million", "billion", "times", "points", "тыс", "млн", "млрд", "раз"})
_PIECE = re.compile(r"\d+|[^\W\d_]+")
_GAP = re.compile(r"[ ()_/.-]{0,3}")
_LATIN_LOOKALIKES = str.maketrans("АВЕКМНОРСТУХаеорсух", "ABEKMHOPCTYXaeopcyx")
_DIGITS_OF_A_PHONE, _LONGEST_PREFIX = 10, 3
_LETTERS_OF_A_WORD = 4
_MOST_COMPARED = 200


class Code(NamedTuple):
    """`key` is what is left of its spelling without the format."""

    kind: Kind
    key: str
    start: int
    end: int


def codes_in(text: str) -> list[Code]:
    """
    >>> [code.key for code in codes_in("+7 (916) 123-45-67, the 3rd XK-42b, 10km, Python 3.10")]
    ['79161234567', 'XK42b', '3.10']
    """
    if not any(map(str.isdigit, text)) and not re.search(r"@|\w\.\w|://", text):
        return []
    return [code for match in _CODE.finditer(text) if (code := _code(match))]


def _code(match: re.Match[str]) -> Code | None:
    written, start = match[0], match.start()
    if match["address"]:
        written = written.rstrip(".,;:!?)]'")
        host, slash, path = re.sub(r"(?i)^(?:\w+://)?(?:www\.)?", "", written).rstrip("/").partition("/")
        return Code("address", host.lower() + slash + path, start, start + len(written))
    if match["digits"]:
        key = re.sub(r"\D", "", written)
        is_round = written == key and key[0] != "0" and key.endswith("0000") and len(key) < _DIGITS_OF_A_PHONE
        return None if is_round else Code("digits", key, *match.span())
    if not any(map(str.isdigit, written)):
        return None
    if any(map(str.isalpha, written)):
        if re.fullmatch(r"[vV]\d+(?:\.\d+)+", written):
            return Code("version", written[1:], *match.span())
        return (
            None if _is_a_quantity(written) else Code("code", "".join(_PIECE.findall(written)), *match.span())
        )
    if "/" in written or re.fullmatch(r"\d\d?-\d\d?-\d{4}", written):
        return Code("figures", re.sub(r"\b0(?=\d)", "", written).replace("-", "/"), *match.span())
    if re.fullmatch(r"\d+(?:\.\d+){2,}", written) and not re.fullmatch(
        r"\d\d?\.\d\d?\.\d{4}|\d{1,3}(?:\.\d00)+", written
    ):
        return Code("version", written, *match.span())
    return Code("version", written, *match.span()) if _follows_a_name(match) else None


def _is_a_quantity(written: str) -> bool:
    """As in 10km, 3rd, 24-hour, «5-й», mid-1990s."""
    if re.fullmatch(r"[a-zа-я]{3,}-\d{2,4}s?|[\d.,]+(?:-[a-z]+)+-[\d.,]+.*", written):
        return True
    if not (match := _QUANTITY.fullmatch(written)):
        return False
    suffix = match[1]
    is_a_word = suffix.islower() and (len(suffix) > 3 or f"-{suffix}" in written)
    return (
        is_a_word
        or suffix in _SUFFIXES
        or ((len(suffix) > 1 or suffix.islower()) and lemma_of(suffix) in UNITS)
    )


def _follows_a_name(match: re.Match[str]) -> bool:
    """Python 3.10 is not Python 3.1, though $3.10 is $3.1."""
    if not re.fullmatch(r"[1-9]\d?\.\d\d?", match[0]):
        return False
    before = re.search(r"([^\W\d]+)\.? $", match.string[max(match.start() - 30, 0) : match.start()])
    after = re.match(r" ?([^\W\d]+|[%°$€₽])", match.string[match.end() : match.end() + 30])
    if before is None or (after and (lemma_of(after[1]) in UNITS or after[1].lower() in _AFTER_A_VALUE)):
        return False
    name = before[1].lower()
    return name not in STOP_WORDS and lemma_of(name) not in _BEFORE_A_VALUE and not name.endswith("ed")


def _are_one(one: Code, other: Code) -> bool:
    if one.kind != other.kind:
        return False
    if one.kind == "digits":
        return _are_one_number(one.key, other.key)
    is_spelt = one.kind == "code" or (
        one.kind == "address" and has_cyrillic(one.key) != has_cyrillic(other.key)
    )
    return _are_one_spelling(one.key, other.key) if is_spelt else one.key == other.key


def _are_one_number(one: str, other: str) -> bool:
    """A telephone may come with its country's code, with the 8 or 0 dialled at home, or with neither."""
    if one == other or not all(0 <= len(key) - _DIGITS_OF_A_PHONE <= _LONGEST_PREFIX for key in (one, other)):
        return one == other
    (short, our_rest), (long, their_rest) = sorted(
        (key[:-_DIGITS_OF_A_PHONE], key[-_DIGITS_OF_A_PHONE:]) for key in (one, other)
    )
    is_dialled_at_home = (short, long) in (("7", "8"), ("", "1"), ("", "7"), ("", "8")) or (short, long) == (
        "0",
        "44",
    )
    return our_rest == their_rest and is_dialled_at_home


def _are_one_spelling(one: str, other: str) -> bool:
    if has_cyrillic(one) != has_cyrillic(other):  # «Су-24» is Su-24.
        return re.findall(r"\d+", one) == re.findall(r"\d+", other)
    if _uninflected(one) == _uninflected(other) and has_cyrillic(one):  # «на Евровидении-2013»
        return True
    one, other = one.translate(_LATIN_LOOKALIKES), other.translate(_LATIN_LOOKALIKES)
    # Letter case is a part of a code only where both writers took care over it.
    is_careful = all(re.search(r"[a-z].*[A-Z]|[A-Z].*[A-Z].*[a-z]|\d[A-Z][a-z]", key) for key in (one, other))
    return one == other if is_careful else one.lower() == other.lower()


def _uninflected(key: str) -> list[str]:
    return [
        lemma_of(piece) if len(piece) >= _LETTERS_OF_A_WORD else piece
        for piece in _PIECE.findall(key.lower())
    ]


def _spelt_apart(code: Code, text: str) -> Iterator[Span]:
    """Where the text has the code with other spacing: XK 42 B, or 4815 1623 42."""
    if code.kind in ("code", "digits") and len(code.key) <= 64:
        spacing = _GAP.pattern if code.kind == "code" else r"[ ()_/.,-]{0,2}"
        pattern = rf"(?<![^\W_]){spacing.join(map(re.escape, code.key))}(?![^\W_])"
    else:
        pattern = rf"(?<![\w.]){re.escape(code.key).replace(re.escape('.'), '[.,]')}(?!\w|\.\d)"
    return (match.span() for match in re.finditer(pattern, text, re.IGNORECASE * (code.kind == "code")))


def matched_codes(pair: Pair) -> tuple[list[tuple[Span, Span]], list[Code], list[Code]]:
    """Where the two texts have one code, then each text's codes that the other lacks."""
    ours, theirs = found = [codes_in(text) for text in pair]
    agreeing: list[tuple[Span, Span]] = []
    waiting: dict[tuple[str, str], list[Code]] = {}
    for code in reversed(theirs):
        waiting.setdefault(code[:2], []).append(code)
    left: list[list[Code]] = [[], []]
    for code in ours:
        if same := waiting.get(code[:2]):
            agreeing.append((code[2:], same.pop()[2:]))
        else:
            left[0].append(code)
    left = [
        left[0][:_MOST_COMPARED],
        sorted((code for same in waiting.values() for code in same), key=lambda code: code.start)[
            :_MOST_COMPARED
        ],
    ]
    for one in list(left[0]):
        if other := next((code for code in left[1] if _are_one(one, code)), None):
            agreeing.append((one[2:], other[2:]))
            left[0].remove(one)
            left[1].remove(other)
    for side in (0, 1):
        for code in list(left[side]):
            taken = {each[2:] for each in found[1 - side] if each.kind == code.kind} | {
                spans[1 - side] for spans in agreeing
            }
            if span := next((span for span in _spelt_apart(code, pair[1 - side]) if span not in taken), None):
                agreeing.append((span, code[2:]) if side else (code[2:], span))
                left[side].remove(code)
                left[1 - side] = [
                    each for each in left[1 - side] if each.end <= span[0] or span[1] <= each.start
                ]
    return agreeing, left[0], left[1]


def with_codes_spelt_alike(pair: Pair) -> Pair:
    """
    >>> with_codes_spelt_alike(("Call 8 916 123-45-67", "Ring +79161234567"))
    ('Call 8 916 123-45-67', 'Ring 8 916 123-45-67')
    """
    second, done = pair[1], len(pair[1])
    for ours, (start, end) in sorted(matched_codes(pair)[0], key=lambda spans: spans[1], reverse=True):
        spelling = pair[0][slice(*ours)]
        if end <= done and has_cyrillic(spelling) == has_cyrillic(second[start:end]):
            second, done = second[:start] + spelling + second[end:], start
    return pair[0], second
