"""An FAQ's answers, their decisions, and corrections."""

import errno
import random
from unittest.mock import patch

import numpy as np
import pytest

from paraphrase import Collection, ParaphraseError, ParaphraseWarning, find
from paraphrase.errors import collected_warnings
from paraphrase.search.duplicates.answers import teaching
from paraphrase.search.duplicates.answers.faq import TAUGHT, Faq
from paraphrase.search.duplicates.answers.fitting import KnownQuestion, fitted_rule
from paraphrase.search.duplicates.answers.in_memory import best_answers
from paraphrase.search.duplicates.answers.rule import shipped_rule
from paraphrase.search.duplicates.answers.shortlists import Shortlist

ROWS = [
    ("parcel-1", "Where is my parcel?", "Follow the link"),
    ("parcel-2", "Has my order been shipped?", "Follow the link"),
    ("parcel-3", "Track a delivery", " Follow  the link"),
    ("password", "How do I reset my password?", "Use the sign-in page"),
    ("cash", "Можно ли оплатить наличными?", "Нет"),
    ("hours", "When is the shop open?", None),
    ("jobs", "Are you hiring?", ""),
]
TOPICS = "river stone cloud tiger lemon piano candle bridge forest window hammer violet".split()  # noqa: SIM905

pytestmark = pytest.mark.filterwarnings("ignore:.*not built for")


def filled(folder, model, rows=ROWS, column="Answer", **options):
    kept = Collection(folder, model=model)
    ids, texts, answers = zip(*rows, strict=True)
    kept.add(texts, ids, [{column: answer} for answer in answers], **options)
    return kept


@pytest.fixture
def faq(tmp_path):
    return filled(tmp_path / "faq", "fast")


def first(kept, question):
    match = kept.match([question], 1)[0][0]
    return match.id, match.decision


@pytest.mark.parametrize("model", ["overlap_model", "neural_model"])
def test_an_answer_takes_one_place_as_its_nearest_wording(model, request, tmp_path):
    kept = filled(tmp_path, request.getfixturevalue(model))
    (matches,) = kept.match(["has my order been shipped yet"], top=10)
    assert matches[0].id == "parcel-2"
    assert sorted(match.id for match in matches[1:]) == ["cash", "hours", "jobs", "password"]
    for values in ([match.score for match in matches], [match.confidence for match in matches]):
        assert values == sorted(values, reverse=True)
    assert 0 < sum(match.confidence for match in matches) <= 1.00001
    assert "answer" not in [match.decision for match in matches[1:]]


def test_wordings_count_together(tmp_path):
    texts = ["refund money", "broken kettle", "handle cracked", "kettle descaling powder"]
    question = "refund money broken kettle handle cracked descaling powder"
    rows = list(zip("abcd", texts, ["return", "return", "return", "care"], strict=True))
    assert first(filled(tmp_path / "apart", "fast", rows, "topic"), question)[0] == "d"
    assert (
        first(filled(tmp_path / "together", "fast", rows, "topic", answer_column="Topic"), question)[0] != "d"
    )


@pytest.mark.parametrize("model", ["fast", "small"])
def test_before_any_teaching_only_a_sure_match_is_the_answer(model, shipped, tmp_path):
    rivals = [("visa", "How do I block my Visa card?", "1"), ("mir", "How do I block my Mir card?", "2")]
    kept = filled(tmp_path, shipped(model), ROWS + rivals)
    assert first(kept, "where is my PARCEL") == ("parcel-1", "answer")
    assert first(kept, "How can I reset my password?") == ("password", "answer")
    assert [match.decision for match in kept.match(["How do I block my card?"], 2)[0]] == ["suggest"] * 2
    assert first(kept, "Penguins nest in Antarctica")[1] == "none"


@pytest.mark.parametrize("answers", [[answer for _, _, answer in ROWS], None])
def test_a_list_in_memory_gives_a_collections_answers(answers, tmp_path, neural_model):
    kept = filled(tmp_path, neural_model, column="answer" if answers else "note")
    texts = [*(text for _, text, _ in ROWS), "has the order been shipped", "shop password"]
    queries = np.array([3, 7, 8])
    found = best_answers(kept._judge, texts, queries, {at: [at] for at in range(len(ROWS))}, answers, 2)
    for query, matches in zip(queries, kept.match([texts[query] for query in queries], 2), strict=True):
        assert [(one.text, one.decision) for one in found[query]] == [
            (one.text, one.decision) for one in matches
        ]
        assert [one.confidence for one in found[query]] == pytest.approx(
            [one.confidence for one in matches], abs=1e-3
        )


