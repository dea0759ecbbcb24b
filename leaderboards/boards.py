"""Which boards there are, and the keys that their rows are stored under."""

from datetime import date, datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from yatzy.rules import RULES

RATINGS = "ratings"
PROVISIONAL_RATINGS = "ratings:provisional"
RATING_BOARDS = (RATINGS, PROVISIONAL_RATINGS)
RECENT = "recent:"
"""Starts the keys of the boards that no single game decides."""
ACCURACY = f"{RECENT}accuracy"
STREAKS = f"{RECENT}streak:"
LONGEST_STREAKS = f"{STREAKS}longest"


class Period(models.TextChoices):
    TODAY = "today", _("Today")
    WEEK = "week", _("This week")
    ALL_TIME = "all", _("All time")


def score_board(rules_key: str, period: str, moment: datetime | None = None) -> str:
    """The board of the day or week that holds this moment. Weeks begin on Monday."""
    if period == Period.ALL_TIME:
        return f"{rules_key}:{period}"
    day = timezone.localdate(moment)
    start = day - timedelta(days=day.weekday() if period == Period.WEEK else 0)
    return f"{rules_key}:{period}:{start}"


def open_score_boards(rules_key: str, moment: datetime) -> list[str]:
    """The boards, among those shown now, that a score from this moment belongs on."""
    return [
        board
        for period in Period
        if (board := score_board(rules_key, period)) == score_board(rules_key, period, moment)
    ]


def mean_board(rules_key: str) -> str:
    return f"{RECENT}mean:{rules_key}"


def streak_board(day: date | None = None) -> str:
    """The runs that are alive on a day, by default today."""
    return f"{STREAKS}{day or timezone.localdate()}"


def is_statistic(board: str) -> bool:
    """A mean or an accuracy, which is stored in tenths, and which a private profile hides."""
    return board.startswith(RECENT) and not board.startswith(STREAKS)


def current_boards() -> list[str]:
    return [
        *(score_board(key, period) for key in RULES for period in Period),
        *RATING_BOARDS,
        *map(mean_board, RULES),
        ACCURACY,
        LONGEST_STREAKS,
        streak_board(),
        streak_board(timezone.localdate() + timedelta(days=1)),
    ]
