"""The weekly rota: what a day has when nobody has scheduled it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from random import Random

from django.db import transaction

from daily import days
from daily.ideas import IDEAS
from daily.models import Challenge, RotaDay
from daily.plans import Plan
from yatzy.rules import CLASSIC
from yatzy.setup import Setup

NEW_SITE = (
    *("classic", "scandinavian", "final-four", "forced-scandinavian"),
    *("bonus-bonanza", "maxi", "scandinavian"),
)
"""From Monday: keys of sheets and of ideas. It holds until a rota is saved."""


@dataclass(frozen=True, slots=True)
class Rota:
    week: Sequence[RotaDay]
    first_day: date | None = None
    """On a site that has had no Daily yet. That day needs no solving, and no explaining."""

    def plan_for(self, day: date) -> Plan:
        entry = self.week[day.weekday()]
        if entry.idea not in IDEAS:
            return entry.plan
        if day == self.first_day:
            return Plan(Setup(CLASSIC))
        return replace(entry.plan, setup=_setup_of(entry.idea, day))

    def day(self, day: date) -> Challenge:
        """Unsaved."""
        return Challenge(date=day, is_by_rota=True).take(self.plan_for(day))


@lru_cache(maxsize=256)
def _setup_of(idea: str, day: date) -> Setup:
    """Drawn from the date, so that the calendar shows the sprint that the day will have."""
    return IDEAS[idea].setup(Random(f"{idea} {day}"))


def entry(weekday: int, key: str, *, wants_medals: bool) -> RotaDay:
    """Unsaved, for the key of a sheet or of an idea."""
    made = RotaDay(weekday=weekday, rules_key=key, wants_medals=wants_medals)
    if idea := IDEAS.get(key):
        made.idea, made.rules_key, made.house = key, idea.sheet, idea.house
    return made


def read() -> Rota:
    if week := list(RotaDay.objects.order_by("weekday")):
        return Rota(week)
    week = [entry(weekday, key, wants_medals=key in IDEAS) for weekday, key in enumerate(NEW_SITE)]
    has_begun = Challenge.objects.filter(round__isnull=False).exists()
    return Rota(week, first_day=None if has_begun else days.today())


def planned_for(day: date) -> Challenge:
    return Challenge.objects.filter(date=day).first() or read().day(day)


@transaction.atomic
def save(week: Sequence[RotaDay]) -> None:
    """Days that have opened or are scheduled stay as they are."""
    columns = [field.name for field in RotaDay._meta.concrete_fields if not field.primary_key]
    RotaDay.objects.bulk_create(
        week, update_conflicts=True, unique_fields=["weekday"], update_fields=columns
    )
    following = Challenge.objects.filter(is_by_rota=True, round=None, date__gte=days.today())
    for challenge in following.select_for_update(no_key=True).order_by("date"):
        challenge.take(Rota(week).plan_for(challenge.date)).save()
