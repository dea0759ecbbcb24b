"""Reading days, and a player's attempts and streak."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from daily import days
from daily.models import Attempt, Challenge
from rounds.models import voided


def opened_days() -> QuerySet[Challenge]:
    """What is planned for a day stays a surprise until it opens."""
    return Challenge.objects.filter(round__isnull=False).select_related("round")


def attempt_of(player: Player | None, day: date) -> Attempt | None:
    return Attempt.objects.of(player).own().filter(round__challenge__date=day).first()


@dataclass(frozen=True, slots=True)
class Streak:
    """Days in a row on which a player finished the Daily."""

    current: int = 0
    best: int = 0


def runs_in(finished: Iterable[date]) -> dict[date, int]:
    """For each day, oldest first: the days in a row up to and with it."""
    runs: dict[date, int] = {}
    for day in sorted(finished):
        runs[day] = runs.get(day - days.ONE_DAY, 0) + 1
    return runs


def streak_in(finished: Iterable[date], *, first_playable: date) -> Streak:
    """A run is current until the day after its last can no longer be finished."""
    if not (runs := runs_in(finished)):
        return Streak()
    last = max(runs)
    return Streak(runs[last] if last + days.ONE_DAY >= first_playable else 0, max(runs.values()))


def streak_of(player: Player | None) -> Streak:
    under_way = Q(ended_at__isnull=True, round__closes_at__gt=timezone.now())
    attempts = Attempt.objects.of(player).own()
    attempts = attempts.filter(Q(total__isnull=False) | under_way, ~voided())
    rows = list(attempts.values_list("round__challenge__date", "total"))
    playable = [days.today(), *(day for day, total in rows if total is None)]
    finished = (day for day, total in rows if total is not None)
    return streak_in(finished, first_playable=min(playable))


def streak_at(attempt: Attempt) -> int:
    """The run that ended with this attempt, whatever has happened since."""
    day = attempt.challenge.date
    own = Attempt.objects.of(attempt.player).counted().filter(round__challenge__date__lte=day)
    finished = own.values_list("round__challenge__date", flat=True)
    return streak_in(finished, first_playable=day + days.ONE_DAY).current
