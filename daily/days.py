"""When a day begins and closes in the site's time zone, and which sheet it has by default."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from yatzy.rules import CLASSIC, FORCED_CLASSIC, FORCED_SCANDINAVIAN, MAXI, SCANDINAVIAN, Rules

ONE_DAY = timedelta(days=1)
TIME_TO_FINISH = timedelta(hours=1)
ROTA = (CLASSIC, SCANDINAVIAN, FORCED_CLASSIC, CLASSIC, FORCED_SCANDINAVIAN, MAXI, SCANDINAVIAN)
"""From Monday."""


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def begins_at(day: date) -> datetime:
    """In UTC, where adding an hour adds an hour even on the night when the clocks change."""
    return datetime.combine(day, time.min, timezone.get_default_timezone()).astimezone(UTC)


def closes_at(day: date) -> datetime:
    return begins_at(day + ONE_DAY) + TIME_TO_FINISH


def rota_rules(day: date) -> Rules:
    return ROTA[day.weekday()]


def between(first: date, last: date) -> list[date]:
    """Both ends included."""
    return [first + ONE_DAY * offset for offset in range((last - first).days + 1)]
