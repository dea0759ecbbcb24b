"""From the home page's choices to a table."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import Player
from games import limits
from games.models import Game, Level, Mode, Pace
from games.services import creation, matchmaking
from yatzy.rules import Rules


def start(
    *,
    player: Player,
    mode: Mode,
    rules: Rules,
    players: int = 2,
    level: str = Level.MEDIUM,
    names: Sequence[str] = (),
    pace: str = Pace.STEADY,
) -> Game | None:
    """None means that the player is now in the queue for a quick match."""
    if mode == Mode.QUICK:
        return matchmaking.enter(player=player, rules=rules)
    seats = [creation.person(player)]
    if mode == Mode.ONLINE:
        with transaction.atomic():
            limits.require_room_for_table(player)
            return creation.create_game(
                rules=rules, mode=mode, seats=seats, seat_count=players, pace=pace
            )
    if mode == Mode.BOTS:
        seats += creation.bots(players - 1, level)
    elif mode == Mode.LOCAL:
        seats = [creation.person(player, name) for name in [*names, *[""] * players][:players]]
    return creation.create_game(rules=rules, mode=mode, seats=seats)
