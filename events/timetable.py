"""When an event's rounds open and close. They are worked out once, and then stored."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from events.models import Schedule

_WEEK = timedelta(days=7)
_STEPS: dict[str, timedelta] = {Schedule.DAILY: timedelta(days=1), Schedule.WEEKLY: _WEEK}


class Slot(NamedTuple):
    opens_at: datetime | None
    """None if the organiser is to start it."""
    closes_at: datetime


def slots(
    schedule: str, rounds: int, *, start: datetime, end: datetime | None, zone: str
) -> list[Slot]:
    """A round of a series closes as the next opens, and the last at the end.

    Without an end the last is as long as the others, and any other event lasts a week.
    """
    step = _STEPS.get(schedule)
    if step is None:
        opens_at = None if schedule == Schedule.TOGETHER else start
        return [Slot(opens_at, end or later(start, _WEEK, zone))] * rounds
    openings = [start, *(later(start, step * index, zone) for index in range(1, rounds))]
    closes = [*openings[1:], end or later(start, step * rounds, zone)]
    return list(map(Slot, openings, closes))


def later(moment: datetime, days: timedelta, zone: str) -> datetime:
    """At the same time on the wall, even if the clocks change in between."""
    return (moment.astimezone(ZoneInfo(zone)) + days).astimezone(UTC)
