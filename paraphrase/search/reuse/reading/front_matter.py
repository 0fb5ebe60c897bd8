"""Title pages and tables of contents, which are alike in any two papers."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

import numpy as np

from paraphrase.io.documents.document import Document
from paraphrase.search.reuse.reading.sentences import Sentence
from paraphrase.text.sentences import Span

_FORM_WORD = re.compile(
    r"""(?ix)\b(?:министерств\w+|департамент|учреждени\w+|университет\w*|институт\w*|академи\w+|колледж
    |лицей|гимнази\w+|школа|факультет\w*|кафедр\w+|курсов\w+|дипломн\w+|выпускн\w+|контрольная|реферат|доклад
    |проект|дисциплин\w+|специальност\w+|направлени\w+|на\ тему|тема|выполнил\w*|подготовил\w*
    |проверил\w*|руководител\w+|преподавател\w+|учитель|студент\w*|учени[кц]\w*|обучающ\w+|групп[аы]|класса
    |university|college|school|academy|institute|department|faculty|course(?:work)?|module|thesis|dissertation
    |(?:submitted|prepared|presented)\ (?:by|to|in|for)|supervisor|advis[eo]r|instructor|professor|teacher
    |tutor|student|candidate|degree|word\ count|mrs?|ms|dr|period(?=\ \d)
    |(?:name|date|class|title|topic|subject|signed|signature|класс|участник|автор|предмет|жанр\ ?\w*)(?=:))\b
    |\b(?:19|20)\d\d\W*(?:г\w*\W*)?$"""
)
# A title page's few whole sentences.
_FORMULA = re.compile(
    r"(?i)partial fulfil|for the degree of|(?:is|was) (?:entirely |all )?my own (?:original )?work"
    r"|\bI (?:hereby )?(?:declare|confirm|certify) that|I have read and underst|not (?:\w+ )?been submitted"
    r"|___|\bя подтверждаю|выполнен\w* мно[йю] самостоятельно|неправомерных заимствований"
    r"|допу[сщ]\w+ к защите|на соискание|образовательное учреждение"
)
_LABEL = re.compile(r"(?:[^\s:]++ ){0,3}[^\s:]++:")
_FEWEST_FORM_WORDS, _LONGEST_TITLE_PAGE = 3, 2_000
_WORDS_OF_PROSE, _LONGEST_LINE = 4, 220
# A part of a long sentence has no full stop of its own.
_WORDS_OF_A_CLAUSE = 18
_SENTENCE_END = re.compile(r"(?:[^\W\d_]{2}|[)»”\"\d])[.!?…]+[)»”\"]?\Z")

_LINE = re.compile(r"\S[^\r\n\f]*")
_HEADING = re.compile(r"(?i)\W*(?:содержание|оглавление|план(?: работы)?|(?:table of )?contents)\W*")
_PAGE_NUMBER = re.compile(
    r"(?:(?P<leader>[.…_·]{2}|\. \.|…|\t)|\s)\s*+(?:(?:с|стр|p)\. ?)?\d{1,3}(?:[–-]\d{1,3})?\s*\Z"
)
_FEWEST_ENTRIES, _MOST_LINES_OF_AN_ENTRY, _MOST_ENTRIES = 3, 3, 300


def front_matter(document: Document, sentences: Sequence[Sentence]) -> frozenset[int]:
    """The places of its sentences. Of prose it has at most a title, so that no essay can hide there."""
    is_listed = np.zeros(len(document.text), bool)
    for start, end in [*document.contents, *_typed_contents(document.text)]:
        is_listed[start:end] = True
    contents = (place for place, one in enumerate(sentences) if is_listed[one.start] and not _is_prose(one))
    return frozenset([*range(_title_page_length(document, sentences)), *contents])


def _is_prose(sentence: Sentence) -> bool:
    text = sentence.text
    words = [word for word in text.split() if any(map(str.isalpha, word))]
    is_long = len(text) > _LONGEST_LINE or sum(word.islower() for word in words) >= _WORDS_OF_A_CLAUSE
    if len(words) < _WORDS_OF_PROSE or not (is_long or _SENTENCE_END.search(text)):
        return False
    # A form's lines may end with a full stop, or run together.
    form_words, names = len(_FORM_WORD.findall(text)), sum(word.istitle() for word in words)
    is_field = (label := _LABEL.match(text)) and _FORM_WORD.search(label[0])
    return not (
        is_field or _FORMULA.search(text) or (form_words > 1 and 2 * (form_words + names) > len(words) + 1)
    )


def _title_page_length(document: Document, sentences: Sequence[Sentence]) -> int:
    """In sentences: up to the last line of the form, or to the page's end if that is known."""
    lines = list(takewhile(lambda one: one.end < _LONGEST_TITLE_PAGE, sentences))
    prose = [*(place for place, line in enumerate(lines) if _is_prose(line)), len(lines), len(lines)]
    # The work's title may be a whole sentence, with more of the form below it.
    form = (place for place in range(prose[1]) if place != prose[0])
    marked = [place for place in form for _ in _FORM_WORD.finditer(lines[place].text)]
    if len(marked) < _FEWEST_FORM_WORDS:
        return 0
    on_the_page = sum(line.end <= (document.first_page_end or 0) for line in lines)
    return max(marked[-1] + 1, min(on_the_page, next(place for place in prose if place > marked[-1])))


def _typed_contents(text: str) -> Iterator[Span]:
    """Lines with dots and a page number; or, under their heading, with a number or repeated as headings."""
    lines = list(_LINE.finditer(text))
    numbers = [_PAGE_NUMBER.search(line[0][-40:]) for line in lines]
    for has_leader, run in groupby(
        zip(lines, numbers, strict=True), lambda one: bool(one[1] and one[1]["leader"])
    ):
        if has_leader and len(entries := [line for line, _ in run]) >= _FEWEST_ENTRIES:
            yield entries[0].start(), entries[-1].end()
    heading = next((place for place, line in enumerate(lines) if _HEADING.fullmatch(line[0])), None)
    if heading is None:
        return
    titles = [" ".join(re.findall(r"[^\W\d_]+", line[0].lower())) for line in lines]
    last_place = {title: place for place, title in enumerate(titles)}
    last = heading
    for place in range(heading + 1, min(len(lines), heading + _MOST_ENTRIES)):
        if place - last > _MOST_LINES_OF_AN_ENTRY or len(lines[place][0]) > _LONGEST_LINE:
            break
        if numbers[place] or last_place[titles[place]] > place:
            last = place
    yield lines[heading].start(), lines[last].end()
