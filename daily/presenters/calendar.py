"""A month of past days, with a player's own results."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import NotFound
from daily import days
from daily.models import Attempt, Challenge
from daily.months import Month
from daily.streaks import streak_of


@dataclass(frozen=True, slots=True)
class Cell:
    date: date
    challenge: Challenge | None
    attempt: Attempt | None
    """The viewer's own, if it counts."""


def present_calendar(month: Month, player: Player | None) -> dict[str, Any]:
    today = days.today()
    opened = Challenge.objects.filter(closes_at__isnull=False)
    first_day = opened.order_by("date").values_list("date", flat=True).first() or today
    if not Month.of(first_day) <= month <= Month.of(today):
        raise NotFound(_("There has been no Daily in that month."))

    challenges = {day.date: day for day in opened.filter(date__range=(month.first, month.last))}
    own = player.daily_attempts.counted() if player else Attempt.objects.none()
    own = own.with_rulings().filter(challenge__in=challenges.values()).select_related("challenge")
    attempts = {attempt.challenge.date: attempt for attempt in own}
    return {
        "month": month,
        "previous": month.previous if month > Month.of(first_day) else None,
        "next": month.next if month < Month.of(today) else None,
        "weeks": [
            [day and Cell(day, challenges.get(day), attempts.get(day)) for day in week]
            for week in month.weeks
        ],
        "today": today,
        "is_first_day": first_day == today,
        "streak": streak_of(player),
    }
