"""Kinds of mistake in words, and figures as they are shown."""

from django.utils.translation import gettext_lazy as _

from coach.wording.names import decimal
from yatzy.review.habits import Habit

HABIT_WORDS = {
    Habit.EARLY_CHANCE: (
        _("Spending Chance early"),
        _("Chance rescues a bad turn later. A low box is often the cheaper place for poor dice."),
    ),
    Habit.BONUS: (
        _("Giving up the bonus"),
        _("A top box is worth more than its points while the bonus is in reach."),
    ),
    Habit.CROSSING_OUT: (
        _("Crossing out the wrong box"),
        _("Give up the box that you expect least from, not the one that pays least today."),
    ),
    Habit.WRONG_BOX: (
        _("Scoring in the wrong box"),
        _("Weigh the points against what the box would bring if you left it open."),
    ),
    Habit.STOPPING_EARLY: (
        _("Scoring with throws to spare"),
        _("Before you score, see whether another throw could improve the dice at little risk."),
    ),
    Habit.THROWING_ON: (
        _("Throwing again with a good box on offer"),
        _("When the dice already fit a box well, take it."),
    ),
    Habit.CHASING_STRAIGHTS: (
        _("Chasing straights"),
        _("A straight with gaps seldom fills. Equal dice leave you more boxes to fall back on."),
    ),
    Habit.MISSING_STRAIGHTS: (
        _("Overlooking straights"),
        _("While a straight is open, look for a run before you keep a pair."),
    ),
    Habit.KEEPING_TOO_MANY: (
        _("Keeping too many dice"),
        _("Each die that you keep is one fewer that can come right. Let the spare ones go."),
    ),
    Habit.KEEPING_TOO_FEW: (
        _("Keeping too few dice"),
        _("A second pair or a high die can be worth holding on to."),
    ),
    Habit.WRONG_DICE: (
        _("Keeping the wrong dice"),
        _("Look at which boxes are still open before you choose what to collect."),
    ),
}
"""The name of each, and what to do about it."""


def signed(points: float) -> str:
    """To one decimal, with a true minus sign."""
    rounded = round(points, 1)
    sign = "+" if rounded > 0 else "−" if rounded < 0 else ""
    return f"{sign}{decimal(abs(rounded))}"


def tone(points: float) -> str:
    """A CSS class."""
    rounded = round(points, 1)
    return "is-up" if rounded > 0 else "is-down" if rounded < 0 else ""
