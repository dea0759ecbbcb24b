"""The weeks and months of the Daily's league, and what a day's placing is worth."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from daily import days

MOST_POINTS = 100


class Span(models.TextChoices):
    WEEK = "week", _("Week")
    MONTH = "month", _("Month")


BEST_DAYS = {Span.WEEK: 5, Span.MONTH: 20}
"""How many days count. Someone who plays only on working days loses nothing by it."""


def points_by_total(totals: Iterable[int]) -> dict[int, int]:
    """What each of a day's scores earns: among five 83, 67, 50, 33 and 17.

    The mean is 50 however many play, so no day is worth more than another. Equal scores split
    the points of their places, or a sprint, where many tie, would be.
    """
    counts = Counter(totals)
    points, lower, field = {}, 0, counts.total()
    for total, equal in sorted(counts.items()):
        points[total] = max(1, round(MOST_POINTS * (lower + (equal + 1) / 2) / (field + 1)))
        lower += equal
    return points


@dataclass(frozen=True, slots=True, order=True)
class Season:
    """Made of dates, not hours, so a change of the clocks moves no day to another season."""

    span: Span
    first: date

    @classmethod
    def of(cls, span: str, day: date) -> Self:
        if span == Span.WEEK:
            return cls(Span.WEEK, day - timedelta(days=day.weekday()))
        return cls(Span.MONTH, day.replace(day=1))

    @classmethod
    def current(cls, span: str) -> Self:
        return cls.of(span, days.today())

    @classmethod
    def from_key(cls, key: str) -> Self:
        """Raises ValueError for a week or a month that does not exist."""
        if "W" in key:
            return cls(Span.WEEK, date.fromisoformat(f"{key}-1"))
        return cls(Span.MONTH, date.fromisoformat(f"{key}-01"))

    def __str__(self) -> str:
        if self.span == Span.MONTH:
            return date_format(self.first, "YEAR_MONTH_FORMAT")
        year, week, _weekday = self.first.isocalendar()
        return gettext("Week %(week)d, %(year)d") % {"week": week, "year": year}

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self])

    @property
    def key(self) -> str:
        """2027-W09 or 2027-03."""
        return f"{self.first:%G-W%V}" if self.span == Span.WEEK else f"{self.first:%Y-%m}"

    @property
    def last(self) -> date:
        if self.span == Span.WEEK:
            return self.first + timedelta(days=6)
        return days.Month(self.first).last

    @property
    def dates(self) -> list[date]:
        return days.between(self.first, self.last)

    @property
    def best_days(self) -> int:
        return BEST_DAYS[self.span]

    @property
    def previous(self) -> Self:
        return self.of(self.span, self.first - days.ONE_DAY)

    @property
    def next(self) -> Self:
        return self.of(self.span, self.last + days.ONE_DAY)

    @property
    def closes_at(self) -> datetime:
        return days.closes_at(self.last)

    @property
    def is_over(self) -> bool:
        return self.closes_at <= timezone.now()


def seasons_over_since(day: date) -> Iterator[Season]:
    """The weeks and then the months that have ended, from those that hold this day."""
    for span in Span:
        season = Season.of(span, day)
        while season.is_over:
            yield season
            season = season.next


class SeasonConverter:
    """In an address. A week or a month that does not exist is a 404."""

    regex = "2[0-9]{3}-W?[0-9]{2}"

    def to_python(self, key: str) -> Season:
        return Season.from_key(key)

    def to_url(self, season: Season) -> str:
        return season.key
