"""The links worth judging: those within a tie, and the closest to outside sources."""

import numpy as np

from paraphrase.search.reuse.judging.echoes import MANY, NEARLY_THE_SAME
from paraphrase.search.reuse.judging.survey import Background
from paraphrase.search.reuse.matching.linking import PairScorer, grown
from paraphrase.search.reuse.matching.sentence_table import EMPTY, Links, ranks_within

# A sentence's first few partners outside are judged unless they are far, and the others only if close.
_FIRST_FEW, _FAR, _CLOSE = 2, 0.18, 0.5
_PARTNERS_IN_A_TIE = 2


def links_to_judge(scorer: PairScorer, background: Background, tied: Links) -> Links:
    """With their probabilities. `tied` are pairs of files."""
    survey = background.survey
    cast, table, outward = survey.cast, survey.cast.table, survey.outward
    is_first = (ranks_within(outward.ours, outward.score) < _FIRST_FEW) & (outward.score >= _FAR)
    is_likely = (is_first | (outward.score >= _CLOSE)) & cast.is_source[table.file[outward.theirs]]

    def is_tied(links: Links) -> np.ndarray:
        return np.asarray(tied.find(table.file[links.ours], table.file[links.theirs]) != EMPTY)

    seeds = survey.among.where(is_tied(survey.among)) + outward.where(is_likely | is_tied(outward))
    links = grown(scorer, table, seeds.best(table.by_source(seeds), _PARTNERS_IN_A_TIE), cast.is_open)
    # Even between two who are tied, what many have word for word came from neither.
    is_template = background.echoes.likeness(MANY - 1) >= NEARLY_THE_SAME
    return links.where(cast.is_outside(links.theirs) | ~is_template[links.ours])
