"""Which lines of a PDF page are indented as a block."""

import re
from collections.abc import Iterator
from itertools import takewhile

from paraphrase.io.documents.pdf.layout import LIST_MARK, Row, text_of
from paraphrase.io.documents.seen_text import INTRODUCTION

_LEAST_INDENT_EMS, _MOST_INDENT_EMS = 1.2, 10
_SHORTEST_WRAPPED_LINE, _MOST_LINES = 25, 25
_SENTENCE_END = re.compile(r"[.!?…\])»”\"¹²³⁰⁴-⁹]\W*$")


def block_quotes(rows: list[Row]) -> Iterator[tuple[int, int]]:
    """The first and last row of each."""
    texts, start = list(map(text_of, rows)), 1
    while start < len(rows):
        lead, count = texts[start - 1], 0
        if INTRODUCTION.search(lead[-10:]) and lead[-1] not in ",;" and not LIST_MARK.match(lead):
            count = _count_indented(rows, start)
        ends = [at for at in range(start, start + count) if _SENTENCE_END.search(texts[at][-10:])]
        if ends and _is_block(rows[start : ends[-1] + 1], texts[start : ends[-1] + 1]):
            yield start, ends[-1]
        start += max(count, 1)


def _count_indented(rows: list[Row], start: int) -> int:
    """Against the last few rows of the same column."""
    left, em = rows[start][0].left, rows[start][0].em
    before = (row[0].left for row in rows[max(start - 4, 0) : start])
    margin = min((one for one in before if left - one < _MOST_INDENT_EMS * em), default=left)
    indents = ((rows[at][0].left - margin) / em for at in range(start, len(rows)))
    return len(list(takewhile(lambda indent: _LEAST_INDENT_EMS < indent < _MOST_INDENT_EMS, indents)))


def _is_block(rows: list[Row], texts: list[str]) -> bool:
    """Its lines wrap to the indent, as those of a paragraph, a list's item or a centred title do not."""
    last = rows[-1][0]
    wraps = any(
        len(text) >= _SHORTEST_WRAPPED_LINE
        and not _SENTENCE_END.search(text[-10:])
        and abs(next_row[0].left - last.left) < 0.2 * last.em
        for text, next_row in zip(texts, rows[1:], strict=False)
    )
    is_hanging = LIST_MARK.match(texts[0]) or last.left - rows[0][0].left > 0.2 * last.em
    return wraps and not is_hanging and len(rows) <= _MOST_LINES
