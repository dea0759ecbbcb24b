"""Setting a table and starting play."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import BOT_NAMES
from core import solving
from core.refusals import Refusal
from games import rated_pairs
from games.inbox import announce
from games.models import LEVELS_THAT_NEED_A_TABLE, Game, Pace, Seat, Status
from games.services import schedule
from yatzy.game import Game as State
from yatzy.rules import Rules
from yatzy.setup import Allowed, Setup, setup_for

LOBBY_LIFETIME = timedelta(days=1)
SLOW_LOBBY_LIFETIME = timedelta(days=7)


def person(player: Player, name: str | None = None) -> Seat:
    """An unsaved seat for a player, under their own name unless another is given."""
    if name is None:
        name = player.name
    elif not name:
        return Seat(player=player)
    creature, colour = player.face_for(name)
    return Seat(player=player, name=name, creature=creature, colour=colour)


def bots(count: int, level: str) -> list[Seat]:
    return [Seat(name=name, bot=level) for name in BOT_NAMES[:count]]


@transaction.atomic
def create_game(
    *,
    rules: Rules,
    mode: str,
    seats: Sequence[Seat],
    opening: Mapping[str, int] | None = None,
    setup: Setup | None = None,
    seat_count: int = 0,
    **fields: Any,
) -> Game:
    """Play starts at once, unless `seat_count` leaves seats for others to take.

    The setup is the mode's, unless one is given. `fields` are more of the game's own, such
    as `pace` or `round`.
    """
    setup = setup or setup_for(mode, rules, opening)
    game = Game(setup=setup, rules_key=rules.key, mode=mode, **fields)
    game.seat_count = seat_count or len(seats)
    if game.round:
        game.secret = game.round.secret
    game.seating = []
    add_seats(game, seats)
    if len(seats) == game.seat_count:
        begin_play(game)
    else:
        game.due_at = game.created_at + (
            SLOW_LOBBY_LIFETIME if game.pace == Pace.DAYS else LOBBY_LIFETIME
        )
    game.save(force_insert=True)
    Seat.objects.bulk_create(seats)
    announce(game)
    return game


def add_seats(game: Game, seats: Sequence[Seat]) -> None:
    """Number new seats after those that are taken. The caller saves them."""
    needs_table = any(seat.bot in LEVELS_THAT_NEED_A_TABLE for seat in seats)
    if needs_table and solving.outlook(game.rules) is solving.Outlook.TOO_LARGE:
        raise Refusal(
            _("These rules are too large for Hops to work out. Choose Easy or Medium bots.")
        )
    for seat in seats:
        seat.game, seat.index = game, len(game.seating)
        game.seating.append(seat)


def begin_play(game: Game) -> None:
    """The caller saves the game."""
    people = [seat.index for seat in game.seating if not seat.bot]
    first = secrets.choice(people) if game.setup.is_online else people[0]
    game.state = State.start(game.setup, [bool(seat.bot) for seat in game.seating], first)
    game.rated = _is_rated(game)
    game.awaited = people if game.has_short_clock else []
    game.status, game.started_at = Status.PLAYING, timezone.now()
    schedule.set_due_time(game, after=None)


def _is_rated(game: Game) -> bool:
    if not game.setup.allows(Allowed.RATING):
        return False
    if not all(seat.player and seat.player.user_id for seat in game.seating):
        return False
    if not rated_pairs.is_agreed(game.setup):
        return True
    pair = [seat.player_id for seat in game.seating]
    # Games of one pair that begin at once are then counted one after the other.
    schedule.lock_players(pair)
    return rated_pairs.has_room_today(*pair)
