"""What the home page, the profile and the admin show of the Daily. None writes anything."""

from dataclasses import dataclass

from django import template
from django.http import HttpRequest

from accounts.models import Player
from accounts.visitors import visitor_of
from daily import days, standings
from daily.models import Attempt, Challenge, suspected
from daily.streaks import Streak, streak_of

register = template.Library()

RESULTS_IN_PROFILE = 7


@dataclass(frozen=True, slots=True)
class Today:
    challenge: Challenge
    attempt: Attempt | None
    streak: Streak


@dataclass(frozen=True, slots=True)
class DailyRecord:
    streak: Streak
    finished: int
    badges: int
    latest: list[Attempt]


@register.simple_tag
def daily_today(request: HttpRequest) -> Today:
    challenge, player = Challenge.planned_for(days.today()), visitor_of(request).player
    return Today(challenge, standings.attempt_of(player, challenge), streak_of(player))


@register.simple_tag
def daily_record(player: Player | None) -> DailyRecord | None:
    if not player or player.pk is None:
        return None
    results = player.daily_attempts.counted()
    newest_first = results.with_rulings().select_related("challenge").order_by("-challenge__date")
    latest = list(standings.with_ranks(newest_first)[:RESULTS_IN_PROFILE])
    if not latest:
        return None
    return DailyRecord(streak_of(player), results.count(), results.with_badge().count(), latest)


@register.simple_tag
def daily_flag_count() -> int:
    """Flags of the last week, for the admin's first page."""
    recent = Attempt.objects.filter(challenge__date__gt=days.today() - 7 * days.ONE_DAY)
    return recent.filter(suspected()).count()
