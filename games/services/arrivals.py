"""A short clock starts only when every person has come to the table, and has no other running.

Until then moves are taken as usual, and anyone may call the game off. Coming and going raise no
version: a move that was on its way is as good as before.
"""

from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from core import push
from core.refusals import NotAllowed, Refusal, Stale
from games.inbox import announce
from games.models import Game, Status
from games.outcomes import End, how_it_ended
from games.selectors import running_clock
from games.services import play, schedule


def see(game: Game, player: Player | None) -> Game:
    """The player is looking at this game, which is not locked. Returns it as it then stands."""
    if not (player and is_awaited(game, player)) or running_clock(player.pk):
        return game
    with play.locked(game.pk) as game:
        if is_awaited(game, player):
            schedule.arrive(game, game.seats_of(player)[0])
            _save(game)
    return game


def step_away(*, game: Game, player: Player) -> None:
    """Someone who leaves a game that is still waiting is waited for in turn."""
    own = {seat.index for seat in game.people_playing if seat.player_id == player.pk}
    if game.awaited and own - set(game.awaited):
        game.awaited = sorted({*game.awaited, *own})
        _save(game)


def hold(*, game: Game, player: Player) -> None:
    """Stop a running clock until the player is free to come back."""
    game.awaited = list(game.seats_of(player))
    schedule.set_due_time(game, after=None)
    play.save_change(game)


def ask_to_call_off(*, game: Game, player: Player) -> None:
    if how_it_ended(game) is End.CALLED_OFF:
        return
    if game.is_over:
        raise Refusal(_("This game is over."))
    if game.status == Status.WAITING:
        raise Refusal(_("This game hasn’t started yet."))
    if not game.awaited:
        raise Stale(_("Nobody is being waited for, so the game goes on."))
    if all(seat.player_id != player.pk for seat in game.people_playing):
        raise NotAllowed(_("A bot has your seat."))
    call_off(game)


def call_off(game: Game) -> None:
    """With no start it leaves no result, like a lobby that has closed."""
    game.started_at, game.rated = None, False
    play.end(game, Status.ABANDONED)


def is_awaited(game: Game, player: Player) -> bool:
    return bool(game.awaited) and any(seat in game.awaited for seat in game.seats_of(player))


def _save(game: Game) -> None:
    game.changed_at = timezone.now()
    game.save(update_fields=["awaited", "due_at", "changed_at"])
    transaction.on_commit(partial(push.send, Game.group(game.id), {"type": "awaited.changed"}))
    announce(game)
