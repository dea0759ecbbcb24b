"""When a repeating event runs: at the same times on the wall, whatever the clocks do."""

from calendar import monthrange
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from clubs.models import Every, Series
from events.timetable import later

SHORTEST_GAP = {Every.WEEK.value: timedelta(days=7), Every.MONTH.value: timedelta(days=28)}


class Run(NamedTuple):
    starts_at: datetime
    ends_at: datetime


def run_of(series: Series, number: int) -> Run:
    """The first is number 0."""
    zone = series.latest.zone
    first = series.first_start.astimezone(ZoneInfo(zone)).date()
    if series.every == Every.WEEK:
        gap = timedelta(weeks=number)
    else:
        gap = _months_after(first, number) - first
    return Run(later(series.first_start, gap, zone), later(series.first_end, gap, zone))


def _months_after(day: date, months: int) -> date:
    """A month that lacks the day gives its last."""
    years, month = divmod(day.month - 1 + months, 12)
    year = day.year + years
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