@pytest.mark.parametrize("model", ["fast", "small"])
def test_an_answer_about_one_figure_is_not_given_for_another(model, shipped, tmp_path):
    errors = [(str(code), f"What does error E{code} on the display mean?", code) for code in (101, 102, 110)]
    kept = filled(tmp_path, shipped(model), ROWS + errors)
    assert first(kept, "So what does error E102 on the display mean") == ("102", "answer")
    kept.remove(["102", "110"])
    assert first(kept, "What does error E102 on the display mean?") == ("101", "suggest")


def test_a_question_owes_nothing_to_the_others_that_are_asked():
    texts, answers = [text for _, text, _ in ROWS], [answer for _, _, answer in ROWS]
    alone, among = (
        find(["my parcel order", *others], texts, answers=answers, top=1, model="fast").matches[0]
        for others in ([], ["parcel one", "parcel two"])
    )
    assert alone == among


def test_html_is_searched_by_what_it_shows(faq):
    faq.add(['<div class="note"><p>Is there <b>parking</b>?</p></div>'], ["parking"], [{"Answer": "Yes"}])
    faq.teach(["<p>Where do I leave the car?</p>"], ["parking"])
    for question in ("Is there parking?", "<span>Where do I leave the car?</span>"):
        assert first(faq, question) == ("parking", "answer")


def test_a_higher_precision_holds_before_it_can_be_measured(faq):
    limits = []
    for precision in (0.95, 0.99):
        faq.teach(precision=precision)
        limits.append(teaching.rule_of(faq.store, faq._judge.encoding).answer_limit)
    assert limits[0] < limits[1] < 1


def test_add_warns_of_a_wording_that_is_nearly_another_answers(faq):
    with collected_warnings() as said:
        faq.add(["How can I reset my password?"], ["same"], [{"Answer": "Use the sign-in page"}])
        faq.add(["Do you sell gift cards?", "When is the shop open?"], columns=[{"Answer": "Yes"}, {}])
    assert said == []
    with pytest.warns(ParaphraseWarning, match=r"\(id clash\) is nearly the same as .*\(id parcel-1\)"):
        faq.add(["Where is my parcel now?"], ["clash"], [{"Answer": "Call us"}])


def test_a_correction_is_a_wording_and_no_entry(faq):
    taught = faq.teach(["courier never came", "Where is my parcel locker?"], ["parcel-3", None])
    assert (taught.corrections, taught.answered, len(faq)) == (2, None, len(ROWS))
    (matches,) = faq.match(["the courier never came today"], 10)
    assert matches[0].id.startswith("parcel")
    assert len(matches) == 5
    assert first(faq, "where is my parcel locker")[1] == "none"
    assert first(faq, "Where is my parcel?") == ("parcel-1", "answer")


def test_teaching_a_question_again_replaces_its_correction_and_overrules_an_entry(faq):
    faq.teach(["Are you hiring?"], ["cash"])
    faq.teach(["Are you  hiring?"], ["hours"])
    assert [(one.number, one.id) for one in faq.corrections] == [(1, "hours")]
    assert first(faq, "Are you hiring?") == ("hours", "answer")
    faq.remove_corrections(1)
    assert first(faq, "Are you hiring?") == ("jobs", "answer")


def test_a_correction_follows_its_answer_and_never_an_id_that_was_reused(faq):
    def state():
        return [(one.id, one.is_used) for one in faq.corrections]

    faq.teach(["courier never came", "locked out"], ["parcel-1", "password"])
    faq.add(["How do I reset my password?"], ["password"], [{"Answer": "Call us"}])
    faq.remove("parcel-1")
    assert state() == [("parcel-2", True), ("password", True)]
    faq.add(["Is there parking?"], ["password"], [{"Answer": "Behind the shop"}])
    assert state() == [("parcel-2", True), ("password", False)]
    assert first(faq, "locked out")[1] == "none"


def test_a_removed_correction_leaves_no_trace_and_its_number_is_not_reused(faq):
    faq.teach(["my name is Zvezdochkin"], [None])
    with pytest.raises(ParaphraseError, match="no correction 2; nothing was removed"):
        faq.remove_corrections([1, 2])
    faq.remove_corrections([1])
    assert b"Zvezdochkin" not in (faq.folder / "collection.sqlite").read_bytes()
    faq.teach(["another"], [None])
    assert [one.number for one in faq.corrections] == [2]


