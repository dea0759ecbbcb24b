"""A month as a calendar shows it."""

from calendar import Calendar, monthrange
from dataclasses import dataclass
from datetime import date
from typing import Self

from django.utils.formats import date_format

from daily import days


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
        return self.of(self.first - days.ONE_DAY)

    @property
    def next(self) -> Self:
        return self.of(self.last + days.ONE_DAY)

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
