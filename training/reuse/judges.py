"""Fits the judges of `scan` in turn, each on the evidence that those before it give in a real scan."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from paraphrase.encoders.cache import on_disk
from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.cast import REUSE
from paraphrase.search.reuse.judging.evidence import MatchEvidence, gather_evidence
from paraphrase.search.reuse.judging.judges import Judges, judges_file
from paraphrase.search.reuse.judging.marking import links_to_judge
from paraphrase.search.reuse.judging.runs import Runs
from paraphrase.search.reuse.judging.sentence_pairs import SentencePairs, SentenceScorer
from paraphrase.search.reuse.judging.survey import Background, PairEvidence, Survey
from paraphrase.search.reuse.judging.ties import LOG_ODDS_OF_A_COPY, tie_scores
from paraphrase.search.reuse.judging.verdicts import link_kinds
from paraphrase.search.reuse.matching.pair_model import THRESHOLD, PairModel
from paraphrase.search.reuse.matching.sentence_table import Links
from paraphrase.search.reuse.matching.shared_words import Wording, mean_word_vectors
from training.data.corpora import is_sample
from training.places import WORK, place
from training.reuse.classes import class_examples
from training.reuse.labels import Truth
from training.reuse.outside_sources import outside_examples
from training.reuse.planting import FOLDS, STOCK
from training.reuse.rows import Fitted, Rows, fit

# Of the honest pupils whom a judge never saw, the share that may be tied to a classmate: in a class, and in
# a scan of two. Words alone are weaker evidence, so they must accuse fewer.
_TIED_BY_MISTAKE = {"default": (0.01, 0.007), "fast": (0.006, 0.004)}
# The beta of the F-score that sets the odds of a run. Once two pupils are tied, more should be marked.
_BETA_IN_A_TIE, _BETA_OUTSIDE = 2.0, 1.0
_WEIGHT_OF_SMALL_CLASSES = 8
_PUPILS = ("ege", "gera", "persuade")
# Pairs that are nearly tied are marked too, or the later judges would see almost no honest ones.
_NEARLY_TIED = 0.5
_SENTENCES_AGAINST_STOCK = 8_000


def fold_folder(out: Path, fold: int) -> Path:
    """The judges that never saw that fold, for the figures on its classes."""
    return out / WORK / "scan" / f"without fold {fold}"


def build(out: Path) -> None:
    truths = [Truth(one) for one in (*class_examples(), *([] if is_sample() else outside_examples()))]
    stock = stock_weights(truths)
    wordings = [Wording(one.cast.table, stock) for one in truths]
    with on_disk(out / WORK / "encodings"):
        for name in "fast", "default":
            fitted = fit_judges(truths, surveys_of(truths, wordings, name), name)
            file = judges_file(has_encoder=name != "fast")
            Judges(*(one.whole for one in fitted), stock).save(place(out, file))
            for fold in range(FOLDS):
                fold_folder(out, fold).mkdir(parents=True, exist_ok=True)
                Judges(*(one.without[fold] for one in fitted), stock).save(fold_folder(out, fold) / file.name)


def stock_weights(truths: Sequence[Truth]) -> Floats:
    others = sorted({text for one in truths for text in one.cast.table.texts} - set(STOCK))
    others = others[:: len(others) // _SENTENCES_AGAINST_STOCK + 1]
    is_stock = np.arange(len(STOCK) + len(others)) < len(STOCK)
    weights = np.where(is_stock, len(others) / len(STOCK) / 10, 1)
    regression = LogisticRegression(C=3, max_iter=1000).fit(
        mean_word_vectors(STOCK + others), is_stock, weights
    )
    return np.append(regression.coef_, regression.intercept_)


def surveys_of(truths: Sequence[Truth], wordings: Sequence[Wording], name: str) -> list[Survey]:
    model = PairModel(name, None, None, 1)
    return [
        Survey(one.cast, model.index(one.cast.table.texts), wording)
        for one, wording in zip(truths, wordings, strict=True)
    ]


def fit_judges(truths: Sequence[Truth], surveys: Sequence[Survey], name: str) -> list[Fitted]:
    """In the order of `Judges`."""
    sentence, ring = fit_sentence(truths, surveys), fit_ring(truths, surveys)
    backgrounds = [
        Background(survey, ring.without[one.fold]) for one, survey in zip(truths, surveys, strict=True)
    ]
    pairs = [one.evidence() for one in backgrounds]
    tie = fit_tie(truths, pairs, name)
    evidence = [
        evidence_of(one, background, found, sentence, tie)
        for one, background, found in zip(truths, backgrounds, pairs, strict=True)
    ]
    return [sentence, ring, tie, *fit_match_and_run(truths, surveys, evidence)]


def fit_sentence(truths: Sequence[Truth], surveys: Sequence[Survey]) -> Fitted:
    parts = []
    for one, survey in zip(truths, surveys, strict=True):
        if not one.example.kind.endswith(
            ("small", "template", "mixed", "kept", "stock", "short")
        ):  # The same sentences again.
            links = one.sentence_pairs(survey)
            columns = _sentence_pairs(survey).columns(links.ours, links.theirs)
            parts.append(Rows(columns, links.score, one.fold))
    return fit(parts, "likeness", linear_share=0.3, trees=60)


def fit_ring(truths: Sequence[Truth], surveys: Sequence[Survey]) -> Fitted:
    parts = [
        Rows(survey.pupil_likeness, one.rings(survey.pupil_pairs.codes, survey.pupil_likeness), one.fold)
        for one, survey in zip(truths, surveys, strict=True)
    ]
    return fit(parts, "chain", linear_share=0.5, trees=80)


def fit_tie(truths: Sequence[Truth], pairs: Sequence[PairEvidence], name: str) -> Fitted:
    """Copies are far commoner in the examples than in a class, so the odds are then set by honest pupils."""
    parts = [tie_rows(one, found) for one, found in zip(truths, pairs, strict=True)]
    tie, in_classes, in_twos = fit(parts, "rare_chain", linear_share=0.4), [], []
    for one, found in zip(truths, pairs, strict=True):
        kind, _, way = one.example.kind.partition(" ")
        if kind in _PUPILS or is_sample():
            highest = one.highest_with_a_stranger(_tie_scores(one, found, tie))
            highest = highest[highest < LOG_ODDS_OF_A_COPY].tolist()  # A few real essays are copies.
            in_classes += highest * (not way)
            in_twos += highest * (way == "small" and len(one.example.pupils) == 2)
    shares = zip((in_classes, in_twos), _TIED_BY_MISTAKE[name], strict=True)
    return tie.shifted(
        logit(THRESHOLD) - max(np.quantile(scores, 1 - share) for scores, share in shares if scores)
    )


def tie_rows(one: Truth, pairs: PairEvidence) -> Rows:
    """A small class has few honest pairs for each planted copy, and they are weighted to make up for it."""
    labels, pupils = one.ties(pairs.pairs, pairs.columns), len(one.example.pupils)
    honest = 1 + _WEIGHT_OF_SMALL_CLASSES / pupils if one.example.is_class else 1
    return Rows(pairs.columns, labels, one.fold, np.where(labels == 0, honest, 1))


def evidence_of(
    one: Truth, background: Background, pairs: PairEvidence, sentence: Fitted, tie: Fitted
) -> MatchEvidence:
    survey, scores = background.survey, _tie_scores(one, pairs, tie)
    scorer = SentenceScorer(_sentence_pairs(survey), sentence.without[one.fold])
    is_wanted = (expit(scores.score) >= _NEARLY_TIED) & one.is_learned_from(scores.ours, scores.theirs)
    links = links_to_judge(scorer, background, scores.where(is_wanted))
    links = links.where(link_kinds(one.cast, survey.wording, links) == REUSE)
    return gather_evidence(background, pairs, scores, links)


def fit_match_and_run(
    truths: Sequence[Truth], surveys: Sequence[Survey], evidence: Sequence[MatchEvidence]
) -> list[Fitted]:
    matches = [
        Rows(found.columns, one.matches(found.matches, found.columns["likeness"]), one.fold)
        for one, found in zip(truths, evidence, strict=True)
    ]
    match, parts = fit(matches, "chain_support", linear_share=0.3), []
    for survey, found, rows in zip(surveys, evidence, matches, strict=True):
        runs = Runs(
            survey.cast.table, survey.wording, found, match.without[rows.fold].log_odds(found.columns)
        )
        labels = rows.labels[found.matches.find(runs.members.ours, runs.members.theirs)]
        taken, own = (np.bincount(runs.run, labels == label) for label in (1, 0))
        parts.append(Rows(runs.columns, np.where(taken + own > 0, taken >= own, np.nan), rows.fold))
    run = fit(parts, "best", linear_share=0.5, trees=60)
    in_a_tie, outside = _best_cut(run, parts, 0, _BETA_IN_A_TIE), _best_cut(run, parts, 1, _BETA_OUTSIDE)
    return [match, run.shifted(logit(THRESHOLD) - in_a_tie, "outside", in_a_tie - outside)]


def _best_cut(fitted: Fitted, parts: Sequence[Rows], outside: int, beta: float) -> float:
    labels = np.concatenate(
        [np.where(one.columns["outside"] == outside, one.labels, np.nan) for one in parts]
    )
    scores = np.concatenate([fitted.without[one.fold].log_odds(one.columns) for one in parts])
    precision, recall, cuts = precision_recall_curve(labels[labels >= 0], scores[labels >= 0])
    return float(cuts[(precision * recall / (beta**2 * precision + recall + 1e-9))[:-1].argmax()])


def _sentence_pairs(survey: Survey) -> SentencePairs:
    return SentencePairs(survey.cast.table, survey.index, survey.wording)


def _tie_scores(one: Truth, pairs: PairEvidence, tie: Fitted) -> Links:
    return tie_scores(pairs, tie.without[one.fold].log_odds(pairs.columns))
