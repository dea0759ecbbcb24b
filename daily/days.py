"""Days and months in the site's time zone."""

from calendar import Calendar, monthrange
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Self

from django.utils import timezone
from django.utils.formats import date_format

ONE_DAY = timedelta(days=1)
TIME_TO_FINISH = timedelta(hours=1)
FURTHEST_AHEAD = timedelta(days=730)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def begins_at(day: date) -> datetime:
    """In UTC, where adding an hour adds an hour even on the night when the clocks change."""
    return datetime.combine(day, time.min, timezone.get_default_timezone()).astimezone(UTC)


def closes_at(day: date) -> datetime:
    return begins_at(day + ONE_DAY) + TIME_TO_FINISH


def is_plannable(day: date) -> bool:
    return today() <= day <= today() + FURTHEST_AHEAD


def between(first: date, last: date) -> list[date]:
    """Both ends included."""
    return [first + ONE_DAY * offset for offset in range((last - first).days + 1)]


@dataclass(frozen=True, slots=True, order=True)
class Month:
    first: date

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(day.replace(day=1))

    def __str__(self) -> str:
        return date_format(self.first, "YEAR_MONTH_FORMAT")

    @property
    def last(self) -> date:
        return self.first.replace(day=monthrange(self.first.year, self.first.month)[1])

    @property
    def previous(self) -> Self:
        return self.of(self.first - ONE_DAY)

    @property
    def next(self) -> Self:
        return self.of(self.last + ONE_DAY)

    @property
    def weeks(self) -> list[list[date | None]]:
        """From Monday, like the rota. None stands for a day of another month."""
        return [
            [day if day.month == self.first.month else None for day in week]
            for week in Calendar().monthdatescalendar(self.first.year, self.first.month)
        ]

    @property
    def weekdays(self) -> list[date]:
        """Any seven days that can head the columns."""
        return Calendar().monthdatescalendar(self.first.year, self.first.month)[0]


class DayConverter:
    """In an address. A day or a month that does not exist is a 404."""

    regex = "2[0-9]{3}-[0-9]{2}-[0-9]{2}"

    def to_python(self, text: str) -> date:
        return date.fromisoformat(text)

    def to_url(self, day: date) -> str:
        return str(day)


class MonthConverter:
    regex = "2[0-9]{3}-[0-9]{2}"

    def to_python(self, text: str) -> Month:
        return Month(date.fromisoformat(f"{text}-01"))

    def to_url(self, month: Month) -> str:
        return f"{month.first:%Y-%m}"
