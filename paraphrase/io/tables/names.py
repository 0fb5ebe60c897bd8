"""The names that people give to columns, in English and Russian, each as `name_key` spells it."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product

from paraphrase.io.limits import MAX_COLUMNS
from paraphrase.io.tables.cells import cell_text, is_code

_TEXTS = """text текст sentence предложение question вопрос string строка phrase фраза headline заголовок
    title sent query запрос утверждение document документ doc message сообщение paraphrase парафраз"""
_COLLECTIONS = "texts тексты sentences предложения questions вопросы headlines заголовки content"
_NUMBERINGS = """{}1/{}2 1{}/2{} {}a/{}b {}а/{}б {}one/{}two {}left/{}right first{}/second{}
    первый{}/второй{} первое{}/второе{} первая{}/вторая{} source{}/target{} original{}/paraphrased{}"""
# Any name on the left with any on the right.
_OPPOSITES = {
    "premise посылка": "hypothesis гипотеза",
    "first": "second",
    "left": "right",
    "anchor": "positive",
    "reference": "candidate hypothesis",
    "original source src text sentence": "paraphrase target tgt rewrite translation suspicious",
    "оригинал исходник исходныйтекст источник текст": "парафраз парафраза перефраз пересказ перевод",
}
_LABELS = """label метка goldlabel class класс quality isparaphrase isduplicate labels gold разметка
    entailmentjudgment entailmentlabel score relatednessscore similarity similarityscore оценка"""
_NOT_LABELS = "id idx index pairid row n no номер ид prediction probability"
# What forms and help desks export beside their texts, and what they call the texts.
_DETAILS = """id timestamp date time created createdat updated startdate enddate email emailaddress phone
    status priority category type customer client company author user requester assignee agent team department
    city отметкавремени дата время датасоздания создано почта телефон статус приоритет категория тип клиент
    компания автор пользователь заявитель исполнитель оператор отдел город фио номер"""
_WRITINGS = """name subject summary description body comment comments feedback review answer response request
    имя название тема описание комментарий отзыв ответ обращение заявка содержание"""
_ID = re.compile(r"(?:^|[\W_])(?i:id|key|ид)$|[a-z]I[Dd]$|^[№#]|^(?i:no\.?$|number$|номер(?! тел))")

NUMBERED_PAIRS = [
    *(tuple(form.format(stem, stem).split("/")) for stem in _TEXTS.split() for form in _NUMBERINGS.split()),
    *((f"{letter}1", f"{letter}2") for letter in "sqt"),
]
LABEL_NAMES = _LABELS.split()
# Columns that may hold 0 and 1, but are never the label.
NOT_LABEL_NAMES = _NOT_LABELS.split()
DETAIL_NAMES = frozenset(_DETAILS.split())
_FIELD_NAMES = DETAIL_NAMES | set(_WRITINGS.split())
# The column that holds each text's class, in a table of single texts.
CLASS_NAMES = ("label", "метка", "intent", "интент", "class", "класс", "category", "категория")


def name_key(cell: object) -> str:
    """A name without its case, spaces and punctuation.

    >>> name_key("#1 String"), name_key("Текст № 1")
    ('1string', 'текст1')
    """
    return re.sub(r"[\W_]+", "", cell_text(cell)[:200].casefold())


@cache
def usual_names(count: int) -> list[tuple[str, ...]]:
    """The names of the text columns in a table of pairs (2) or of single texts (1), the most usual first."""
    if count == 1:
        return [(name,) for name in f"{_TEXTS} {_COLLECTIONS}".split()]
    words = (product(ones.split(), others.split()) for ones, others in _OPPOSITES.items())
    return [*NUMBERED_PAIRS, *(pair for pairs in words for pair in pairs)]


def named_texts(cells: Sequence[object], groups: Sequence[tuple[str, ...]]) -> list[tuple[int, ...]]:
    """The positions of each group of names that is among the cells."""
    keys = [name_key(cell) for cell in cells[:MAX_COLUMNS]]
    present = set(keys)
    return [tuple(map(keys.index, names)) for names in groups if present.issuperset(names)]


def has_usual_names(cells: Sequence[object], count: int) -> bool:
    return bool(named_texts(cells, usual_names(count)) or named_texts(cells, NUMBERED_PAIRS))


def is_id_name(cell: object) -> bool:
    """
    >>> [is_id_name(name) for name in ("ID", "ticket_id", "ResponseId", "№ п/п", "paid")]
    [True, True, True, True, False]
    """
    title = cell_text(cell).strip()
    return len(title.split()) <= 3 and bool(_ID.search(title))


def is_field_name(cell: object) -> bool:
    """Whether exports often have a column of this name. Such a word may also be a category in the data."""
    return name_key(cell) in _FIELD_NAMES or (is_id_name(cell) and not is_code(cell))


def opens_an_export(cells: Sequence[object]) -> bool:
    return is_field_name(cells[0]) or sum(map(is_field_name, cells)) > 1


def is_plainly_a_header(cells: Sequence[str]) -> bool:
    """Whether the parts of a line are column names, though its commas could be punctuation."""
    if len(cells) < 2 or any(
        len(cell.split()) > 3 or cell.rstrip().endswith((".", "?", "!")) for cell in cells
    ):
        return False
    known = sum(is_field_name(cell) or has_usual_names([cell], 1) for cell in cells)
    return known > 1 or bool(named_texts(cells, NUMBERED_PAIRS))
