import numpy as np
import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.io.tables.labelled import read_labelled
from paraphrase.io.tables.labels import grade_labels
from paraphrase.io.tables.options import TableOptions
from paraphrase.pairs import Grade

NON, NEAR, PRECISE, YES = Grade


@pytest.mark.parametrize(
    ("labels", "positive", "grades"),
    [
        ([0, 1], None, [NON, YES]),
        ([-1, 1], None, [NON, YES]),
        (["−1", "0", "1,0"], None, [NON, NEAR, PRECISE]),
        (np.array([-1.0, 0.0, 1.0]), None, [NON, NEAR, PRECISE]),
        (np.array([True, False]), None, [YES, NON]),
        ([" Да", "НЕТ", "Yes", "FALSE"], None, [YES, NON, YES, NON]),
        (
            ["Near Paraphrase", "paraphrase", "non_paraphrase", "precise-paraphrase"],
            None,
            [NEAR, YES, NON, PRECISE],
        ),
        (["ENTAILMENT", "neutral", "other"], "entailment, Neutral", [YES, YES, NON]),
        (["3,9", 4, 4.5], ">=4", [NON, YES, YES]),
        ([-1, 0, 1], "1", [NON, NON, YES]),
    ],
)
def test_labels_get_their_grades(labels, positive, grades):
    mapping = grade_labels(labels, positive)
    assert [mapping[label] for label in labels] == grades


@pytest.mark.parametrize(
    ("labels", "positive", "message"),
    [
        ([0, 1, 2], None, "found '2'.*which labels are"),
        ([1, float("nan")], None, "expected a label"),
        (["a", None], "a", "expected a label"),
        (["entailment"], "entailmnet", "the labels are entailment"),
        (["high"], ">=4", "needs numbers"),
        ([4], ">=four", "expected a number"),
    ],
)
def test_unclear_labels_are_refused(labels, positive, message):
    with pytest.raises(ParaphraseError, match=message):
        grade_labels(labels, positive)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("1\ta b\tc d\n0\te f\tg h\n", {}),
        ("11\ta b\tc d\tда\n12\te f\tg h\tнет\n", {}),
        ("id,q1,q2,Метка\n0,a,b,1\n1,c,d,0\n", {}),
        ("q1,q2,paraphrase,prediction\na,b,yes,no\nc,d,no,yes\n", {}),
        ("q1,q2,label,mine\na,b,0,1\nc,d,1,0\n", {"label_column": "Mine"}),
        ("q1,q2,label\na,b,+\nc,d,-\n", {"positive": "+"}),
        ('{"q1": "a", "q2": "b", "label": true}\n{"q1": "a", "q2": "c", "label": 0}', {}),
    ],
)
def test_the_label_column_is_found(content, options, saved):
    assert read_labelled(saved(content), TableOptions(**options)).grades.tolist() == [YES, NON]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("q1,q2,label\na,b,1\nc,d,maybe\n", "line 3: .*'maybe'"),
        ("q1,q2,label,score\na,b,1,0\nc,d,maybe,0\n", "line 3: .*'maybe'"),
        ("q1,q2,label\na,b,1\nc,d,\n", "line 3: expected a label"),
        ("q1,q2\na,b\n", "where the labels are"),
        ("q1,q2,ann,bob\na,b,1,0\n", "where the labels are"),
        ("q1,q2,label\n", "only a header"),
    ],
)
def test_missing_labels_are_named(content, message, saved):
    with pytest.raises(ParaphraseError, match=message):
        read_labelled(saved(content))


def test_rows_with_no_gold_label_are_left_out_and_the_mapping_is_told(saved):
    with pytest.warns(UserWarning, match="left out 1 row "):
        table = read_labelled(saved("q1,q2,class\na,b,-1\nc,d,-\ne,f,0\n"))
    assert (table.pairs, table.lines) == ([("a", "b"), ("e", "f")], [2, 4])
    assert table.mapping == "-1 = non-paraphrase; 0 = near-paraphrase (column 'class')"


@pytest.mark.filterwarnings("ignore:.*left out")
@pytest.mark.parametrize(
    ("file", "positive", "size"),
    [
        ("paraphraser/paraphrases.xml", None, 7227),
        ("paraphraser/paraphrases_gold.xml", None, 1924),
        ("msrp/msr_paraphrase_train.txt", None, 4076),
        ("msrp/msr_paraphrase_test.txt", None, 1725),
        ("paws/dev.tsv", None, 8000),
        ("sick/SICK_trial.txt", ">=2", 500),
        ("sick/SICK_trial.txt", "entailment", 500),
        ("stsb/stsb-ru-dev.csv", ">=4", 1500),
        ("snli/snli_1.0_dev.jsonl.gz", "entailment", 9842),
    ],
)
def test_corpora_read_as_they_lie(file, positive, size, data):
    table = read_labelled(data / file, TableOptions(positive=positive))
    assert len(table.pairs) == size
    assert 0 < np.count_nonzero(table.grades) < size


def test_msrp_keeps_every_quote(data):
    path = data / "msrp/msr_paraphrase_test.txt"
    lines = path.read_text(encoding="utf-8").splitlines()[1:]
    assert read_labelled(path).pairs == [tuple(line.split("\t")[3:]) for line in lines]
