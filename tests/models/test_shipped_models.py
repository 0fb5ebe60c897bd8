"""What holds for every shipped model."""

import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit, logit

from paraphrase import ParaphraseWarning
from paraphrase.models.folder import SHIPPED_MODELS
from paraphrase.models.scoring.scores import Stage
from tests.conftest import EXAMPLES
from training.data.model_labelled_sets import meaning

pytestmark = pytest.mark.filterwarnings("ignore::paraphrase.ParaphraseWarning")

WORDS = "мэр суд не арестовал самолёт йод в Москве 200 три МИД the mayor was not arrested café two , ? «"
sentences = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=8).map(" ".join)
pairs = st.tuples(sentences, sentences)
REPORT = [
    "The council met on Monday to discuss the budget for the coming year.",
    "Several members asked for more money to be spent on schools.",
    "The mayor replied that the roads had to be repaired first.",
    "A long argument about parking charges took up most of the afternoon.",
    "Residents who came to listen were allowed to ask questions.",
    "The library will stay open on Sundays during the winter.",
]


@pytest.fixture(scope="module", params=SHIPPED_MODELS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def model(name, shipped):
    return shipped(name)


def chances(model, pairs):
    return model.predict_proba(pairs)[:, 1].tolist()


@settings(max_examples=15)
@given(pairs)
def test_order_spaces_and_composition_change_no_score(model, pair):
    first, second = pair
    respelt = unicodedata.normalize("NFD", f" {first}\t".replace(" ", " \u00a0"))
    assert chances(model, [pair]) == chances(model, [(second, first)]) == chances(model, [(respelt, second)])


@settings(max_examples=8)
@given(st.lists(pairs, min_size=2, max_size=6))
def test_a_pair_scores_the_same_alone_and_in_any_batch(model, batch):
    alone = [chances(model, [pair])[0] for pair in batch]
    assert chances(model, batch) == alone == chances(model, batch[::-1] * 2)[: len(batch)][::-1]


@pytest.mark.parametrize("text", ["a", "я", "007", "?!", "qzx wvk", "null", "🙂", " ".join(REPORT)])
def test_a_text_is_a_paraphrase_of_itself(model, text):
    assert model.predict([(text, text)]).tolist() == ["paraphrase"]


@settings(max_examples=25)
@given(st.text(max_size=30), st.text(max_size=30))
def test_any_text_gets_a_probability(model, first, second):
    assert 0 <= chances(model, [(first, second)])[0] <= 1


def test_an_empty_text_keeps_its_place_with_a_warning(model):
    with pytest.warns(ParaphraseWarning, match="index 1.*an empty text"):
        verdicts = model.predict([("a", "a"), ("a", " "), ("b", "b")])
    assert verdicts.tolist() == ["paraphrase", "non-paraphrase", "paraphrase"]


def test_no_pairs_give_no_rows(model):
    assert model.predict_proba([]).shape == (0, 2)


def test_another_language_gets_a_warning(model):
    with pytest.warns(ParaphraseWarning, match="language"):
        model.predict([("Der Zug ist heute nicht pünktlich gekommen", "Der Zug hatte eine große Verspätung")])


def test_the_command_agrees_with_the_library(model, name, run):
    rows = run("classify", EXAMPLES / "pairs.tsv", "--model", name).rows
    pairs = [(row["text_1"], row["text_2"]) for row in rows]
    assert [row["prediction"] for row in rows] == model.predict(pairs).tolist()
    assert [float(row["probability"]) for row in rows] == pytest.approx(chances(model, pairs), abs=1e-6)


def test_three_classes_part_the_paraphrases_of_two(model, name, run):
    two, three = (
        run("classify", EXAMPLES / "pairs.tsv", "--model", name, "--classes", n).rows for n in (2, 3)
    )
    assert [row["probability"] for row in two] == [row["probability"] for row in three]
    merged = [row["prediction"].removeprefix("precise-").removeprefix("near-") for row in three]
    assert merged == [row["prediction"] for row in two] != [row["prediction"] for row in three]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("A storm delayed the flight to Oslo.", "The flight to Oslo was delayed by a storm.", "paraphrase"),
        ("Суд арестовал мэра Ярославля", "Мэр Ярославля арестован судом", "paraphrase"),
        ("Мужчина играет на гитаре.", "A man is playing the guitar.", "paraphrase"),
        ("She plays the cello.", "The soup needs more salt.", "non-paraphrase"),
        ("Цены на нефть выросли", "В зоопарке родился жираф", "non-paraphrase"),
        ("Кошка спит на окне.", "A man is playing the guitar.", "non-paraphrase"),
    ],
)
def test_plain_cases(model, first, second, expected):
    assert model.predict([(first, second)]).tolist() == [expected]


def test_the_last_sentence_of_a_long_text_counts(model):
    report = " ".join(REPORT * 8)
    same = f"{report} The plan was approved by the council.", f"{report} The council approved the plan."
    other = same[0], f"{report} Heavy snow is expected in the mountains."
    assert model.predict([same, other]).tolist() == ["paraphrase", "non-paraphrase"]
    assert "Heavy snow" in model.explain([other])[0].passages[1]


