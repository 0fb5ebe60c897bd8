import pytest

from paraphrase.text.language import language_of
from paraphrase.translators.english import is_english

FOREIGN = [
    "Der Hund schläft auf dem Sofa",
    "Die Regierung hat das Gesetz nicht verabschiedet",
    "Le président a signé la loi",
    "Je ne sais pas",
    "El perro duerme en el sofá de la casa",
    "Il governo ha approvato la legge sulla scuola",
    "O governo não aprovou a lei",
    "Ik heb het niet gezien",
    "Rząd nie przyjął ustawy",
    "Президент підписав закон",
    "Сёння ў Мінску ідзе дождж",
    "Бүгін ауа райы жақсы",
    "Влада је усвојила закон",
    "Това е първият закон",
    "法院逮捕了市长",
    "iPhone 15を発表しました",
    "Η γάτα κοιμάται",
    "اعتقلت المحكمة العمدة",
    "बिल्ली सो रही है",
]
ENGLISH = [
    "",
    "12:30",
    "Oscar de la Hoya wins",
    "Edwin van der Sar retires",
    "Beyoncé visits São Paulo café",
    "Crème brûlée à la mode is a dessert of the house",
    "Two die in Los Angeles fire",
    "NATO Soldier Killed in Afghanistan",
    "UN Invites Iran to Peace Conference",
    "lol u gonna luv dis im sure",
    "teh goverment recieved a leter",
    "Beijing (北京) hosts the games",
    "α + β = γ holds",
    "He said “je ne sais quoi” and left the room",
]
RUSSIAN = ["Партия «Батьківщина» выиграла выборы", "че та ваще болъше не хочу", "Съезд объявил о Citroën"]


@pytest.mark.parametrize("text", FOREIGN)
def test_other_languages_are_foreign(text):
    assert (language_of(text, sure=True), is_english(text)) == ("other", False)


@pytest.mark.parametrize("text", ENGLISH)
def test_names_slang_and_typos_stay_english(text):
    assert (language_of(text, sure=True), is_english(text)) == ("en", True)


@pytest.mark.parametrize("text", RUSSIAN)
def test_names_slang_and_typos_stay_russian(text):
    assert (language_of(text, sure=True), is_english(text)) == ("ru", False)


@pytest.mark.parametrize("text", ["Guten Morgen", "Merci beaucoup", "Hola amigo", "Dzień dobry", "猫"])
def test_a_short_phrase_is_not_taken_for_english(text):
    assert not is_english(text)


def test_no_sentence_of_the_corpora_is_foreign(data):
    from training.data import corpora

    pairs = corpora.paraphraser("train").pairs + corpora.msrp("train").pairs + corpora.paws("train").pairs
    assert [text for pair in pairs for text in pair if language_of(text, sure=True) == "other"] == []


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        (
            "other",
            "Guten Morgen|Merci beaucoup|Buenos días|Ich liebe dich|Grazie mille|Dzień dobry|Добрий день",
        ),
        (
            "en",
            "A red van|Die hard|No problem|Los Angeles|Con man|de facto leader|lol u r gr8|42",
        ),
        ("ru", "Привет всем|Да|Вышел Samsung Galaxy Note|щас приду"),
    ],
)
def test_short_phrases_are_told_apart(language, texts):
    assert {text for text in texts.split("|") if language_of(text) != language} == set()
