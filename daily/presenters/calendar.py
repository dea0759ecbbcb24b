"""A month of past days, with a player's own results."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import NotFound
from daily import days
from daily.days import Month
from daily.models import Attempt, Challenge
from daily.selectors import opened_days, streak_of


@dataclass(frozen=True, slots=True)
class CalendarDay:
    date: date
    challenge: Challenge | None
    attempt: Attempt | None
    """The viewer's own, if it counts."""


def present_calendar(month: Month, player: Player | None) -> dict[str, Any]:
    today, opened = days.today(), opened_days()
    first_day = opened.order_by("date").values_list("date", flat=True).first() or today
    if not Month.of(first_day) <= month <= Month.of(today):
        raise NotFound(_("There has been no Daily in that month."))

    challenges = {day.date: day for day in opened.filter(date__range=(month.first, month.last))}
    own = Attempt.objects.of(player).counted().with_rulings()
    own = own.filter(round__challenge__in=challenges.values())
    attempts = {attempt.challenge.date: attempt for attempt in own}
    hint = _(
        "Pick a day to see its board, or to play its dice unranked. "
        "A day that you played shows your score."
    )
    if first_day == today:
        hint = _("Today is this site’s first Daily. From tomorrow, past days gather here.")
    return {
        "month": month,
        "previous": month.previous if month > Month.of(first_day) else None,
        "next": month.next if month < Month.of(today) else None,
        "weeks": [
            [day and CalendarDay(day, challenges.get(day), attempts.get(day)) for day in week]
            for week in month.weeks
        ],
        "today": today,
        "hint": hint,
        "streak": streak_of(player),
    }
