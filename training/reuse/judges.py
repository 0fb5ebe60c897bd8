"""Fits the judges of `scan` in turn, each on the evidence that those before it give in a real scan."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from paraphrase.encoders.cache import on_disk
from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.judges import Judges, judges_file
from paraphrase.search.reuse.judging.sentence_pairs import SentencePairs, SentenceScorer
from paraphrase.search.reuse.judging.survey import Background, Survey
from paraphrase.search.reuse.matching.pair_model import PairModel
from paraphrase.search.reuse.matching.shared_words import Wording, mean_word_vectors
from training.data.corpora import is_sample
from training.places import WORK, place
from training.reuse.classes import class_examples
from training.reuse.labels import Truth
from training.reuse.outside_sources import outside_examples
from training.reuse.passages import BETA_IN_A_TIE, BETA_OUTSIDE, fit_passages, matches_of
from training.reuse.planting import STOCK
from training.reuse.rows import Fitted, Rows, fit
from training.reuse.ties import fit_ties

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
            whole, *without = fit_judges(truths, surveys_of(truths, wordings, name), stock, name)
            file = judges_file(has_encoder=name != "fast")
            whole.save(place(out, file))
            for fold, judges in enumerate(without):
                fold_folder(out, fold).mkdir(parents=True, exist_ok=True)
                judges.save(fold_folder(out, fold) / file.name)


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


def fit_judges(truths: Sequence[Truth], surveys: Sequence[Survey], stock: Floats, name: str) -> list[Judges]:
    """Those that saw every example, and then those without each fold."""
    sentence, ring = fit_sentence(truths, surveys), fit_ring(truths, surveys)
    backgrounds = [
        Background(survey, ring.without[one.fold]) for one, survey in zip(truths, surveys, strict=True)
    ]
    pairs = [one.evidence() for one in backgrounds]
    screen, tie, scores = fit_ties(truths, backgrounds, pairs, name)
    scorers = (
        SentenceScorer(_sentence_pairs(survey), sentence.without[one.fold])
        for one, survey in zip(truths, surveys, strict=True)
    )
    in_ties, outside = zip(*map(matches_of, truths, scorers, backgrounds, pairs, scores), strict=True)
    fitted = [one.judges for one in (sentence, ring, screen, tie)]
    fitted += [fit_passages(in_ties, BETA_IN_A_TIE), fit_passages(outside, BETA_OUTSIDE)]
    return [Judges(*judges, stock) for judges in zip(*fitted, strict=True)]


def fit_sentence(truths: Sequence[Truth], surveys: Sequence[Survey]) -> Fitted:
    parts = []
    for one, survey in zip(truths, surveys, strict=True):
        if not one.example.kind.endswith(
            ("small", "template", "mixed", "kept", "stock", "short", "rewritten", "patchwork")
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


def _sentence_pairs(survey: Survey) -> SentencePairs:
    return SentencePairs(survey.cast.table, survey.index, survey.wording)
