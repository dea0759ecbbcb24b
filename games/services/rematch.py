"""The same game again."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import limits, live
from games.models import Game, Mode, Pace, Seat
from games.refusals import Refusal
from games.services import changes, creation

ASKING_LASTS = timedelta(seconds=20)


def is_possible(game: Game) -> bool:
    everyone_exists = all(seat.bot or seat.player_id for seat in game.seating)
    was_played = game.is_over and game.started_at is not None
    return was_played and everyone_exists and not game.has_shared_dice


def ask(*, game: Game, player: Player) -> Game | None:
    """Returns the new game once everyone has asked for it. `game` must be locked."""
    if not is_possible(game):
        raise Refusal(_("This game can’t be played again."))
    if not game.is_online:
        return _copy(game)
    if game.rematch:
        return game.rematch

    seat = game.seating[game.seats_of(player)[0]]
    if seat.wants_rematch:
        return None
    limits.require_room_for_table(player)
    _forget_those_who_left(game)
    seat.wants_rematch = True
    Seat.objects.bulk_update(game.seating, ["wants_rematch"])
    if all(seat.bot or seat.wants_rematch for seat in game.seating):
        game.rematch = _copy(game)
    changes.save_change(game)
    return game.rematch


def _forget_those_who_left(game: Game) -> None:
    """A short clock must not start for someone who asked long ago and has gone."""
    if game.pace == Pace.DAYS or timezone.now() - game.changed_at < ASKING_LASTS:
        return
    present = live.status(game.id)["present"]
    for seat in game.seating:
        seat.wants_rematch &= seat.index in present


def _copy(game: Game) -> Game:
    seats = [Seat(player_id=seat.player_id, name=seat.name, bot=seat.bot) for seat in game.seating]
    return creation.create_game(rules=game.rules, mode=Mode(game.mode), seats=seats, pace=game.pace)
