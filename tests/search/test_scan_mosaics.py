"""A sentence or two here and there, reworded: each is doubtful alone, and together they are a patchwork."""

import numpy as np

from paraphrase.search import scan
from paraphrase.search.reuse.judging.mosaics import Runs, mosaic_support

SOURCE = """Самый известный случай гиперинфляции произошёл в Веймарской республике в 1923 году. Цены
удваивались каждые несколько дней, а рабочим выдавали зарплату дважды в день, чтобы они успели её
потратить. Купюрами топили печи, потому что это выходило дешевле, чем покупать дрова. Сбережения среднего
класса были полностью уничтожены. Остановить обесценение удалось лишь с введением рентной марки,
обеспеченной залогом земли и недвижимости. Абсолютный же рекорд принадлежит послевоенной Венгрии. Сильнее
всего от роста цен страдают люди с фиксированными доходами: пенсионеры, студенты и работники бюджетной
сферы. Должники, напротив, оказываются в выигрыше, поскольку возвращают долг обесценившимися деньгами."""
DOUBTFUL = """Больнее всего подорожание бьёт по тем, чей доход не меняется, например по бюджетникам и
пенсионерам. А вот тем, кто брал взаймы, оно выгодно, ведь отдавать приходится подешевевшие деньги."""
CLOSE = """Справиться с кризисом помогла только новая валюта, рентная марка, под которую заложили землю и
здания."""
ALSO_CLOSE = "Рабочие получали зарплату по два раза в день, ведь за несколько дней цены вырастали вдвое."
ASIDE = "Мы с одноклассниками долго спорили об этом на перемене."
OWN = """Я выбрал эту тему, потому что моя бабушка постоянно жалуется на магазины. Мне кажется, об этом
надо рассказывать ещё в школе."""


def test_a_doubtful_rewording_stands_once_the_same_source_is_drawn_on_again(write, shipped):
    shipped("small")
    source = write("source.txt", SOURCE)

    def marked(*parts):
        result = scan(write("essay.txt", " ".join(parts)), source)
        (document,) = result.documents
        return [result.texts[document.name][one.start : one.end] for one in document.passages]

    assert marked(DOUBTFUL, OWN) == []
    assert marked(DOUBTFUL, OWN, CLOSE, ASIDE, ALSO_CLOSE) == [DOUBTFUL, CLOSE, ALSO_CLOSE]


def support(*runs):
    """Each run is a row of `Runs`."""
    return mosaic_support(Runs(*map(np.array, zip(*runs, strict=True)))).tolist()


def test_a_run_gains_nothing_from_itself_a_long_passage_a_far_run_or_another_document():
    others = (0, 5, 32, 6, 1.0, True), (0, 5, 2, 1, 1.0, True), (1, 5, 39, 1, 1.0, True)
    assert support((0, 5, 30, 1, 0.5, True), *others)[0] == 0


def test_copying_from_one_source_does_not_tie_a_writer_to_a_classmate():
    _, outside, classmate = support(
        (0, 5, 1, 1, 0.9, True), (0, 6, 3, 1, 0.5, True), (0, 1, 5, 1, 0.5, False)
    )
    assert outside > classmate == 0
