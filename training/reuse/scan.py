"""Rebuilds the pair models and passage judges of `scan`: python -m training.reuse.scan [FILE]

FILE keeps the sentence vectors and pair features between runs.
"""

import sys
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import numpy as np
from sklearn.linear_model import LogisticRegression

from paraphrase.io.documents.document import Document
from paraphrase.models.fitting.from_recipe import features_for, fit_on_table
from paraphrase.models.folder import save_model
from paraphrase.models.recipe import Recipe, as_recipe
from paraphrase.models.scoring.judge import Judge
from paraphrase.pairs import CLASSES, Floats, Grade, Pair
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.reuse.judging.evidence import gather_evidence
from paraphrase.search.reuse.judging.passage_judge import PassageJudge
from paraphrase.search.reuse.judging.verdicts import REUSE, link_kinds
from paraphrase.search.reuse.matching.linking import link_sentences
from paraphrase.search.reuse.matching.pair_model import REUSE_MODELS
from paraphrase.search.reuse.matching.sentence_table import SentenceTable
from paraphrase.search.reuse.matching.shared_words import Wording, mean_vector, terms_of
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.text.ragged import Ids
from training.pairs.monotonic_trees import fit_monotonic_trees
from training.reuse.examples import STOCK, Example, examples
from training.reuse.kept_work import KeptWork

THRESHOLD = 0.8
FOLDS = 4
# More evidence must never lower a score, or a copy unlike the training examples could pass. Every column
# that is not listed can only raise it.
DIRECTIONS = dict.fromkeys(["information", "words", "translated", "words_elsewhere"], 0) | dict.fromkeys(
    ["stock", "support_below_nearby", "contrast_below_nearby", "in_source_below_nearby"], -1
)
# A web page often says a thing twice, so a closer pair than this is not taken for a negative.
_MOST_LIKENESS_OF_A_NEGATIVE = 0.8
_WEIGHT_OF_PLACE = 0.3


class Prepared:
    """An example as `scan` sees it. `origin` has, for each sentence, the positions that it came from."""

    def __init__(self, example: Example) -> None:
        self.example, self.fold = example, crc32(example.group.encode()) % FOLDS
        texts = {"document": example.document, "source": example.source}
        self.table = SentenceTable([PreparedFile(Document(name, text)) for name, text in texts.items()])
        self.ours, self.theirs = self.table.positions([0]), self.table.positions([1])
        middles = np.mean(self.table.bounds, axis=0)
        self.origin: dict[int, Ids] = {}
        self.distance = np.zeros((len(middles), len(middles)), np.float16)
        for start, end, source_start, source_end in example.cases:
            here = (middles[self.ours] - start) / (end - start)
            there = (middles[self.theirs] - source_start) / (source_end - source_start)
            taken, drawn = (here >= 0) & (here < 1), (there >= 0) & (there < 1)
            self.origin |= dict.fromkeys(self.ours[taken].tolist(), self.theirs[drawn])
            if taken.sum() > 1:
                self.distance[np.ix_(self.ours[taken], self.theirs[drawn])] = abs(
                    here[taken, None] - there[drawn]
                )


@dataclass
class KeptScorer:
    """A pair model that reads its features from the kept work."""

    index: CandidateIndex
    judge: Judge
    work: KeptWork

    def probabilities(self, firsts: Ids, seconds: Ids) -> Floats:
        pairs = [
            (self.index.texts[one], self.index.texts[other])
            for one, other in zip(firsts, seconds, strict=True)
        ]
        scores = self.judge.detector.probability(self.work.table(pairs, self.judge.recipe.toolkits))
        return np.where([first.lower() == second.lower() for first, second in pairs], 1.0, scores)


def labelled_pairs(one: Prepared, index: CandidateIndex) -> dict[Pair, bool]:
    """A reused sentence and its closest in the marked passage are reuse. Its closest outside that are not."""
    table, labelled = one.table, {}
    for position in one.ours.tolist():
        likeness = index.likeness(np.full(len(one.theirs), table.text[position]), table.text[one.theirs])
        is_inside = np.isin(one.theirs, one.origin.get(position, []))
        inner = (likeness - _WEIGHT_OF_PLACE * one.distance[position, one.theirs] + 1) * is_inside
        outer = likeness * ~is_inside
        for merit, label in (inner, True), (outer, False):
            partner = merit.argmax()
            pair = table.texts[table.text[position]], table.texts[table.text[one.theirs[partner]]]
            is_clear = label or likeness[partner] < _MOST_LIKENESS_OF_A_NEGATIVE
            if merit[partner] > 0 and is_clear and pair[0].lower() != pair[1].lower():
                labelled[pair] = label
    return labelled