def test_the_effects_add_up_to_the_score(model):
    (reason,) = model.explain([("The firm cut 300 jobs in Leeds last week", "The firm cut 300 jobs")])
    log_odds = np.log(reason.probability / (1 - reason.probability))
    assert reason.typical + sum(reason.effects.values()) == pytest.approx(log_odds)
    assert (reason.only_in_first, reason.only_in_second) == (["Leeds", "last", "week"], [])


@pytest.mark.parametrize(
    ("first", "second", "conflict"),
    [
        ("The firm cut 300 jobs in Leeds", "В Лидсе фирма сократила 200 мест", "number: 300 against 200"),
        ("Call me on 79161234567", "Call me on 79161234568", "code: 79161234567 against 79161234568"),
        ("Keep rows with x > 5", "Keep rows with x < 5", "sign: > against <"),
    ],
)
def test_a_differing_value_code_or_sign_rejects_the_pair(model, first, second, conflict):
    (reason,) = model.explain([(first, second)])
    assert (reason.probability, reason.stage, reason.conflicts) == (0, "conflict", [conflict])


def test_an_accepted_pair_shows_no_conflict(shipped):
    reasons = shipped("small").explain(meaning("dev").pairs[::3])
    assert {(reason.probability >= 0.5, bool(reason.conflicts)) for reason in reasons} == {
        (True, False),
        (False, True),
        (False, False),
    }


@pytest.mark.parametrize(
    "pair", [("The ticket is cheap.", "The fare is low."), ("Билет дешёв.", "Цена низкая.")]
)
def test_reasons_do_not_credit_the_words_for_the_pairs_language(shipped, pair):
    (reason,) = shipped("default").explain([pair])
    assert abs(reason.typical) < 2 and abs(reason.effects["lexical"]) < 1


# Each is four points under what was measured, which is more than another processor moves it.
@pytest.mark.parametrize(("name", "floor"), [("default", 0.92), ("small", 0.83), ("fast", 0.75)])
def test_accuracy_on_the_model_labelled_dev_set_holds(shipped, name, floor):
    corpus = meaning("dev")
    assert shipped(name).score(corpus.pairs, corpus.grades > 0) >= floor


@pytest.mark.parametrize(
    ("first", "second", "is_paraphrase"),
    [
        ("Turn on the garden tap.", "Turn off the garden tap.", False),
        ("Включи чайник, пожалуйста.", "Выключи чайник, пожалуйста.", False),
        ("The lawyer warned the witness.", "The witness warned the lawyer.", False),
        ("The bus leaves at 4 p.m.", "The bus leaves at 16:00.", True),
        ("Четверть яблок сгнила.", "Две трети яблок сгнило.", False),
        ("Please pause my newspaper delivery.", "Please stop my newspaper delivery.", False),
        ("Fine work 👏", "Fine work 🤮", False),
        ("🍋", "🚀", False),
        (
            "Dear all! My badge stopped working. Many thanks.",
            "Dear all! Where do I park? Many thanks.",
            False,
        ),
    ],
)
def test_every_model_reads_opposites_roles_notation_and_emoji(model, first, second, is_paraphrase):
    assert (chances(model, [(first, second)])[0] >= 0.5) == is_paraphrase


def test_to_suspend_is_not_to_terminate(name, model, request):
    if name == "small":
        request.applymarker(pytest.mark.xfail(reason="a known failure, in the model card", strict=True))
    assert chances(model, [("Как приостановить договор?", "Как расторгнуть договор?")])[0] < 0.5


@pytest.mark.parametrize(
    "pair",
    [
        ("Гости уехали вчера утром.", "Гости отбыли позавчера утром."),
        ("Треть стада осталась на лугу.", "Три четверти стада осталось на лугу."),
    ],
)
def test_defaults_cross_encoder_does_not_overrule_a_differing_fact(shipped, pair):
    assert chances(shipped("default"), [pair])[0] < 0.5


def test_stress_marks_and_invisible_characters_change_no_score(model):
    plain = "Мэр открыл новую школу", "Новая школа открыта мэром"
    marked = "Мэ\u0301р откры\u0301л но\u2063вую шко\u034fлу", "Нóвая шко\ufe0fла открыта мэ\u0301ром"
    assert chances(model, [plain]) == chances(model, [marked])


def test_a_short_foreign_phrase_gets_the_warning(model):
    with pytest.warns(ParaphraseWarning, match="language"):
        model.predict([("Guten Morgen", "Good morning")])


def test_default_scales_smalls_score_where_small_is_sure_and_has_its_own_elsewhere(shipped):
    pairs = meaning("dev").pairs[::6]
    ours, first = (shipped(name).judge_.score(pairs) for name in ("default", "small"))
    settled, read = ours.stage == Stage.CHEAP_FEATURES, ours.stage == Stage.ALL_FEATURES
    assert set(ours.probability[settled] > 0.5) == {True, False}
    factor = np.median(logit(ours.probability[settled]) / logit(first.probability[settled]))
    sharpened = expit(factor * logit(first.probability))
    assert np.allclose(ours.probability[settled], sharpened[settled], rtol=1e-6, atol=0)
    assert np.array_equal(ours.precise[settled], first.precise[settled])
    assert read.any() and (ours.probability[read] != first.probability[read]).all()
    assert not np.isclose(ours.probability[read], sharpened[read], rtol=1e-9).any()
