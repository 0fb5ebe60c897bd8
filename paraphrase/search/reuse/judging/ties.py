"""Which pairs of files stand out, and the sentence that says why."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from paraphrase.messages import Message, Plural, joined
from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.cast import Cast
from paraphrase.search.reuse.judging.findings import PairScore, Tie
from paraphrase.search.reuse.judging.judges import Judges
from paraphrase.search.reuse.judging.passages import Passage
from paraphrase.search.reuse.judging.rings import SURELY_COPIED
from paraphrase.search.reuse.judging.survey import Background, PairEvidence
from paraphrase.search.reuse.matching.sentence_table import Links, codes, highest_within, parted, ranks_within

LOG_ODDS_OF_A_COPY = 7.0
_WORTH_A_LOOK, _BEYOND_DOUBT, _CLOSER_LOOKS = -6.0, 4.0, 4
_SHARE_OF_A_COPY, _SHARE_WORTH_TELLING = 0.5, 0.2
_PHRASES_OF_A_COPY = 0.7
_FEWEST_WORTH_TELLING = 3


def deserves_a_closer_look(evidence: PairEvidence, screened: Floats) -> NDArray[np.bool_]:
    """Each file's likeliest few pairs that the first look, which gave these log-odds, left in doubt."""
    is_in_doubt, (ours, _) = (screened >= _WORTH_A_LOOK) & (screened < _BEYOND_DOUBT), parted(evidence.pairs)
    return np.asarray(
        is_in_doubt & (ranks_within(ours, np.where(is_in_doubt, screened, -np.inf)) < _CLOSER_LOOKS)
    )


def tie_log_odds(background: Background, evidence: PairEvidence, judges: Judges) -> Floats:
    log_odds = judges.screen.log_odds(evidence.columns)
    is_close = deserves_a_closer_look(evidence, log_odds)
    log_odds[is_close] = judges.tie.log_odds(background.with_word_order(evidence.where(is_close)).columns)
    return log_odds


def tie_scores(evidence: PairEvidence, log_odds: Floats) -> Links:
    """Pairs of files with their log-odds, which are the higher of the two ways round.

    Much text that is word for word the same, and that hardly anyone else has, needs no judge.
    """
    columns, (ours, theirs) = evidence.columns, parted(evidence.pairs)
    is_copy = (columns["copied_run"] >= SURELY_COPIED) | (columns["copied"] >= _SHARE_OF_A_COPY)
    # Joining or splitting the sentences does not hide a copy.
    is_copy |= np.minimum(columns["phrases"], columns["rare_phrases"]) >= _PHRASES_OF_A_COPY
    log_odds = np.where(is_copy, log_odds.clip(min=LOG_ODDS_OF_A_COPY), log_odds)
    either_way = codes(np.minimum(ours, theirs), np.maximum(ours, theirs))
    return Links(ours, theirs, highest_within(either_way, log_odds))


def pair_scores(cast: Cast, scores: Links) -> list[PairScore]:
    """Each pair of pupils once, by its closest two files."""
    scores = scores.where(cast.role[scores.theirs] != "outside")
    ours, theirs = cast.writer[scores.ours], cast.writer[scores.theirs]
    best = scores.best(codes(np.minimum(ours, theirs), np.maximum(ours, theirs)))
    rows = zip(best.ours.tolist(), best.theirs.tolist(), best.score.tolist(), strict=True)
    return [PairScore(*_writers(cast, one, other), float(expit(odds)), odds) for one, other, odds in rows]


def ties_of(cast: Cast, evidence: PairEvidence, scores: Links, passages: list[Passage]) -> list[Tie]:
    """A tie for each pair of writers with a reused passage, the most probable first."""
    numbers = {one.file.document.name: number for number, one in enumerate(cast.files)}
    by_files: dict[tuple[int, int], list[Passage]] = {}
    for passage in passages:
        if passage.kind == "reuse":
            by_files.setdefault((numbers[passage.document], numbers[passage.source]), []).append(passage)
    rows = scores.find(*np.array(list(by_files), np.int64).reshape(-1, 2).T).tolist()
    ranked = []
    for ((ours, theirs), found), row in zip(by_files.items(), rows, strict=True):
        role, count = cast.files[theirs].role, sum(len(passage.sentences) for passage in found)
        probability = float(expit(scores.score[row])) if row >= 0 else 0.0
        if cast.role[theirs] == "outside":
            probability = max(probability, *(passage.probability for passage in found))
            reason: Message = Plural(
                "{count} sentence repeats, rewords or translates this source.",
                "{count} sentences repeat, reword or translate this source.",
                count=count,
            )
        else:
            reason = _reason({name: values[row] for name, values in evidence.columns.items()}, count)
        ranked.append((probability, count, Tie(*_writers(cast, ours, theirs), role, probability, reason)))
    ties: dict[tuple[str, str], Tie] = {}
    for *_, tie in sorted(ranked, key=lambda item: (-item[0], -item[1])):
        ties.setdefault((tie.writer, tie.other), tie)
    return list(ties.values())


def _writers(cast: Cast, ours: int, theirs: int) -> tuple[str, str]:
    writer, other = cast.files[ours].writer, cast.files[theirs].writer
    return (other, writer) if cast.role[theirs] == "checked" and other < writer else (writer, other)


def _reason(pair: dict[str, float], matched: int) -> Message:
    parts: list[str] = [Plural("{count} sentence matches", "{count} sentences match", count=matched)]
    if (in_order := min(round(pair["sentences_in_order"]), matched)) >= _FEWEST_WORTH_TELLING:
        parts.append(Message("{count} of them in the same order", count=in_order))
    if pair["copied"] >= _SHARE_WORTH_TELLING:
        parts.append(Message("{share:.0%} of one text is nearly word for word", share=pair["copied"]))
    # With few others to compare them with, any word would be theirs alone.
    has_class = pair["voices"] > np.log(_FEWEST_WORTH_TELLING + 1.5)
    if has_class and (words := round(pair["sole_lemmas_count"])) >= _FEWEST_WORTH_TELLING:
        parts.append(
            Plural(
                "the two use {count} word that the others do not",
                "the two use {count} words that the others do not",
                count=words,
            )
        )
    if misspellings := round(pair["sole_misspellings_count"]):
        parts.append(
            Plural(
                "both have the same {count} misspelt or unusual word",
                "both have the same {count} misspelt or unusual words",
                count=misspellings,
            )
        )
    return Message("This pair stands out: {facts}.", facts=joined(parts, ", "))
