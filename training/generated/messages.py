"""Questions and remarks as they reach a help desk: inside greetings, signatures and templates."""

from collections.abc import Iterator
from random import Random

from paraphrase.pairs import Grade
from training.data.corpora import Corpus
from training.generated.rows import Row

_GREETINGS = {
    "en": """Hi,|Hello!|Good morning,|Dear support team,|Hey there,|Hi everyone, quick question:|Sorry to
        bother you, but|Hello, I hope you are well.|To whom it may concern:|Good afternoon, I have been your
        customer for many years and have a question,|Hi folks, I am new here and could not find this in the
        help pages so""",
    "ru": """Здравствуйте,|Добрый день!|Привет,|Уважаемая поддержка,|Подскажите, пожалуйста,|Извините за
        беспокойство, но|Всем привет, такой вопрос:|Доброе утро, я давно пользуюсь вашими услугами и хочу
        спросить,|Здравствуйте, я тут новичок и в справке ответа не нашёл, поэтому пишу вам,""",
}
_SIGNATURES = {
    "en": """Thanks!|Thank you in advance.|Best regards, Anna|Cheers, Tom|Sent from my phone|Any help is
        appreciated.|Kind regards, the accounts team|thanks a lot for your time, looking forward to your
        reply""",
    "ru": """Спасибо!|Заранее благодарю.|С уважением, Анна|Жду ответа.|Отправлено с телефона|Буду рад любой
        помощи.|С уважением, отдел закупок|спасибо за уделённое время, очень надеюсь на скорый ответ""",
}
_TEMPLATES = {
    "en": """Thank you for writing to us, one of our colleagues will get back to you as soon as possible
        regarding {}|This is an automatic notice from the service desk to say that a new request has been
        opened about {}|I have already written twice and phoned your office, and I would still like someone
        to help me with {}|We are sorry for the delay and want to assure you that our team is looking into
        {} and will be in touch""",
    "ru": """Благодарим за обращение, наш сотрудник свяжется с вами в ближайшее время, тема обращения:
        {}|Это автоматическое уведомление службы поддержки о том, что открыта новая заявка, её предмет {}|Я
        уже дважды писал и звонил в ваш офис, но меня по-прежнему беспокоит {}|Приносим извинения за
        задержку, {} уже на рассмотрении у наших специалистов, и скоро мы вам ответим""",
}
_SUBJECTS = {
    "en": """the refund,the return of your money|the broken screen,the cracked display|a late delivery,a
        delayed shipment|the invoice,the bill|a change of address,the new address|the warranty,the
        guarantee|a lost card,a missing card|the login problem,trouble signing in|a double charge,being
        charged twice|the gift voucher,the gift coupon|roaming in Spain|the loyalty points|closing the
        account|the noisy fan""",
    "ru": """возврат денег,возврат средств|разбитый экран,треснувший дисплей|задержка доставки,опоздание
        курьера|смена адреса,изменение адреса|гарантийный ремонт,ремонт по гарантии|потеря карты,утеря
        карты|ошибка входа,сбой авторизации|двойное списание,повторное списание|роуминг в Турции|бонусные
        баллы|закрытие счёта|шум вентилятора""",
}


def _choices(lists: dict[str, str], language: str) -> list[str]:
    return " ".join(lists[language].split()).split("|")


def wrapped_rows(corpus: Corpus, language: str, random: Random) -> Iterator[Row]:
    """Each pair keeps its grade. Different messages get one wrapping, and duplicates often get two."""

    def wrapping() -> tuple[str, str]:
        greeting, signature = (
            random.choice(_choices(lists, language)) for lists in (_GREETINGS, _SIGNATURES)
        )
        return random.choice([(greeting, signature), (greeting, signature), (greeting, ""), ("", signature)])

    for (first, second), grade in zip(corpus.pairs, corpus.grades, strict=True):
        ours = wrapping()
        theirs = ours if random.random() < (0.4 if grade else 0.8) else random.choice([wrapping(), ("", "")])
        yield f"{ours[0]} {first} {ours[1]}", f"{theirs[0]} {second} {theirs[1]}", Grade(grade)


def template_rows(language: str, count: int, random: Random) -> Iterator[Row]:
    """One long template around two subjects, or around two names of one subject."""
    subjects = [group.split(",") for group in _choices(_SUBJECTS, language)]
    for _ in range(count):
        template = random.choice(_choices(_TEMPLATES, language))
        same, other = random.sample(subjects, 2)
        yield (
            template.format(random.choice(same)),
            template.format(random.choice(other)),
            Grade.NON_PARAPHRASE,
        )
        if len(same) > 1 and random.random() < 0.4:
            yield template.format(same[0]), template.format(same[1]), Grade.PRECISE_PARAPHRASE