def pair_model(recipe: Recipe, labelled: dict[Pair, bool], work: KeptWork) -> Judge:
    pairs, grades = list(labelled), np.array(list(labelled.values())) * Grade.PARAPHRASE
    return fit_on_table(recipe, features_for(recipe, 2), work.table(pairs, recipe.toolkits), grades, pairs)


def stock_weights(prepared: list[Prepared]) -> Floats:
    others = sorted({text for one in prepared for text in one.table.texts} - set(STOCK))
    vectors = np.array([mean_vector(terms_of(text)) for text in STOCK + others])
    is_stock = np.arange(len(vectors)) < len(STOCK)
    weights = np.where(is_stock, len(others) / len(STOCK) / 10, 1)
    regression = LogisticRegression(C=3, max_iter=1000).fit(vectors, is_stock, weights)
    return np.append(regression.coef_, regression.intercept_)


def evidence_rows(one: Prepared, scorer: KeptScorer, stock: Floats) -> tuple[dict[str, Floats], Floats]:
    """The evidence of each match, and its label: 1, 0, or NaN where it is not to be learned from."""
    links = link_sentences(scorer, one.table, one.ours, one.theirs)
    links = links.where(link_kinds(one.table, links) == REUSE)
    evidence = gather_evidence(one.table, scorer.index, Wording(one.table, stock), links)
    labels = [
        0 if ours not in one.origin else 1 if theirs in one.origin[ours] else np.nan
        for ours, theirs in zip(evidence.matches.ours.tolist(), evidence.matches.theirs.tolist(), strict=True)
    ]
    # A deep rewording of a sentence or two cannot be told from an independent writer's, and would teach the
    # judge to accuse such writers.
    ours, kind = evidence.matches.ours, one.example.kind
    is_alone = sum(np.isin(ours + step, list(one.origin)).astype(int) for step in (-2, -1, 1, 2)) < 2
    is_scattered = is_alone if kind == "patchwork-deep" else kind == "mosaic-deep"
    is_unclear = is_scattered & (np.array(labels) == 1) & (evidence.matches.probability < 0.5)
    return evidence.columns, np.where(is_unclear, np.nan, labels)


def passage_judge(rows: list[tuple[dict[str, Floats], Floats]], stock: Floats) -> PassageJudge:
    columns = list(rows[0][0])
    table = np.vstack([np.column_stack(list(evidence.values())) for evidence, _ in rows])
    labels = np.concatenate([labels for _, labels in rows])
    known = ~np.isnan(labels)
    directions = [DIRECTIONS.get(column, 1) for column in columns]
    classifier = fit_monotonic_trees(table[known], labels[known], directions)
    return PassageJudge(columns, classifier, stock)


def merged(parts: list[dict[Pair, bool]]) -> dict[Pair, bool]:
    return {pair: label for part in parts for pair, label in part.items()}


def recipes() -> dict[str, Recipe]:
    recipe = as_recipe("scan")
    columns = [column for column in recipe.columns if column.startswith("lexical.")]
    return {"default": recipe, "fast": replace(recipe, toolkits=["lexical"], settings={}, columns=columns)}


def main(file: Path | None) -> None:
    work = KeptWork(features_for(as_recipe("scan"), 2), file)
    prepared = [Prepared(example) for example in examples()]
    encoder = work.features.toolkits["alignment"].head()
    encoder.is_searching = True
    encoder.sentence_vectors([text for one in prepared for text in one.table.texts])  # Faster all at once.
    labelled = [labelled_pairs(one, CandidateIndex(one.table.texts, encoder, work)) for one in prepared]
    stock = stock_weights(prepared)
    for name, recipe in recipes().items():
        has_encoder = name == "default"
        # The passage judge must see pair scores as they are on new text, so those come from other folds.
        others = [
            merged([pairs for one, pairs in zip(prepared, labelled, strict=True) if one.fold != fold])
            for fold in range(FOLDS)
        ]
        judges = [pair_model(recipe, pairs, work) for pairs in others]
        rows = []
        for one in prepared:
            index = CandidateIndex(one.table.texts, encoder if has_encoder else None, work)
            rows.append(evidence_rows(one, KeptScorer(index, judges[one.fold], work), stock))
        passage_judge(rows, stock).save(has_encoder)
        labels = [grade.label for grade in CLASSES[2]]
        save_model(pair_model(recipe, merged(labelled), work), REUSE_MODELS[name], labels, THRESHOLD)
        work.save()
    print(f"{len(prepared)} pairs of documents; sentence pairs: {Counter(merged(labelled).values())}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
