"""The word lists behind the rules."""

from typing import NamedTuple


class Person(NamedTuple):
    english: str
    russian: str
    gender: str


def _groups(text: str) -> list[list[str]]:
    return [[word.replace("_", " ") for word in group.split()] for group in text.split(",")]


_MEN = """
    Ivan Иван, Oleg Олег, Boris Борис, Anton Антон, Victor Виктор, Denis Денис, Maxim Максим, Igor Игорь,
    Sergey Сергей, Andrey Андрей, John Джон, David Дэвид, Robert Роберт, Michael Майкл, Thomas Томас, Nikita
    Никита, Petrov Петров, Smirnov Смирнов, Sokolov Соколов, Johnson Джонсон, Ahmed Ахмед, Timur Тимур
"""
_WOMEN = """
    Anna Анна, Maria Мария, Olga Ольга, Irina Ирина, Elena Елена, Nina Нина, Marina Марина, Laura Лаура,
    Alice Алиса, Emma Эмма, Julia Юлия, Diana Диана, Tatiana Татьяна, Katya Катя, Masha Маша, Linda Линда
"""
PEOPLE = [
    Person(english, russian, gender)
    for gender, names in (("masc", _MEN), ("femn", _WOMEN))
    for english, russian in _groups(names)
]

# Any word of a group in place of another changes the message. Russian nouns are grouped by gender.
NAMES = {
    "en": _groups("""
        Monday Tuesday Wednesday Thursday Friday Saturday Sunday, January February April June July August
        September October November December, Russia China France Germany Japan India Iraq Iran Syria Egypt
        Israel Canada Pakistan Ukraine Italy Spain, Moscow London Paris Berlin Tokyo Chicago Boston Baghdad
        Houston Seattle Cairo Beijing Toronto, California Texas Florida Ohio Virginia Alabama Michigan
        Colorado, Russian Chinese French German Japanese Syrian Canadian Turkish Pakistani British, Bush
        Obama Putin Blair Clinton Powell Smith Johnson Davis Sharon Miller Mandela Snowden, John David
        Michael Robert James Richard Paul Peter, Microsoft Google Apple Intel Oracle Samsung Boeing Sony
    """),
    "ru": _groups("""
        понедельник вторник четверг, пятница суббота, январь февраль март апрель май июнь июль август
        сентябрь октябрь ноябрь декабрь, россия германия франция япония индия сирия турция польша греция
        италия украина испания, китай египет иран ирак израиль пакистан афганистан непал йемен, москва
        казань самара прага одесса, петербург лондон париж берлин киев минск донецк новосибирск бостон,
        российский китайский французский немецкий японский сирийский турецкий американский украинский, путин
        медведев обама лавров песков кадыров навальный собянин трамп
    """),
}
ANTONYMS = {
    "en": _groups("""
        rose fell, rise fall, rises falls, rising falling, increased decreased, higher lower, won lost, wins
        loses, approved rejected, approves rejects, bought sold, buy sell, best worst, better worse, largest
        smallest, large small, big tiny, strong weak, before after, guilty innocent, good bad, black white,
        sitting standing, highest lowest, profit loss, confirmed denied, more less, man woman, boy girl, men
        women, northern southern, eastern western, opened closed, positive negative, supported opposed,
        success failure, always never, above below, inside outside, majority minority
    """),
    "ru": _groups("""
        вырасти упасть, повысить понизить, увеличить уменьшить, увеличиться уменьшиться, разрешить
        запретить, одобрить отклонить, купить продать, подтвердить опровергнуть, открыть закрыть, подорожать
        подешеветь, начать закончить, начаться закончиться, найти потерять, задержать отпустить, арестовать
        освободить, согласиться отказаться, поддержать осудить, сидеть стоять, большой маленький, новый
        старый, белый чёрный, высокий низкий, сильный слабый, северный южный, первый последний, хороший
        плохой, рост спад, мальчик старик, ввести отменить, улучшить ухудшить
    """),
}

# The first wording may give way to the second with no change of message.
SHORT_FORMS = {
    "en": _groups("""
        do_not don't, does_not doesn't, did_not didn't, is_not isn't, are_not aren't, cannot can't, was_not
        wasn't, will_not won't, has_not hasn't, it_is_a it's_a, I_am I'm, what_is what's, percent per_cent,
        United_States U.S., United_Nations UN, European_Union EU, chief_executive_officer CEO, Corp.
        Corporation, FBI Federal_Bureau_of_Investigation, SEC Securities_and_Exchange_Commission, Inc.
        Incorporated, World_Health_Organization WHO, CIA Central_Intelligence_Agency, Gov. Governor, Sen.
        Senator
    """),
    "ru": _groups("""
        в_РФ в_России, в_России в_РФ, в_США в_Соединенных_Штатах, с_США с_Соединенными_Штатами, в_ЕС
        в_Евросоюзе, в_Петербурге в_Санкт-Петербурге, в_ДТП в_аварии, миллионов млн, миллиардов млрд, рублей
        руб, километров км, МИД_РФ МИД_России, в_КНДР в_Северной_Корее, в_Госдуме в_Государственной_думе,
        глава_МВД министр_внутренних_дел, глава_МИД министр_иностранных_дел, СБ_ООН Совбеза_ООН
    """),
}
CHAT_SPELLINGS = {
    "en": _groups("""
        you u, your ur, please pls, thanks thx, because cuz, people ppl, tomorrow tmrw, about abt, really
        rly, want_to wanna, with w/, and &, don't dont, can't cant, I'm im, what wat, tonight tonite
    """),
    "ru": _groups("""
        что че, сейчас щас, пожалуйста плиз, спасибо спс, вообще ваще, сегодня седня, очень оч, сколько
        скока, только тока, когда када, тебя тя, меня мя, компьютер комп, телефон тел
    """),
}
