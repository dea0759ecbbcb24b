"""From the home page's choices to a table."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import Player
from accounts.services import name_guest
from games import limits
from games.models import Game, Level, Pace
from games.services import creation, matchmaking, offers
from yatzy.rules import Rules
from yatzy.setup import Company, setup_for


def remember(player: Player, choices: dict[str, Any]) -> None:
    """The home page offers the same choices next time."""
    name_guest(player, choices.get("name", ""))
    last = player.last_start | choices
    player.last_start = {
        key: value
        for key, value in last.items()
        if key not in ("name", "stay", "open") and (value or key not in ("house", "also"))
    }
    player.save(update_fields=["last_start"])


def start(
    *,
    player: Player,
    mode: str,
    rules: Rules,
    players: int = 2,
    level: str = Level.MEDIUM,
    names: Sequence[str] = (),
    pace: str = Pace.STEADY,
    also: Sequence[str] = (),
    stays: bool = False,
    is_open_offer: bool = False,
) -> Game | None:
    """None means that the player is now in the queue for a quick match."""
    company = setup_for(mode, rules).company
    if company is Company.STRANGERS:
        return matchmaking.enter(player=player, rules=rules, also=also, stays=stays)
    seats = [creation.person(player)]
    if company is Company.FRIENDS:
        with transaction.atomic():
            limits.require_room_for_table(player)
            game = creation.create_game(
                rules=rules, mode=mode, seats=seats, seat_count=players, pace=pace
            )
            if is_open_offer and pace == Pace.DAYS:
                offers.publish(game=game, host=player)
            return game
    if company is Company.BOTS:
        seats += creation.bots(players - 1, level)
    elif company is Company.ONE_DEVICE:
        seats = [creation.person(player, name) for name in [*names, *[""] * players][:players]]
    with transaction.atomic():
        limits.require_room_for_game(player)
        return creation.create_game(rules=rules, mode=mode, seats=seats)
