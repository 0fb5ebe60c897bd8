import csv
import random
from difflib import SequenceMatcher

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu
from rapidfuzz.distance import Jaro
from sacrebleu import BLEU

from paraphrase.features.kravchenko import common_runs as runs
from paraphrase.features.kravchenko.bleu import Bleu
from paraphrase.features.kravchenko.dkpro import DKPro
from paraphrase.features.kravchenko.sequence_matcher import SequenceRatio
from paraphrase.text.normalise import normalise


def sentences(shortest):
    return st.lists(st.sampled_from(["я", "a", "cat", "7"]), min_size=shortest, max_size=12).map(" ".join)


@given(sentences(1), sentences(1))
def test_bleu_equals_nltk(first, second):
    smoothing = SmoothingFunction()
    expected = [
        sentence_bleu([first.split()], second.split(), [1 / order] * order, method)
        for method in (smoothing.method1, smoothing.method2)
        for order in (1, 2, 3, 4)
    ]
    assert Bleu().score([(first, second)])[0] == pytest.approx(expected)


@given(sentences(4), sentences(4))
def test_bleu_equals_sacrebleu(first, second):
    expected = [
        BLEU(tokenize="none", smooth_method=method, max_ngram_order=order)
        .corpus_score([second], [[first]])
        .score
        for method in ("floor", "add-k")
        for order in (1, 2, 3, 4)
    ]
    assert 100 * Bleu().score([(first, second)])[0] == pytest.approx(expected)


def test_bleu_ignores_case_and_punctuation():
    assert Bleu().score([("Суд арестовал мэра Ярославля.", "суд арестовал «мэра» ярославля")]).min() == 1


def random_pairs(count, longest, alphabets=("ab", "abc ", "abcdefghя ")):
    rng = random.Random(longest)
    for alphabet in rng.choices(alphabets, k=count):
        yield tuple("".join(rng.choices(alphabet, k=rng.randint(0, longest))) for _ in range(2))


def test_the_ratio_equals_difflib_without_autojunk():
    pairs = [("", ""), *random_pairs(200, 40), *random_pairs(8, 900, ["abcdefghя "])]
    expected = [SequenceMatcher(None, *pair, autojunk=False).ratio() for pair in pairs]
    assert SequenceRatio().score(pairs)[:, 0].tolist() == expected


@pytest.mark.parametrize(("shortest", "ordered"), [(1, True), (2, False)])
def test_the_methods_for_short_and_long_texts_take_the_same_runs(shortest, ordered, monkeypatch):
    def all_runs():
        return [
            sorted(runs.common_runs(*pair, shortest=shortest, ordered=ordered))
            for pair in random_pairs(150, 60)
        ]

    expected = all_runs()
    monkeypatch.setattr(runs, "_SHORT", 0)
    assert all_runs() == expected


@pytest.mark.parametrize(
    ("first", "second", "column", "expected"),
    [
        ("a b c", "b c d", "jaccard_2", 1 / 3),
        ("a b c", "B c d", "jaccard_2", 0),
        ("a b c d", "b c d", "containment_a", 1 / 2),
        ("b c d", "a b c d", "containment_a", 1),
        ("a a b", "a c", "cosine", 2 / 10**0.5),
        ("the cat", "concatenate", "substring_match", 1),
        ("the cat", "one dog", "substring_match", 0),
        ("Night owl", "owl night", "tiling_2", 8 / 9),
        ("Night owl", "owl night", "tiling_4", 5 / 9),
        ("martha", "marhta x", "jaro", 17 / 18),
        ("martha", "marhta x", "jaro_winkler", 17 / 18 + 0.3 / 18),
        ("суда", "сада", "jaro", Jaro.similarity("суда", "сада")),
        ("a" * 40, "a" * 20, "jaro", Jaro.similarity("a" * 40, "a" * 20)),
        ("ABcd", "xbd", "lcs_norm", 2 / 4),
        ("Abcd", "abc", "levenshtein_norm", 2 / 4),
    ],
)
def test_dkpro_measures_follow_their_definitions(first, second, column, expected):
    assert DKPro().score([(first, second)])[0, DKPro.columns.index(column)] == pytest.approx(expected)


# The Java toolkit saw stray spaces in Microsoft's and Yandex's texts that the recorded tables have lost.
@pytest.mark.parametrize(("engine", "agreement"), [("google", 1), ("microsoft", 0.92), ("yandex", 0.92)])
def test_dkpro_gives_the_scores_that_the_java_toolkit_recorded(data, engine, agreement):
    with (data / f"paraphraser/reference-scores/{engine}.tsv").open(encoding="utf-8") as file:
        rows = [
            row
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            if row["split"] == "train"
        ]
    rows = [
        row for row in rows[::6] if all(normalise(row[side]) == row[side] for side in ("text_1", "text_2"))
    ]
    ours = DKPro().score([(row["text_1"], row["text_2"]) for row in rows])
    recorded = np.array([[float(row[f"dkpro.{column}"]) for column in DKPro.columns] for row in rows])
    # The original's cosine is 1 whenever the texts have as many tokens each as distinct tokens together.
    cosine = DKPro.columns.index("cosine")
    for number, row in enumerate(rows):
        first, second = row["text_1"].split(), row["text_2"].split()
        if len(first) == len(second) == len({*first, *second}):
            ours[number, cosine] = 1
    assert len(rows) > 1000
    equal = np.abs(ours - recorded) < 1e-6
    assert equal.all(axis=1).mean() >= agreement
    assert equal[:, [DKPro.columns.index("jaro"), DKPro.columns.index("jaro_winkler")]].all()
