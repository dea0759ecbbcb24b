import pytest

from reviews.presenters.wording import HABIT_WORDS
from yatzy.position import Fill, Keep, Position
from yatzy.review.habits import Habit, habit_behind
from yatzy.rules import CLASSIC, FORCED_CLASSIC
from yatzy.sheet import Sheet

NO_BONUS = {"fours": 0, "fives": 0, "sixes": 0}
NO_STRAIGHTS = {"small_straight": 30, "large_straight": 40}


@pytest.mark.parametrize(
    ("filled", "dice", "choice", "best", "habit"),
    [
        ({}, "12446", "chance", "ones", Habit.EARLY_CHANCE),
        ({}, "12446", "sixes", "ones", Habit.BONUS),
        ({}, "12444", "three_of_a_kind", "fours", Habit.BONUS),
        (NO_BONUS, "12333", "three_of_a_kind", "threes", Habit.WRONG_BOX),
        ({}, "23446", "yatzy", "ones", Habit.CROSSING_OUT),
        ({}, "55533", "full_house", (5, 5, 5), Habit.STOPPING_EARLY),
        ({}, "23456", (6,), "large_straight", Habit.THROWING_ON),
        ({}, "12466", (1, 2, 4), (6, 6), Habit.CHASING_STRAIGHTS),
        (NO_STRAIGHTS, "12466", (1, 2, 4), (6, 6), Habit.WRONG_DICE),
        ({}, "23455", (5, 5), (2, 3, 4, 5), Habit.MISSING_STRAIGHTS),
        ({}, "11266", (1, 1, 6, 6), (6, 6), Habit.KEEPING_TOO_MANY),
        ({}, "11266", (), (6, 6), Habit.KEEPING_TOO_FEW),
        ({}, "11266", (1, 1), (6, 6), Habit.WRONG_DICE),
    ],
)
def test_the_kind_of_a_mistake(filled, dice, choice, best, habit):
    position = Position(Sheet.of(CLASSIC, filled), tuple(map(int, dice)), 2)
    choices = [Fill(made) if isinstance(made, str) else Keep(made) for made in (choice, best)]
    assert habit_behind(position, *choices) is habit


def test_a_straight_that_is_not_due_is_not_being_chased():
    position = Position(Sheet.of(FORCED_CLASSIC), (1, 2, 3, 6, 6), 2)
    assert habit_behind(position, Keep((1, 2, 3)), Keep((1,))) is Habit.KEEPING_TOO_MANY


def test_every_kind_has_words():
    assert set(HABIT_WORDS) == set(Habit)
