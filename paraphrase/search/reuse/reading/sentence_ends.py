"""Sentence ends that the general splitter misses. Stored pair models rely on that one as it is."""

import re
from collections.abc import Iterator

from paraphrase.text.knowledge.stopwords import NEGATIONS, STOP_WORDS
from paraphrase.text.language import has_cyrillic
from paraphrase.text.morphology import analyser
from paraphrase.text.released.sentences import Span, sentence_spans

_AFTER_A_LETTER = re.compile(r"\b[A-ZА-ЯЁ]\.(?=\s+([A-ZА-ЯЁ][a-zа-яё]*+)(?!\.))")
_NO_SPACE = re.compile(r"(?<=[a-zа-яё]{3})[.!?](?=[A-ZА-ЯЁ][a-zа-яё]*\s)")
# Things that are named by a letter, which is then no initial.
_LABEL = re.compile(
    r"\b(?:point|line|vertex|angle|vitamins?|hepatitis|plan|appendix|figure|table|type|group|class|grade"
    r"|option|letter|section|part|war|(?:точк|вершин|букв|групп|витамин|гепатит|приложени|пункт|вариант"
    r"|класс|тип|угл|прям|рисунк|таблиц)[а-я]{0,3}|угол)\s+\Z",
    re.IGNORECASE,
)
_CONNECTIVES = {"however", "after", "although", "many", "most", "later"}
_OPENERS = (STOP_WORDS | NEGATIONS | _CONNECTIVES) - {"may", "will", "ли"}  # Those three are surnames too.
_NAME_TAGS = {"Name", "Surn", "Patr"}
_CONTEXT = 20


def document_sentence_spans(text: str) -> Iterator[Span]:
    """Also cuts after a letter that is no initial, and at a full stop with no space after it.

    >>> text = "J. K. Rowling takes vitamin C. Doctors approve.They do."
    >>> [text[start:end] for start, end in document_sentence_spans(text)]
    ['J. K. Rowling takes vitamin C.', 'Doctors approve.', 'They do.']
    """
    for start, end in sentence_spans(text):
        cuts = [(found.end(), found.end()) for found in _NO_SPACE.finditer(text, start, end)]
        cuts += [
            (found.end(), found.start(1))
            for found in _AFTER_A_LETTER.finditer(text, start, end)
            if found.start() > start
            and _ends_sentence(text[max(found.start() - _CONTEXT, start) : found.start()], found[1])
        ]
        for stop, restart in sorted(cuts):
            yield start, stop
            start = restart
        yield start, end


def _ends_sentence(before: str, next_word: str) -> bool:
    """Whether a capital letter with a full stop ends its sentence, by the text on either side."""
    if _LABEL.search(before) or next_word.lower() in _OPENERS:
        return True
    if not has_cyrillic(next_word):
        return False
    parses = analyser().parse(next_word)
    if any(not parse.is_known or _NAME_TAGS & parse.tag.grammemes for parse in parses):
        return False
    # Many surnames are ordinary nouns and adjectives, such as Блок and Белый, but not plurals or pronouns.
    likeliest = parses[0].tag
    return bool(likeliest.POS not in ("NOUN", "ADJF") or {"plur", "Apro"} & likeliest.grammemes)