@pytest.mark.parametrize(
    ("questions", "ids", "precision", "cause"),
    [
        (["a", "b"], ["cash", "typo"], None, "item 1: no entry has 'typo'"),
        (["a", " "], ["cash", "cash"], None, "item 1: expected a question"),
        (["a"], [], None, "ids: expected one for each"),
        (["a"], ["cash"], 95, "expected a precision"),
    ],
)
def test_bad_corrections_are_refused_and_none_is_kept(questions, ids, precision, cause, faq):
    with pytest.raises(ParaphraseError, match=cause):
        faq.teach(questions, ids, precision=precision)
    assert faq.corrections == []


@pytest.fixture
def topics(tmp_path):
    return filled(tmp_path, "fast", [(word, f"about the {word}", word) for word in TOPICS[:9]])


def questions_on_topics(count, seed):
    """Each names its topic among words of its own. The last three topics have no answer."""
    chance = random.Random(seed)
    words = chance.choices(TOPICS, k=count)
    texts = [
        " ".join([word, *("".join(chance.choices("bdfgjkqxz", k=7)) for _ in range(3))]) for word in words
    ]
    return texts, [word if word in TOPICS[:9] else None for word in words]


def test_teaching_answers_more_and_the_rule_is_kept(topics):
    def answered(kept):
        firsts = zip(kept.match(texts, 1), wanted, strict=True)
        return [match.id == word for (match,), word in firsts if match.decision == "answer"]

    texts, wanted = questions_on_topics(60, seed=1)
    before, taught = answered(topics), topics.teach(*questions_on_topics(80, seed=0), precision=0.9)
    with patch.object(teaching, "fitted_rule", side_effect=AssertionError):
        after = answered(Collection(topics.folder, model="fast"))
    assert len(before) < 20 < 35 < len(after)
    assert min(np.mean(after), taught.right) >= 0.9
    assert f"{taught.answered:.0%} of such questions" in taught.summary
    topics.remove_corrections(1)
    with patch("filelock.FileLock.acquire", side_effect=PermissionError(errno.EACCES, "Permission denied")):
        assert len(answered(topics)) > 35
    assert topics.teach().precision == 0.9


def test_corrections_that_nothing_predicts_are_not_answered_from_memory(topics):
    texts, wanted = questions_on_topics(80, seed=0)
    taught = topics.teach(texts, random.Random(0).sample(wanted, len(wanted)))
    assert (taught.answered, taught.right) == (0, None)
    assert "no limit makes 95%" in taught.summary


def simulated(count, seed, strangers=0.2):
    rng, rows, examples = np.random.default_rng(seed), np.arange(8), []
    for _ in range(count):
        measures, answer = rng.normal(0.1, 0.06, (8, 6)), None if rng.random() < strangers else 0
        measures[0, :5] += 0 if answer is None else rng.uniform(0, 0.4)
        examples.append(KnownQuestion(Shortlist(rows, rows, rows, 0 * rows, 0 * rows, measures), answer))
    return examples


@pytest.mark.parametrize("precision", [0.9, 0.98])
def test_the_limit_holds_on_new_questions(precision):
    rule = fitted_rule(simulated(400, 0), shipped_rule(None), precision).rule
    found = [(rule.confidences(shortlist), answer) for shortlist, answer in simulated(2000, 1)]
    right = [one.argmax() == answer for one, answer in found if one.max() >= rule.answer_limit]
    assert len(right) > 600
    assert precision - 0.02 <= np.mean(right)


def test_corrections_that_all_have_answers_do_not_teach_that_every_question_has_one():
    start = shipped_rule(None)
    rule = fitted_rule(simulated(100, 0, strangers=0), start, 0.9).rule
    assert (rule.weights.tolist(), rule.suggest_limit) == (start.weights.tolist(), start.suggest_limit)
    assert rule.answer_limit >= 0.9


def test_an_answer_with_many_wordings_crowds_out_no_other():
    faq = Faq(
        [*((key, 0, key) for key in range(100)), (100, 100, 100), (101, TAUGHT - 1, TAUGHT), (102, 102, 102)]
    )
    groups = faq.around([101, *range(99, 40, -1)], 2)
    assert [faq.keys[group].tolist() for group in groups] == [[101], [0, *range(99, 88, -1)], [100]]
