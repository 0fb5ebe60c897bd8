"""From prepared files to the writers who are tied, their passages, and what is common."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from paraphrase.errors import warn
from paraphrase.messages import Message
from paraphrase.progress import progress_bar
from paraphrase.search.reuse.judging.cast import REUSE, Cast, ComparedFile
from paraphrase.search.reuse.judging.common import common_passages
from paraphrase.search.reuse.judging.evidence import gather_evidence
from paraphrase.search.reuse.judging.findings import Findings
from paraphrase.search.reuse.judging.ignoring import ignored_positions
from paraphrase.search.reuse.judging.judges import PassageJudges, judges_file, load_judges
from paraphrase.search.reuse.judging.marking import links_to_judge
from paraphrase.search.reuse.judging.passages import passages_of
from paraphrase.search.reuse.judging.runs import Runs
from paraphrase.search.reuse.judging.sentence_pairs import SentencePairs, SentenceScorer
from paraphrase.search.reuse.judging.survey import Background, Survey
from paraphrase.search.reuse.judging.ties import pair_scores, tie_log_odds, tie_scores, ties_of
from paraphrase.search.reuse.judging.verdicts import verdicts_on
from paraphrase.search.reuse.matching.linking import PairScorer
from paraphrase.search.reuse.matching.neighbours import MOST_SOURCES
from paraphrase.search.reuse.matching.pair_model import OwnModelScorer, PairModel
from paraphrase.search.reuse.matching.sentence_table import EMPTY, Links
from paraphrase.search.reuse.matching.shared_words import Wording
from paraphrase.text.ragged import Ids


def compare_files(model: PairModel, files: Sequence[ComparedFile]) -> Findings:
    """Pairs of files are judged first, so most classmates' sentences never are."""
    cast = Cast(files)
    table, threshold, index = cast.table, model.threshold, model.index(cast.table.texts)
    judges = load_judges(judges_file(has_encoder=index.vectors is not None))
    with progress_bar("judging", total=3) as bar:
        wording = Wording(table, judges.stock_weights)
        scorer: PairScorer = (
            OwnModelScorer(model.own, table, index)
            if model.own
            else SentenceScorer(SentencePairs(table, index, wording), judges.sentence)
        )
        ignored = ignored_positions(scorer, cast)
        cast.is_open[ignored] = False
        bar.update(1)
        background = Background(Survey(cast, index, wording), judges.ring)
        bar.update(1)
        pairs = background.evidence()
        scores = tie_scores(pairs, tie_log_odds(background, pairs, judges))
        bar.update(1)
    links = links_to_judge(scorer, background, scores.where(expit(scores.score) >= threshold))

    def standing_among(links: Links, judge: PassageJudges) -> Links:
        evidence = gather_evidence(background, pairs, scores, links)
        runs = Runs(table, wording, evidence, judge.match.log_odds(evidence.columns), judge.to_join)
        return runs.standing(judge.run, threshold)

    def standing(links: Links) -> Links:
        is_outside = cast.is_outside(links.theirs)
        in_ties = standing_among(links.where(~is_outside), judges.in_a_tie)
        return in_ties + standing_among(links.where(is_outside), judges.outside)

    verdicts = verdicts_on(cast, wording, links, standing)
    reused = verdicts.matches.ours[verdicts.kind == REUSE]
    if max(Counter(reused.tolist()).values(), default=0) >= MOST_SOURCES:
        warn(
            Message(
                "some sentences are in {count} files or more, and only about that many are shown",
                count=MOST_SOURCES,
            )
        )
    passages = list(passages_of(table, verdicts, np.flatnonzero(~cast.is_open & (table.file != EMPTY))))
    return Findings(
        passages,
        ties_of(cast, pairs, scores, passages),
        pair_scores(cast, scores),
        common_passages(scorer, background, links.where(cast.is_outside(links.theirs)), reused),
        _places_by_name(cast, ignored),
    )


def _places_by_name(cast: Cast, positions: Ids) -> dict[str, set[int]]:
    table, files = cast.table, cast.table.file[positions]
    places: dict[str, set[int]] = {}
    for file, place in zip(files.tolist(), (positions - table.starts[files]).tolist(), strict=True):
        places.setdefault(table.files[file].document.name, set()).add(place)
    return places
