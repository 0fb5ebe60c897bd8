"""Sentence boundaries in Russian and English."""

import re

_ENGLISH_ABBREVIATION = re.compile(
    r"\b(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Col|Lt|Sgt|Capt|Rev|St|Mt|Jr|Sr|No|Fig|vs|e\.g|i\.e|[A-Z])\.$"
)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence, in characters.

    >>> sentence_spans("Dr. Li left. Он вернётся.")
    [(0, 12), (13, 25)]
    """
    from razdel import sentenize

    spans: list[tuple[int, int]] = []
    for sentence in sentenize(text):
        if spans and _ENGLISH_ABBREVIATION.search(text, max(0, spans[-1][1] - 6), spans[-1][1]):
            spans[-1] = (spans[-1][0], sentence.stop)
        elif sentence.text:
            spans.append((sentence.start, sentence.stop))
    return spans
