from random import Random

import pytest

from paraphrase.text.language import has_cyrillic
from training.generated import generated_pairs
from training.generated.edits import antonym, change_number, flip_negation
from training.generated.family import parse_members, read_families
from training.generated.noise import number_in_words
from training.generated.roles import russian_wordings
from training.generated.topics import topic_rows
from training.planted.clauses import other_focus, other_voice
from training.planted.grammar import other_tense, without_a_limit
from training.planted.noun_phrases import NounPhrases
from training.planted.rewordings import substitutions


def test_brackets_give_look_alikes_and_near_paraphrases():
    members = parse_members("Tea is [hot>cold][+ today]. | The tea is warm. | !Is tea hot?")
    assert members.same == ["Tea is hot.", "The tea is warm."]
    assert members.near == ["Tea is hot today."]
    assert members.different == ["Tea is cold.", "Is tea hot?"]


def test_every_family_is_well_formed_in_both_languages():
    for family in read_families(Random(0)):
        for language, members in family.members.items():
            texts = members.same + members.near + members.different
            assert len(members.same) >= 2 and members.different, family.seed
            assert set(members.same).isdisjoint(members.near + members.different), family.seed
            assert set("".join(texts)).isdisjoint("[]{}|>"), family.seed
            assert has_cyrillic("".join(texts)) == (language == "ru"), family.seed


@pytest.mark.parametrize(
    ("edit", "language", "text", "expected"),
    [
        (antonym, "ru", "Цены выросли", "Цены упали"),
        (flip_negation, "ru", "Суд арестовал мэра", "Суд не арестовал мэра"),
        (flip_negation, "en", "The shop is not open", "The shop is open"),
        (flip_negation, "en", "Is it true that the shop is open?", None),
        (other_tense, "ru", "Совет принял закон", "Совет примет закон"),
        (other_tense, "ru", "Завод выпускает станки", "Завод будет выпускать станки"),
        (other_tense, "ru", "Автор писал о войне", None),
        (other_tense, "en", "They have signed the deal", "They will sign the deal"),
        (without_a_limit, "en", "Only members may vote.", "Members may vote."),
        (without_a_limit, "en", "We pay unless the goods are late.", "We pay."),
        (without_a_limit, "ru", "Он не только пел", None),
        (other_voice, "en", "The guard was attacked by a dog", "The guard attacked a dog"),
        (other_voice, "en", "She sold him a car.", "He sold her a car."),
        (other_voice, "en", "She sells her car.", None),
        (other_voice, "ru", "Ученик удивил учительницу", "Ученик был удивлен учительницей"),
        (other_voice, "ru", "Ученик решил задачу", None),
        (change_number, "en", "No figure here", None),
        (number_in_words, "ru", "Пришли 25 человек", "Пришли двадцать пять человек"),
        (number_in_words, "ru", "Пришло около 25 человек", "Пришло около 25 человек"),
    ],
)
def test_edits_stay_grammatical_or_decline(edit, language, text, expected):
    assert edit(text, language, Random(0)) == expected


def test_a_focus_word_stands_before_two_different_phrases():
    texts = other_focus("She works at night.", "en", Random(1))
    assert set(texts) == {"Only she works at night.", "She works only at night."}
    assert other_focus("She works only at night.", "en", Random(1)) is None


@pytest.mark.parametrize(
    ("language", "seen", "text", "expected"),
    [
        ("en", "two plants", "He spoke of its plant in Leeds.", "He spoke of its plants in Leeds."),
        ("en", "some advice", "He spoke of his advice to us.", None),
        ("ru", "корм лошади", "Корм для лошадей подорожал", "Корм для лошади подорожал"),
    ],
)
def test_a_count_changes_only_to_a_form_that_people_use(language, seen, text, expected):
    assert NounPhrases([seen] * 2, language, Random(0)).other_count(text) == expected


def test_another_ending_is_not_taken_for_a_rewriters_synonym():
    text = "We met the teacher at the school"
    assert list(substitutions((text, text.replace("teacher", "tutor")))) == [(3, 4, ["tutor"])]
    assert list(substitutions((text, text.replace("teacher", "teachers")))) == []


def test_mixed_pairs_are_repeatable_and_dev_shares_no_text_with_train(data):
    train, dev = generated_pairs("mixed", "train"), generated_pairs("mixed", "dev")
    assert dev.pairs == generated_pairs("mixed", "dev").pairs
    assert {text for pair in train.pairs for text in pair}.isdisjoint(
        text for pair in dev.pairs for text in pair
    )
    assert not any(all(map(has_cyrillic, pair)) for pair in train.pairs)
    assert 0.35 < (train.grades > 0).mean() < 0.55


def test_the_object_comes_first_only_where_its_ending_marks_it():
    assert russian_wordings("банк", "купить", "фирма") == [
        "банк купил фирму",
        "фирма была куплена банком",
        "фирму купил банк",
    ]
    assert russian_wordings("фирма", "купить", "банк") == ["фирма купила банк", "банк был куплен фирмой"]


def test_topics_pair_wordings_as_duplicates_and_neighbours_as_not():
    grades = {(first, second): grade for first, second, grade in topic_rows("en", Random(0))}
    assert grades["Do ghosts exist?", "Are ghosts real?"] > 0
    assert grades["Do ghosts exist?", "Have you ever seen a ghost?"] == 0
