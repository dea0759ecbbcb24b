"""How many of two friends' games count for their ratings."""

from datetime import datetime, time

from django.utils import timezone

from games.models import Game, Seat
from yatzy.setup import Allowed, Company, Setup

RATED_IN_A_DAY = 3


def is_agreed(setup: Setup) -> bool:
    """Friends asked for a rating. `Game.rated` says whether the game got one."""
    return setup.company is Company.FRIENDS and setup.allows(Allowed.RATING)


def has_room_today(one: int | None, other: int | None) -> bool:
    """A game takes its place as it begins, and keeps it if it is voided."""
    midnight = timezone.make_aware(datetime.combine(timezone.localdate(), time.min))
    begun = Seat.objects.filter(
        player=one,
        game__rated=True,
        game__started_at__gte=midnight,
        game__setup__company=Company.FRIENDS,
        game__seats__player=other,
    )
    return begun.count() < RATED_IN_A_DAY


def would_count(game: Game) -> bool:
    """If this waiting game, or a rematch of this one, began now."""
    people = [seat.player_id for seat in game.seating] + [hold.player_id for hold in game.held]
    return is_agreed(game.setup) and len(people) == 2 and has_room_today(*people)
