import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase.text.knowledge.stopwords import NEGATIONS
from paraphrase.text.language import has_cyrillic, is_russian
from paraphrase.translators.gloss import GlossTranslator, gloss_word


@pytest.mark.parametrize(
    ("word", "english"),
    [
        ("собаками", "dog"),
        ("арестовали", "arrest"),
        ("кислородом", "oxygen"),
        ("Фотосинтез", "Photosynthesis"),
        ("самолёт", "plane"),
        ("соба\u0301ка", "dog"),
        ("Москве", "Moscow"),
        ("Бастрыкину", "Bastrykin"),
        ("СОБАКА", "DOG"),
        ("собака-робот", "dog-robot"),
        ("iPhone", "iPhone"),
        ("", ""),
    ],
)
def test_a_word_form_gets_its_lemma_s_english_or_a_transliteration(word, english):
    assert gloss_word(word) == english


@pytest.mark.parametrize("word", sorted(filter(has_cyrillic, NEGATIONS)))
def test_a_negation_stays_a_negation(word):
    assert gloss_word(word) in NEGATIONS


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Суд не арестовал 2,5 мэра!", "Court not arrest 2,5 mayor!"),
        ("Закон ЕС против Apple", "Law European union against Apple"),
        ("Интервью с К.Петровым", "Interview with K.Petrov"),
        ("The word да means yes", "The word да means yes"),
    ],
)
def test_only_the_russian_words_of_a_russian_text_change(text, english):
    assert GlossTranslator().translate([text]) == [english]


@given(st.text("абвдеёжйоъьяВЁЬЯ-. \u0301", max_size=60).filter(is_russian))
def test_no_russian_letter_is_left_but_a_lone_sign(text):
    [english] = GlossTranslator().translate([text])
    assert not has_cyrillic(english.lower().replace("ь", "").replace("ъ", ""))


def test_the_gloss_shares_most_words_with_a_real_translation(data):
    from benchmarks.papers.gloss import overlap
    from training.data import corpora

    recorded = corpora.recorded_translations("yandex")
    texts = [first for first, _ in corpora.paraphraser("dev").pairs[::3]]
    assert overlap(GlossTranslator().translate(texts), [recorded[text] for text in texts]) > 0.7
