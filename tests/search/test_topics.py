import random

import numpy as np
import pandas
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from paraphrase import ParaphraseError, topics
from paraphrase.search.duplicates.topics import clustering
from paraphrase.search.retrieval.token_similarity import unit

SUBJECTS = [
    [
        "I forgot my password",
        "Reset the password, please",
        "My password does not work",
        "A new password, how?",
    ],
    ["Where is my parcel?", "The parcel is late", "Track a parcel for me"],
    ["Как вернуть деньги?", "Верните деньги за заказ"],
]
TEXTS = [*(text for subject in SUBJECTS for text in subject), "Giraffes eat acacia leaves", ""]
LABELS = [1, 1, 1, 1, 2, 2, 2, 3, 3, None, None]


def test_topics_are_numbered_by_size_and_a_stray_text_has_none():
    result = topics(TEXTS, model="fast")
    assert result.labels == LABELS
    assert [(one.size, one.text) for one in result.topics] == [
        (len(subject), TEXTS[one.row]) for subject, one in zip(SUBJECTS, result.topics, strict=True)
    ]


def test_an_encoder_joins_texts_that_share_no_word(shipped):
    texts = [
        "My dog is ill",
        "Will it rain?",
        "The puppy needs a vet",
        "Какая завтра погода?",
        "Собака заболела",
        "Is a storm expected?",
    ]
    assert topics(texts, model=shipped("small")).labels == [1, 2, 1, 2, 1, 2]


def test_the_order_of_rows_and_html_change_nothing():
    order = random.Random(0).sample(range(len(TEXTS) - 1), len(TEXTS) - 1)
    frame = pandas.DataFrame({"id": order, "body": [f'<p class="x">{TEXTS[row]}</p>' for row in order]})
    result = topics(frame, column="body", model="fast")
    assert result.labels == [LABELS[row] for row in order]
    assert [one.text for one in result.topics] == [one.text for one in topics(TEXTS, model="fast").topics]


@pytest.mark.parametrize(
    ("texts", "labels"),
    [([], []), (["one"], [None]), (["", None], [None] * 2), (["Hi", "hi", "?"], [1, 1, None])],
)
def test_few_texts(texts, labels):
    assert topics(texts, model="fast").labels == labels


def test_a_breadth_out_of_range_is_refused():
    with pytest.raises(ParaphraseError, match="from -1 to 1"):
        topics(TEXTS, breadth=float("nan"), model="fast")


def planted(sizes, spread=0.8):
    """Clusters in pairs that are akin, in a random order."""
    chance = np.random.default_rng(0)
    centres = np.repeat(chance.normal(size=(len(sizes) // 2, 96)), 2, 0) + 1.3 * chance.normal(
        size=(len(sizes), 96)
    )
    labels = chance.permutation(np.repeat(np.arange(len(sizes)), sizes))
    vectors = unit(centres[labels] + spread * chance.normal(size=(len(labels), 96))).astype(np.float32)
    return clustering.as_points(csr_array((len(labels), 1), dtype=np.float32), vectors), labels


def test_breadth_runs_from_fine_to_broad():
    points, labels = planted([20] * 12)
    finest, usual, broad = (clustering.clusters_of(points, breadth)[0] for breadth in (-1, 0, 0.7))
    assert adjusted_rand_score(labels, usual) == 1
    assert len(set(finest)) >= len(set(usual)) > len(set(broad))


def test_a_small_topic_that_the_first_sample_missed_is_found_in_the_next(monkeypatch):
    monkeypatch.setattr(clustering, "_SAMPLE", 100)
    points, labels = planted([200] * 10 + [6] * 4)
    assert not set(labels) <= set(labels[:100])
    found = clustering.clusters_of(points, 0)[0]
    assert adjusted_rand_score(labels, found) > 0.99
    assert (found[labels >= 10] > found[labels < 10].max()).mean() > 0.5


def test_the_silhouette_is_scikit_learns():
    points, labels = planted([5, 9, 3, 7], spread=3)
    points = unit(points)
    own, other = clustering._fits(points @ points.T, labels)
    expected = silhouette_samples(points, labels, metric="cosine")
    assert (own - other) / (1 - np.minimum(own, other)) == pytest.approx(expected, abs=1e-4)


def test_the_command_adds_two_columns_or_sums_up(write, run):
    table = write("in.tsv", "id\ttext\n" + "".join(f"n{row}\t{text}\n" for row, text in enumerate(TEXTS)))
    result = run("topics", table, "--model", "fast")
    assert [(row["id"], row["topic"]) for row in result.rows] == [
        (f"n{row}", str(label or "")) for row, label in enumerate(LABELS)
    ]
    assert result.stderr == "3 topics; 2 of 11 rows in none.\n"
    summary = run("topics", table, "--model", "fast", "--summary").rows
    assert [row["size"] for row in summary] == ["4", "3", "2"]
    assert all(TEXTS[int(row["row"]) - 1] == row["topic_text"] for row in summary)
    assert {row["topic_text"] for row in result.rows} == {"", *(row["topic_text"] for row in summary)}
