"""What stands between quotation marks, however carelessly they were typed."""

import re
from typing import Literal, NamedTuple

from paraphrase.text.sentences import Span

_MARK = re.compile(r"""[«»“”„"\n]|<<|>>|''|(?P<single>(?<![\w.,!?])['‘](?=[^\W\d])|(?<=\S)['’](?!\w))""")
_LOOKS_OPENING = re.compile(r"(?<![^\s(\[«“„:—–])\S(?![\s(]|\Z|[.,;)](?:\s|\Z))")
_LOOKS_CLOSING = re.compile(r"(?<=[^\s:(])\S(?!\w)")
_BLANK_LINE, _LINE_START = re.compile(r"\n[ \t\r]*\n"), re.compile(r"\n[ \t]*\Z")
_LINE_END = re.compile(r"[ .\t\r]*+(?:\n|\Z)")
_BRINGS_IN = re.compile(r"(?:\A|[:,.!?…—–\n])\s*\Z")
_OPENS_A_SENTENCE = re.compile(r"\W{1,6}[A-ZА-ЯЁ\d]|\W{1,2}(?:…|\.\.)")
_LONGEST, _LONGEST_IF_CARELESS = 3_000, 700
_WORDS_OF_A_TITLE, _WORDS_OF_AN_ATTRIBUTION = 3, 8


class _Opened(NamedTuple):
    start: int
    mark: str
    is_single: bool
    paragraph: int


def marked_spans(text: str) -> list[Span]:
    """The outermost ones, in order. A mark with no partner is passed over.

    >>> text = 'He said " yes " to <<all>>, "but then «so» it ends'
    >>> [text[start:end] for start, end in marked_spans(text)]
    ['" yes "', '<<all>>', '«so»']
    """
    spans: list[Span] = []
    opened: list[_Opened] = []
    paragraph = 0
    for found in _MARK.finditer(text):
        if found[0] == "\n":
            paragraph += bool(_BLANK_LINE.match(text, found.start()))
            continue
        here = _Opened(found.start(), found[0], bool(found["single"]), paragraph)
        if opened and here.start - opened[-1].start > _LONGEST:
            opened.clear()
        while opened and opened[-1].is_single and _is_abandoned(text, opened[-1], here):
            opened.pop()
        last = opened[-1] if opened else None
        if _side(text, here, last) == "opens":
            if not (last and _carries_on(text, here, last)):
                opened.append(here)
        elif last and last.is_single == here.is_single:
            start = opened.pop().start
            # Where two quotations end a paragraph together, one mark often closes both.
            if opened and opened[-1].paragraph == paragraph and _LINE_END.match(text, found.end()):
                start = start if opened[-1].is_single else opened.pop().start
            if found.end() - start > _LONGEST_IF_CARELESS and not _is_well_set(text, start, found.span()):
                continue
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, found.end()))
    return spans


def is_mainly_quoted(inside: int, outside: int) -> bool:
    """Whether a sentence with so many words in and out of marks is a quotation and what brings it in."""
    if inside <= _WORDS_OF_A_TITLE:
        return inside > 2 * outside
    return outside <= max(1.5 * inside, _WORDS_OF_AN_ATTRIBUTION)


def _is_well_set(text: str, start: int, closing: Span) -> bool:
    """Two stray marks far apart would make a quotation of all between them, and so hide a copy."""
    opens = _BRINGS_IN.search(text[max(start - 9, 0) : start]) and _OPENS_A_SENTENCE.match(text, start)
    return (
        bool(opens) and not text[closing[0] - 1].isspace() and not text[closing[1] : closing[1] + 1].isalnum()
    )


def _side(text: str, here: _Opened, last: _Opened | None) -> Literal["opens", "closes"]:
    if here.mark in ("«", "„", "<<") or (here.mark == "“" and not (last and last.mark == "„")):
        return "opens"
    if here.mark in ("»", ">>", "“", "’"):
        return "closes"
    end = here.start + len(here.mark)
    sample = f'{text[max(here.start - 1, 0) : here.start]:1}"{text[end : end + 2]}'
    if _LOOKS_OPENING.match(sample, 1):
        return "opens"
    if _LOOKS_CLOSING.match(sample, 1):
        return "closes"
    # With a space on both sides, or on neither, only its turn tells.
    return "closes" if last and last.paragraph == here.paragraph else "opens"


def _is_abandoned(text: str, single: _Opened, here: _Opened) -> bool:
    """A single mark may have been an apostrophe, so it outlasts neither its paragraph nor a closing mark."""
    return single.paragraph < here.paragraph or (not here.is_single and _side(text, here, single) == "closes")


def _carries_on(text: str, here: _Opened, last: _Opened) -> bool:
    """English opens each paragraph of a long quotation anew, and closes only the last."""
    return here.mark == last.mark and bool(_LINE_START.search(text, max(here.start - 9, 0), here.start))
