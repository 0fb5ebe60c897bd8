import math

import pytest

from benchmarks.scan.plagdet import plagdet

CASE = (100, 200, 1000, 1100)


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ([CASE], (1, 1, 1, 1)),
        ([], (0, 0, 0, 1)),
        ([(100, 150, 1000, 1050)], (2 / 3, 1, 0.5, 1)),
        ([(100, 400, 1000, 1100)], (2 / 3, 0.5, 1, 1)),
        ([(100, 200, 0, 100)], (0, 0, 0, 1)),  # The right text, from the wrong place of the source.
        ([(100, 150, 1000, 1050), (150, 200, 1050, 1100)], (1 / math.log2(3), 1, 1, 2)),
        ([CASE, CASE], (1 / math.log2(3), 1, 1, 2)),
        ([CASE, (300, 310, 0, 10)], (2 / 3, 0.5, 1, 1)),
    ],
)
def test_one_case(found, expected):
    assert plagdet([([CASE], found)]) == pytest.approx(expected)


def test_every_case_weighs_the_same_and_stays_with_its_own_documents():
    long_case = (0, 9000, 0, 9000)
    assert plagdet([([CASE], [CASE]), ([long_case], []), ([], [long_case])]) == pytest.approx(
        (0.5, 0.5, 0.5, 1)
    )
