"""The words that make a changed passage differ, and their kind."""

from difflib import SequenceMatcher

from paraphrase.models.scoring.differences import differences
from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.long_text.terms import Kind, Term, terms_of
from paraphrase.models.scoring.long_text.verdicts import Verdict
from paraphrase.models.scoring.long_text.word_evidence import Doubt
from paraphrase.models.scoring.long_text.word_facts import are_opposed
from paraphrase.pairs import Pair, Span
from paraphrase.search.changes.result import Difference
from paraphrase.text.facts.conflicts import NOWHERE, Conflict
from paraphrase.text.language import is_russian
from paraphrase.text.tokens import WORD

# The log-odds from which a word is named beside others, and from which it is named for want of any.
_LIKELY, _POSSIBLE = 0.0, -1.5
_MOST_NAMED = 4
_LOOSE, _TAKEN = 0.5, 0.9
_MOST_WORDS_OF_AN_EDIT = 4


def named_differences(judge: Judge, verdict: Verdict) -> tuple[Difference, ...]:
    """The surest source comes first: a conflict of values, the only edit, a doubted word, the model."""
    pair, doubts = verdict.passage.texts, [doubt for _, doubt in verdict.doubts]
    edits = word_edits(pair)
    found = differences(judge, pair, is_rejected=False) or (edits if len(edits) == 1 else [])
    likely = [doubt for odds, doubt in verdict.doubts if odds > _LIKELY]
    possible = [doubt for odds, doubt in verdict.doubts[:1] if odds > _POSSIBLE]
    found += (_of_doubt(pair, doubt, doubts) for doubt in likely or ([] if found else possible))
    if not found:
        found = differences(judge, pair, is_rejected=True) or (edits if len(edits) <= _MOST_NAMED else [])
        found = found or [_of_doubt(pair, doubt, doubts) for doubt in doubts[:1]]
    return tuple(
        Difference(kind, pair[0][slice(*first)], pair[1][slice(*second)], first, second)
        for kind, first, second in sorted(_apart(found), key=lambda each: max(each[1:]))
    )


def _apart(conflicts: list[Conflict]) -> list[Conflict]:
    """Of two that share a word, the earlier."""
    kept: list[Conflict] = []
    for one in conflicts:
        spans = (both for other in kept for both in zip(one[1:], other[1:], strict=True))
        if not any(ours[0] < theirs[1] and theirs[0] < ours[1] for ours, theirs in spans):
            kept.append(one)
    return kept


def word_edits(pair: Pair) -> list[Conflict]:
    """A word diff. It is empty for a translation, and where a long stretch was rewritten on both sides."""
    if is_russian(pair[0]) != is_russian(pair[1]):
        return []
    found = [list(WORD.finditer(text)) for text in pair]
    ours, theirs = ([word[0].lower() for word in side] for side in found)
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    edits = []
    for kind, *ends in matcher.get_opcodes():
        runs = found[0][ends[0] : ends[1]], found[1][ends[2] : ends[3]]
        if kind != "equal":
            if min(map(len, runs)) > _MOST_WORDS_OF_AN_EDIT:
                return []
            first, second = ((run[0].start(), run[-1].end()) if run else NOWHERE for run in runs)
            edits.append(_conflict(pair, first, second))
    return edits


def _of_doubt(pair: Pair, doubt: Doubt, doubts: list[Doubt]) -> Conflict:
    term, rival = doubt.term, doubt.rival
    if rival and rival.kind != term.kind and {term.kind, rival.kind} != {Kind.PLAIN, Kind.NAME}:
        rival = None
    if doubt.held < _LOOSE and any(each.term is rival and each.held > _TAKEN for each in doubts):
        rival = None
    span = term.span if rival or term.kind > Kind.NUMBER else _run(pair[doubt.side], doubt, doubts)
    spans = span, rival.span if rival else NOWHERE
    return _conflict(pair, *(spans[::-1] if doubt.side else spans))


def _run(text: str, doubt: Doubt, doubts: list[Doubt]) -> Span:
    """The word with its neighbours that have no partner either."""
    loose = {
        each.term for each in doubts if each.side == doubt.side and each.held < _LOOSE and not each.rival
    }
    terms = terms_of(text).terms
    start = end = terms.index(doubt.term)
    while start > 0 and terms[start - 1] in loose:
        start -= 1
    while end + 1 < len(terms) and terms[end + 1] in loose:
        end += 1
    return terms[start].span[0], terms[end].span[1]


def _conflict(pair: Pair, first: Span, second: Span) -> Conflict:
    ours, theirs = _terms_in(pair[0], first), _terms_in(pair[1], second)
    kinds = [{term.kind for term in side} for side in (ours, theirs)]
    is_one_sided, is_brief = NOWHERE in (first, second), max(len(ours), len(theirs)) <= 2
    named = kinds[0] | kinds[1] if is_one_sided or not (ours and theirs) else kinds[0] & kinds[1]
    if is_one_sided and max(first, second)[0] == 0:  # The first word has a capital anyway.
        named -= {Kind.NAME}
    if Kind.NEGATION in kinds[0] ^ kinds[1] and is_brief:
        kind = "negation"
    elif named - {Kind.PLAIN} and is_brief:
        kind = max(named).name.lower()
    elif is_one_sided:
        kind = "detail"
    else:
        kind = "opposites" if any(are_opposed(one, other) for one in ours for other in theirs) else "wording"
    return Conflict(kind, first, second)


def _terms_in(text: str, span: Span) -> list[Term]:
    """One for each written word: an acronym has several."""
    inside = (term for term in terms_of(text).terms if term.span[0] < span[1] and span[0] < term.span[1])
    return list({term.span: term for term in inside}.values())
