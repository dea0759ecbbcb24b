"""What a player's reviews say, taken together."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, F, QuerySet, Sum
from django.utils import timezone

from accounts.models import Player
from reviews.models import Performance
from rulings.selectors import is_void
from yatzy.review.habits import Habit

RECENT_GAMES = 100


class Slip(NamedTuple):
    loss: float
    game_id: str
    move: int


@dataclass(frozen=True, slots=True)
class Progress:
    luck: float
    luck_games: int
    accuracies: list[float]
    """Of the recent games that were played unaided, the oldest first."""
    slips: dict[Habit, list[Slip]]
    """In those games."""


def progress_of(player: Player, *, is_own: bool) -> Progress:
    performances = _performances(player).exclude(is_void("seat__game"))
    if not is_own:
        performances = performances.filter(hidden_until__lte=timezone.now())
    totals = performances.aggregate(games=Count("luck"), total=Sum("luck", default=0.0))
    unaided = performances.filter(accuracy__isnull=False).order_by("-finished_at")
    recent = list(unaided.values_list("accuracy", "seat__game", "habits")[:RECENT_GAMES])
    slips: dict[Habit, list[Slip]] = defaultdict(list)
    for _, game_id, habits in recent:
        for habit, mistakes in habits.items():
            slips[Habit(habit)] += [Slip(loss, game_id, move) for move, loss in mistakes]
    accuracies = [accuracy or 0.0 for accuracy, _, _ in reversed(recent)]
    return Progress(totals["total"], totals["games"], accuracies, slips)


def export(player: Player) -> list[Any]:
    performances = _performances(player).order_by("finished_at")
    named = {"game": F("seat__game"), "mistakes": F("habits"), "voided": is_void("seat__game")}
    return list(performances.values("luck", "accuracy", **named))


def _performances(player: Player) -> QuerySet[Performance]:
    return Performance.objects.filter(seat__player=player)
