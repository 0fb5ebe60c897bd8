"""Choosing the columns that hold the texts and the label."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from paraphrase.errors import about_file, file_error, warn
from paraphrase.io.tables.cells import cell_text, is_code
from paraphrase.io.tables.header import is_category, is_value
from paraphrase.io.tables.labels import is_label, label_key
from paraphrase.io.tables.names import (
    DETAIL_NAMES,
    LABEL_NAMES,
    NOT_LABEL_NAMES,
    NUMBERED_PAIRS,
    is_id_name,
    name_key,
    named_texts,
    usual_names,
)
from paraphrase.messages import Message

# Each column's cells in the first rows.
Sample = Sequence[Sequence[Any]]

_SAMPLE_CELLS = 100
_LOOSE_LABEL_NAMES = ["paraphrase", "парафраз", "duplicate", "дубликат", "target", "y"]


def given_column(wanted: str, header: list[str] | None, sample: Sample, name: str, setting: str) -> int:
    """The position of a column that the user named or numbered."""
    wanted = wanted.strip()
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(sample):
        return int(wanted) - 1
    for key in (str.strip, name_key):
        matches = [column for column, title in enumerate(header or ()) if key(title) == key(wanted) != ""]
        if matches:
            return _only(matches, wanted, sample, name, setting)
    cause = Message(
        "no column '{wanted}'; {columns}", setting, wanted=wanted, columns=_available(header, sample)
    )
    raise file_error(name, cause)


def text_setting(count: int) -> str:
    return "columns" if count == 2 else "column"


def text_columns(
    header: list[str] | None, sample: Sample, name: str, count: int, guesses: bool = False
) -> tuple[int, ...]:
    """The `count` columns of texts, by their names or else by what they hold."""
    setting = text_setting(count)
    if len(sample) == count:
        by_name = named_texts(header or (), usual_names(count))
        for title, cells in zip(header or (), sample, strict=False):
            if count == 2 and not by_name and is_id_name(title) and _mostly(_is_id, _first_texts(cells)):
                cause = Message(
                    "pairs need two columns of texts, and '{title}' holds ids", setting, title=title
                )
                raise file_error(name, cause)
        return by_name[0] if by_name else tuple(range(count))
    keys = [name_key(title) for title in header or [""] * len(sample)]
    texts = list(map(_first_texts, sample))
    if header and (named := _named_columns(header, texts, count)):
        if len(named) > 1:
            taken = ", ".join(header[at] for at in named[0])
            choice = Message("took the texts from {taken}; others may be chosen", setting, taken=taken)
            warn(about_file(name, choice))
        if guesses:
            return named[0]
        alike = [[other for other, key in enumerate(keys) if key == keys[at]] for at in named[0]]
        return tuple(_only(columns, header[columns[0]], sample, name, setting) for columns in alike)

    # Each sign of a column of texts narrows the choice, unless it would leave too few.
    signs: list[Callable[[int], bool]] = [
        lambda at: not all(map(is_value, texts[at])),
        lambda at: not _mostly(is_code, texts[at]),
        lambda at: not is_category(texts[at]),
        lambda at: _mostly(_is_phrase, texts[at]),
        lambda at: keys[at] not in DETAIL_NAMES,
        lambda at: not _mostly(_is_proper_name, texts[at]),
    ]
    columns = list(range(len(sample)))
    for sign in signs:
        if len(narrowed := list(filter(sign, columns))) >= count:
            columns = narrowed
    # What is left may be the best of several columns, and still plainly no column of texts.
    is_detail = any(is_category(texts[at]) or _mostly(_is_id, texts[at]) for at in columns) or any(
        keys[at] in DETAIL_NAMES and not (count == 1 and _are_distinct_phrases(texts[at])) for at in columns
    )
    is_unclear = len(columns) > count or (is_detail and sum(map(signs[0], range(len(sample)))) > count)
    if is_unclear and not guesses:
        found = _available(header, sample)
        cause = Message("cannot tell where the texts are, so choose; {columns}", setting, columns=found)
        raise file_error(name, cause)
    wordiest = sorted(columns, key=lambda at: -sum(len(text.split()) for text in texts[at]))
    return tuple(sorted(wordiest[:count]))


def _first_texts(cells: Sequence[Any]) -> list[str]:
    texts = (cell_text(cell).strip() for cell in cells if not isinstance(cell, list | dict))
    return list(islice(filter(None, texts), _SAMPLE_CELLS))


def _named_columns(header: list[str], texts: list[list[str]], count: int) -> list[tuple[int, ...]]:
    """A usual name may stand over something else: `target` over labels, `sent` over dates."""
    if count == 2 and (numbered := named_texts(header, NUMBERED_PAIRS)):
        return numbered
    has_phrases = any(_mostly(_is_phrase, cells) for cells in texts)

    def fits(at: int) -> bool:
        if not texts[at] or (count == 1 and name_key(header[at]) in ("text", "текст")):
            return True
        if count == 2:
            return not all(map(is_value, texts[at]))
        return not has_phrases or not all(is_value(text) or is_code(text) for text in texts[at])

    return [columns for columns in named_texts(header, usual_names(count)) if all(map(fits, columns))]


def _mostly(test: Callable[[str], bool], texts: list[str]) -> bool:
    return 0 < len(texts) <= 2 * sum(map(test, texts))


def _is_phrase(text: str) -> bool:
    return len(text.split()) > 1 and not is_code(text)


def _are_distinct_phrases(texts: list[str]) -> bool:
    return _mostly(_is_phrase, texts) and 2 * len(set(texts)) > len(texts)


def _is_id(text: str) -> bool:
    return " " not in text and is_code(text)


def _is_proper_name(text: str) -> bool:
    words = text.split()
    return len(words) <= 3 and not any(map(str.islower, words)) and not text.endswith(("?", "!"))


def id_column(header: list[str] | None, sample: Sample, texts: tuple[int, ...]) -> int | None:
    """The column by which the user knows a row."""
    if header:
        return next((at for at, title in enumerate(header) if at not in texts and is_id_name(title)), None)
    first = list(map(cell_text, sample[0]))
    return 0 if 0 not in texts and len(set(first)) == len(first) and all(map(is_code, first)) else None


def label_column(
    header: list[str] | None, sample: Sample, name: str, texts: tuple[int, ...], positive: str | None
) -> int:
    """The column of labels. `positive` chooses between, say, a column of scores and one of words."""
    keys = [name_key(title) for title in header or [""] * len(sample)]
    others = [at for at, key in enumerate(keys) if at not in texts and key not in NOT_LABEL_NAMES]
    named = [at for known in (*LABEL_NAMES, *_LOOSE_LABEL_NAMES) for at in others if keys[at] == known]
    fitting = [at for at in named or others if _fits(sample[at], positive)]
    if named:
        best = (fitting or named)[0]
        # A plain "label" with one bad cell must be reported, not passed over for a less usual name.
        if positive is None and any(map(is_label, sample[named[0]])) and named[0] not in fitting:
            best = named[0]
        return _only(
            [at for at in others if keys[at] == keys[best]], keys[best], sample, name, "label_column"
        )
    uncounted = [at for at in fitting or others if not _counts_up(sample[at])]
    for columns in (fitting, uncounted):
        if len(columns) == 1:
            return columns[0]
    available = _available(header, sample)
    raise file_error(
        name,
        Message("cannot tell where the labels are, so choose; {columns}", "label_column", columns=available),
    )


def _fits(cells: Sequence[Any], positive: str | None) -> bool:
    distinct = {cell_text(cell).strip() for cell in cells} - {"", "-"}
    if positive is None:
        return bool(distinct) and all(map(is_label, distinct))
    keys = set(map(label_key, distinct))
    if positive.lstrip().startswith(("<", ">")):
        return bool(keys) and not any(isinstance(key, str) for key in keys) and not _counts_up(cells)
    return not keys.isdisjoint(map(label_key, positive.split(",")))


def _counts_up(cells: Sequence[Any]) -> bool:
    """Whether the cells are row numbers."""
    texts = list(map(cell_text, cells))
    return len(texts) > 2 and any(texts == list(map(str, range(at, at + len(texts)))) for at in (0, 1))


def _only(columns: list[int], title: str, sample: Sample, name: str, setting: str) -> int:
    if any(sample[column] != sample[columns[0]] for column in columns):
        first, second = columns[0] + 1, columns[1] + 1
        cause = Message(
            "columns {first} and {second} are both named '{title}'; choose by number",
            setting,
            first=first,
            second=second,
            title=title,
        )
        raise file_error(name, cause)
    return columns[0]


def _available(header: list[str] | None, sample: Sample) -> str:
    if header is None:
        return Message("the file has no header, and its columns are numbered 1 to {last}", last=len(sample))
    return Message("the columns are {titles}", titles=", ".join(repr(title[:40]) for title in header[:20]))
