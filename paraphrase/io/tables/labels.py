"""Labels as people write them, turned into grades."""

import math
import operator
import re
from collections.abc import Iterable, Mapping, Sequence

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.pairs import Grade

_SPELLINGS = {
    Grade.NON_PARAPHRASE: "false f no n нет ложь negative not-paraphrase nonparaphrase non "
    "not-duplicate non-duplicate not-equivalent не-парафраз непарафраз",
    Grade.NEAR_PARAPHRASE: "near",
    Grade.PRECISE_PARAPHRASE: "precise",
    Grade.PARAPHRASE: "true t yes y да истина positive duplicate equivalent парафраз",
}
_WORDS = {word: grade for grade, words in _SPELLINGS.items() for word in (grade.label, *words.split())}
_BOUND = re.compile(r"(>=|<=|>|<)(.*)")
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_SHOWN = 6


class LabelError(ParaphraseError):
    """One label has no clear meaning. A reader that knows where it stands can add the line."""

    def __init__(self, message: str, label: object = None) -> None:
        super().__init__(message)
        self.label = label


def label_key(label: object) -> float | str:
    """One form for all spellings of a label.

    >>> [label_key(label) for label in (" 1,0", "−1", True, "Near Paraphrase")]
    [1.0, -1.0, 'true', 'near-paraphrase']
    """
    text = re.sub("[−–—]", "-", str(label)).strip().casefold()
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return re.sub(r"[\s_]+", "-", text)
    return number if math.isfinite(number) else text


def is_label(cell: object) -> bool:
    """Whether the cell would be understood as a label with no help from `positive`."""
    key = label_key(cell)
    return key in _WORDS or key in (-1, 0, 1)


def grade_labels(labels: Sequence[object], positive: str | None = None) -> dict[object, Grade]:
    """The grade of each distinct label. 0 is a near paraphrase only where -1 occurs.

    >>> describe_mapping(grade_labels(["да", "нет"]))
    'нет = non-paraphrase; да = paraphrase'
    >>> describe_mapping(grade_labels([4.5, 1, 4], positive=">=4"))
    '1 = non-paraphrase; 4, 4.5 = paraphrase'
    """
    keys = {label: label_key(label) for label in dict.fromkeys(labels)}
    for label, key in keys.items():
        if key in ("", "nan", "<na>") or label is None:
            raise LabelError(
                Message("expected a label, found {found}; fill it in, or delete the row", found=repr(label)),
                label,
            )
    if positive is not None:
        chosen = _positive_labels(keys, positive.strip())
        return {label: Grade.PARAPHRASE if label in chosen else Grade.NON_PARAPHRASE for label in keys}

    meanings: dict[float | str, Grade] = {-1: Grade.NON_PARAPHRASE}
    if {-1, 0} <= set(keys.values()):
        meanings |= {0: Grade.NEAR_PARAPHRASE, 1: Grade.PRECISE_PARAPHRASE}
    else:
        meanings |= {0: Grade.NON_PARAPHRASE, 1: Grade.PARAPHRASE}
    meanings.update(_WORDS.items())
    for label, key in keys.items():
        if key not in meanings:
            raise LabelError(
                Message(
                    "expected labels such as 1/0, yes/no, -1/0/1 or the class names, found {found}; "
                    "say which labels are paraphrases, such as entailment or '>=4'",
                    "positive",
                    found=repr(str(label)[:40]),
                ),
                label,
            )
    return {label: meanings[key] for label, key in keys.items()}


def _positive_labels(keys: Mapping[object, float | str], positive: str) -> set[object]:
    if bound := _BOUND.fullmatch(positive):
        limit = label_key(bound[2])
        if isinstance(limit, str):
            raise ParaphraseError(
                Message(
                    "expected a number in a bound, such as '>=4', found {found}",
                    "positive",
                    found=repr(positive),
                )
            )
        for label, key in keys.items():
            if isinstance(key, str):
                raise LabelError(
                    Message(
                        "the bound {bound} needs numbers, found {found}",
                        "positive",
                        bound=positive,
                        found=repr(str(label)[:40]),
                    ),
                    label,
                )
        return {label for label, key in keys.items() if _COMPARISONS[bound[1]](key, limit)}

    wanted = {label_key(value): value for value in positive.split(",")}
    for key, value in wanted.items():
        if key not in keys.values():
            raise ParaphraseError(
                Message(
                    "no label is {wanted}; the labels are {labels}",
                    "positive",
                    wanted=repr(value),
                    labels=_listed(keys),
                )
            )
    return {label for label, key in keys.items() if key in wanted}


def _listed(labels: Iterable[object]) -> str:
    ordered = sorted(labels, key=lambda label: (isinstance(key := label_key(label), str), key))
    names = [" ".join(str(label).split())[:40] for label in ordered]
    return ", ".join(names if len(names) <= _SHOWN else [*names[:2], "...", names[-1]])


def describe_mapping(mapping: Mapping[object, Grade]) -> str:
    """One line that shows how the labels were understood."""
    return "; ".join(
        f"{_listed(label for label in mapping if mapping[label] == grade)} = {grade.label}"
        for grade in sorted(set(mapping.values()))
    )
