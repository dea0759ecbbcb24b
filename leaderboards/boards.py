"""Which boards there are, and the keys that their rows are stored under."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from yatzy.rules import RULES

RATINGS = "ratings"
PROVISIONAL_RATINGS = "ratings:provisional"
RATING_BOARDS = (RATINGS, PROVISIONAL_RATINGS)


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


def current_boards() -> list[str]:
    return [*(score_board(key, period) for key in RULES for period in Period), *RATING_BOARDS]
