"""Which lines of a PDF page are indented as a block."""

import re
from collections.abc import Iterator

from paraphrase.io.documents.pdf.layout import LIST_MARK, Row, text_of
from paraphrase.io.documents.seen_text import INTRODUCTION

_LEAST_INDENT_EMS, _MOST_INDENT_EMS = 1.2, 10
_MOST_LINES = 25
_SENTENCE_END = re.compile(r"[.!?…\])»”\"¹²³⁰⁴-⁹]\W*$")


def block_quotes(rows: list[Row]) -> Iterator[tuple[int, int]]:
    """The first and last row of each. Its lines wrap to the indent, as a paragraph's do not."""
    texts, start = list(map(text_of, rows)), 1
    while start < len(rows):
        stop, em = start, rows[start][0].em
        near = [row[0].left for row in rows[max(start - 4, 0) : start]]
        margin = min(
            (left for left in near if rows[start][0].left - left < _MOST_INDENT_EMS * em), default=None
        )
        is_introduced = INTRODUCTION.search(texts[start - 1][-10:]) and texts[start - 1][-1] not in ",;"
        if margin is not None and is_introduced and not LIST_MARK.match(texts[start - 1]):
            while (
                stop < len(rows) and _LEAST_INDENT_EMS < (rows[stop][0].left - margin) / em < _MOST_INDENT_EMS
            ):
                stop += 1
        end = next(
            (at for at in reversed(range(start, stop)) if _SENTENCE_END.search(texts[at][-10:])), start
        )
        wraps = [at for at in range(start, end) if not _SENTENCE_END.search(texts[at][-10:])]
        is_flush = end > start and any(
            abs(rows[at + 1][0].left - rows[end][0].left) < 0.2 * em for at in wraps
        )
        is_list = any(LIST_MARK.match(text) for text in texts[start : start + 1])
        if (
            is_flush
            and not is_list
            and rows[start][0].left - rows[end][0].left > -0.2 * em
            and end - start < _MOST_LINES
        ):
            yield start, end
        start = max(stop, start + 1)
