"""What a player's reviews say, taken together."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Sum
from django.utils import timezone

from accounts.models import Player
from reviews.models import ReviewedSeat
from rulings.selectors import is_void
from yatzy.review.habits import Habit

RECENT_GAMES = 100


class PastMistake(NamedTuple):
    loss: float
    game_id: str
    move: int


@dataclass(frozen=True, slots=True)
class Progress:
    luck: float
    luck_games: int
    accuracies: list[float]
    """Of the recent games that were played unaided, the oldest first."""
    mistakes: dict[Habit, list[PastMistake]]
    """In those games."""


def progress_of(player: Player, *, is_own: bool) -> Progress:
    seats = ReviewedSeat.objects.filter(seat__player=player).exclude(is_void("seat__game"))
    if not is_own:
        seats = seats.filter(hidden_until__lte=timezone.now())
    totals = seats.aggregate(games=Count("luck"), total=Sum("luck", default=0.0))
    unaided = seats.filter(accuracy__isnull=False).order_by("-finished_at")
    recent = list(unaided.values_list("accuracy", "seat__game", "habits")[:RECENT_GAMES])
    by_habit: dict[Habit, list[PastMistake]] = defaultdict(list)
    for _, game_id, habits in recent:
        for habit, mistakes in habits.items():
            by_habit[Habit(habit)] += [PastMistake(loss, game_id, move) for move, loss in mistakes]
    accuracies = [accuracy or 0.0 for accuracy, _, _ in reversed(recent)]
    return Progress(totals["total"], totals["games"], accuracies, by_habit)
