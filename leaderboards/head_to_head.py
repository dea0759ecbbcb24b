"""People's records against each other, in all their online games. Voided ones don't count."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, Max, Q

from leaderboards.models import Encounter, Outcome
from leaderboards.selectors import Record


def records_between(
    player_ids: Collection[int], opponent_ids: Collection[int]
) -> dict[tuple[int, int], Record]:
    """By player and opponent, in one query. Two who have never met have an empty record."""
    counts = {name: Count("pk", filter=Q(outcome=name)) for name in Outcome.values}
    met = Encounter.objects.filter(player__in=player_ids, opponent__in=opponent_ids)
    pairs = met.values("player", "opponent").annotate(**counts)
    rows = pairs.values_list("player", "opponent", *Record._fields)
    return defaultdict(Record, {(row[0], row[1]): Record(*row[2:]) for row in rows})


def recent_opponents(player_id: int, most: int) -> list[int]:
    """Members only, the latest first."""
    met = Encounter.objects.filter(player=player_id, opponent__user__isnull=False)
    latest = met.values("opponent").annotate(last=Max("game__finished_at")).order_by("-last")
    return list(latest.values_list("opponent", flat=True)[:most])
