"""What the site does by itself when a game's due time comes."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from core.refusals import NotFound
from games import unsolved
from games.access import game_by_id
from games.models import Answer, Game, Level, Status
from games.services import arrivals, heartbeat, lobby, play, schedule
from games.services.play import apply_move
from yatzy import bots
from yatzy.game import ForfeitReason
from yatzy.game import Game as State
from yatzy.moves import Forfeit, Timeout, move_for
from yatzy.position import Position
from yatzy.winning import rivals_in

STAND_IN_LEVEL = Level.EASY
TIMEOUTS_TO_FORFEIT = 2
# Workers' timers may fire this much before the database's idea of the time.
_EARLY = timedelta(milliseconds=50)


def act_when_due(game_id: str, version: int) -> None:
    """Does nothing if the game has moved on, so a repeated or late task is harmless."""
    try:
        game = game_by_id(game_id)
    except NotFound:
        return
    if game.version != version or not _is_due(game):
        return
    # A bot thinks before the lock is taken: on SQLite that lock holds up every table.
    move = lowered_to = None
    if game.status == Status.PLAYING and game.state.bot_to_move:
        state = game.state
        level = game.seating[state.turn.seat].bot or STAND_IN_LEVEL
        level_now = unsolved.level_now(game, level)
        move = move_for(state, bots.choose(level_now, _position_for_bot(state), rivals_in(state)))
        # A turn's first throw is no choice.
        lowered_to = level_now if level_now != level and state.turn.dice else None

    # Read before the game, because a heartbeat that ends an outage also moves due times.
    last_seen_up = None if move else heartbeat.last_seen_up()
    with play.locked(game_id) as game:
        if game.version != version or game.due_at is None or not _is_due(game):
            return
        if move:
            apply_move(game, move)
            if lowered_to:
                unsolved.mark_move(game, version + 1, lowered_to)
        elif last_seen_up is None or last_seen_up < game.due_at:
            _wait_for_heartbeat(game)
        elif game.status == Status.WAITING:
            lobby.close(game, Answer.EXPIRED)
        elif game.awaited:
            arrivals.call_off(game)
        else:
            _time_out(game)


def _position_for_bot(state: State) -> Position:
    """One missed clock must not spend all the throws that a player has saved."""
    if not state.turn.timed_out:
        return state.position
    return replace(state.position, rolls_left=state.turn.own_rolls_left)


def _is_due(game: Game) -> bool:
    return game.due_at is not None and game.due_at <= timezone.now() + _EARLY


def _wait_for_heartbeat(game: Game) -> None:
    """A clock runs out only once the site is known to have been up at that moment."""
    now = timezone.now()
    if game.due_at and now - game.due_at < heartbeat.INTERVAL:
        schedule.queue(game.id, game.version, now + heartbeat.INTERVAL / 2)


def _time_out(game: Game) -> None:
    seat = game.state.turn.seat
    apply_move(game, Timeout(seat))
    if game.state.seats[seat].timeouts_in_a_row >= TIMEOUTS_TO_FORFEIT:
        apply_move(game, Forfeit(seat, ForfeitReason.TIMED_OUT))
