"""A season's table, worked out from the Daily's attempts, for the site or for some players."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Case, Count, F, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from core.standings import best_total, ranked
from daily.models import Challenge
from leaderboards.models import FormerAttempt
from leaderboards.seasons import Season, points_by_total
from rounds.models import Attempt
from rulings.models import Ruling

FEWEST_FOR_A_TITLE = 2
SETTLING = timedelta(minutes=2)
"""After a day's close, by when a last move that beat it has been stored."""
_KEPT_SECONDS = 24 * 3600

Points = dict[int, bytearray]
"""By entrant, the points of each of the season's days. A day that was played gives at least 1."""
Results = dict[int, list[tuple[int | None, Any]]]
"""By the day's index in its season, each entrant and their score. None only fills the field."""


class Line(NamedTuple):
    entrant: int
    """A player's id, or a negative number for a member who has left since the season ended."""
    points: int
    days: Sequence[int]
    """The points of each day, and 0 for one without a result."""

    @property
    def player_id(self) -> int | None:
        return self.entrant if self.entrant > 0 else None


Placed = list[tuple[int, Line]]


class _Day(NamedTuple):
    round_id: int
    offset: int
    is_settled: bool


def table_of(season: Season) -> Placed:
    """The whole site's, with the day that is open as it stands now. Best first."""
    season_days = _days_of(season)
    settled = [day for day in season_days if day.is_settled]
    points: Points = {}
    if settled:
        key = _key_for(season, settled)
        points = cache.get_or_set(key, lambda: _add({}, season, settled), _KEPT_SECONDS) or {}
    return _place(season, _add(points, season, [day for day in season_days if not day.is_settled]))


def table_among(season: Season, players: Any = None) -> Placed:
    """As if only these had played, and never from the cache. `players` are ids, or a subquery."""
    return _place(season, _add({}, season, _days_of(season), players))


def table_from(season: Season, results: Results) -> Placed:
    """For a league that says for itself which scores count, and numbers its own entrants."""
    return _place(season, _award({}, season, results))


def champions_in(table: Placed) -> list[Line]:
    """Those who share first place. Nobody wins alone."""
    is_contest = len(table) >= FEWEST_FOR_A_TITLE
    return [line for place, line in table if place == 1 and is_contest]


def is_settled(season: Season) -> bool:
    """Only a ruling can change it now. Days keep their close when the site's time zone changes."""
    is_past = season.closes_at + SETTLING <= timezone.now()
    return is_past and all(day.is_settled for day in _days_of(season))


def rulings_version() -> int:
    """Grows whenever a ruling is imposed or lifted, since none is ever deleted."""
    return sum(Ruling.objects.aggregate(Count("pk"), Count("lifted_at")).values())


def _days_of(season: Season) -> list[_Day]:
    opened = Challenge.objects.filter(date__range=(season.first, season.last), round__isnull=False)
    settled_by = timezone.now() - SETTLING
    return [
        _Day(round_id, (day - season.first).days, closes_at <= settled_by)
        for round_id, day, closes_at in opened.order_by("date").values_list(
            "round", "date", "round__closes_at"
        )
    ]


def _key_for(season: Season, settled: Sequence[_Day]) -> str:
    """It names all that can change a closed day, so nothing has to clear the cache."""
    attempts = Attempt.objects.filter(round__in=[day.round_id for day in settled])
    state = (settled, attempts.count(), rulings_version(), FormerAttempt.objects.count())
    return f"season.{season.key}.{hashlib.sha256(repr(state).encode()).hexdigest()}"


def _add(points: Points, season: Season, days: Sequence[_Day], players: Any = None) -> Points:
    offsets = {day.round_id: day.offset for day in days}
    attempts = Attempt.objects.ranked().filter(round__in=offsets)
    if players is not None:
        attempts = attempts.filter(player__in=players)
    # Whoever leaves during a season is out of its table, but stays in each day's field.
    former = Case(When(former__left_at__gte=season.closes_at, then=-F("former__entrant")))
    entrant = Coalesce("player", former, output_field=FormerAttempt._meta.get_field("entrant"))
    results: Results = defaultdict(list)
    for round_id, who, total in attempts.values_list("round", entrant, "total"):
        results[offsets[round_id]].append((who, total))
    return _award(points, season, results)


def _award(points: Points, season: Season, results: Results) -> Points:
    length = len(season.dates)
    for offset, of_day in results.items():
        worth = points_by_total(total for _who, total in of_day)
        for who, total in of_day:
            if who is not None:
                points.setdefault(who, bytearray(length))[offset] = worth[total]
    return points


def _place(season: Season, points: Points) -> Placed:
    keep = season.best_days
    lines = (Line(who, best_total(days, keep=keep), days) for who, days in sorted(points.items()))
    return ranked(lines, key=lambda line: line.points)
