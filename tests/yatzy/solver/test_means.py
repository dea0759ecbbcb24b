"""The mean of perfect play under house rules, against what other solvers found."""

import os

import pytest

from yatzy.house import rules_of
from yatzy.solver import table_mean
from yatzy.solver.builder.solve import solve

EIGHTEEN_BOXES = "five_of_a_kind:off,tower:off,full_straight:30,bonus:50,saved_throws:off"


def large(*case):
    skip = pytest.mark.skipif(not os.environ.get("LARGE_SOLVES"), reason="set LARGE_SOLVES=1")
    return pytest.param(*case, marks=skip)


@pytest.mark.parametrize(
    ("sheet", "house", "library", "mean"),
    [
        # Verhoeff, "How to Maximize Your Score in Solitaire Yahtzee"
        ("classic", "joker:free", "numba", 254.5896),
        ("classic", "joker:free", "numpy", 254.5896),
        ("classic", "joker:none", "numba", 245.8708),
        ("classic", "joker:none", "numpy", 245.8708),
        ("scandinavian", "yatzy:50+dice", "numba", 256.4142),
        ("scandinavian", "bonus:25,alike:on", "numba", 226.8619),
        large("scandinavian", "yatzy:50+dice", "numpy", 256.4142),
        large("scandinavian", "bonus:25,alike:on", "numpy", 226.8619),
        large("scandinavian", "saved_throws:on", "numba", 280.4109),
        large("scandinavian", "saved_throws:on", "numpy", 280.4109),
        large("maxi", EIGHTEEN_BOXES, "numba", 331.9040),
        large("maxi", EIGHTEEN_BOXES, "numpy", 331.9040),
        # jokkebk/maxiyatzy
        large("maxi", "bonus:50,bonus_at:75,saved_throws:off", "numba", 383.305),
    ],
)
def test_the_mean_is_the_known_one(sheet, house, library, mean):
    table = solve(rules_of(sheet, house), threads=1, library=library)
    assert table_mean(table) == pytest.approx(mean, abs=0.002)
