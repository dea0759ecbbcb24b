"""A player's own mistakes, as their reviews list them, and which of them are due."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from puzzles.models import Card
from reviews.models import ReviewedSeat
from reviews.selectors import RECENT_GAMES
from rulings.selectors import is_void

MOST_FROM_A_GAME = 3
LEAST_LOSS = 1.0


class OwnMistake(NamedTuple):
    game_id: str
    seat_id: int
    move: int

    @property
    def url(self) -> str:
        return reverse("own-puzzle", args=[self.game_id, self.move])


@dataclass(frozen=True, slots=True)
class Deck:
    due: list[OwnMistake]
    """Those that have come back, then new ones from the latest game first."""
    resting: list[datetime]
    """When each of the others comes back, the soonest first."""
    learnt: int


def deck_of(player: Player | None) -> Deck:
    """A mistake has no row until it is answered, so games of any age count without a backfill."""
    if player is None:
        return Deck([], [], 0)
    seats, now = _open_to_practice(player), timezone.now()
    cards = player.puzzle_cards.filter(seat__in=seats.values("seat"))
    due_at = {(seat, move): due for seat, move, due in cards.values_list("seat", "move", "due_at")}
    begun = seats.filter(seat__in=cards.exclude(due_at=None).values("seat"))
    returning = sorted(
        (due, found)
        for found in _mistakes_in(begun)
        if (due := due_at.get((found.seat_id, found.move)))
    )
    recent = _mistakes_in(seats.order_by("-finished_at")[:RECENT_GAMES])
    new = [found for found in recent if (found.seat_id, found.move) not in due_at]
    return Deck(
        due=[found for due, found in returning if due <= now] + new,
        resting=[due for due, _ in returning if due > now],
        learnt=sum(due is None for due in due_at.values()),
    )


def own_mistake(player: Player | None, game_id: str, move: str) -> OwnMistake | None:
    if player is None:
        return None
    in_game = _mistakes_in(_open_to_practice(player).filter(seat__game=game_id))
    return next((found for found in in_game if str(found.move) == move), None)


def card_for(mistake: OwnMistake) -> Card | None:
    return Card.objects.filter(seat=mistake.seat_id, move=mistake.move).first()


def is_due(card: Card | None) -> bool:
    return card is None or (card.due_at is not None and card.due_at <= timezone.now())


def _open_to_practice(player: Player) -> QuerySet[ReviewedSeat]:
    seats = ReviewedSeat.objects.filter(seat__player=player).exclude(is_void("seat__game"))
    return seats.exclude(seat__game__round__closes_at__gt=timezone.now())


def _mistakes_in(seats: QuerySet[ReviewedSeat]) -> list[OwnMistake]:
    return [
        OwnMistake(game_id, seat_id, move)
        for game_id, seat_id, habits in seats.values_list("seat__game", "seat", "habits")
        for move in _costliest(habits)
    ]


def _costliest(habits: dict[str, Any]) -> list[int]:
    cases = sorted((-loss, move) for listed in habits.values() for move, loss in listed)
    return [move for gain, move in cases[:MOST_FROM_A_GAME] if -gain >= LEAST_LOSS]
