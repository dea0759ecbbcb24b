"""When the site must next act on a game.

The due time in the game's row is the truth. A worker's agenda or a Celery countdown makes it
prompt, and the sweep makes it certain.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from core import background
from core.statements import Lookup
from games.models import TIME_ALLOWED, Game
from games.selectors import bot_waits_for_take_back, running_clock
from games.services import agenda
from yatzy.moves import Forfeit, Move, Roll, Score
from yatzy.setup import Allowed, Company

SWEEP_INTERVAL = timedelta(seconds=2)
FAST_BOT_FACTOR = 0.25
TAKE_BACK_STEPS = 3
AFTER_TAKE_BACK_FACTOR = 0.6
"""A bot that has waited makes up for it in the rest of that turn."""
WAIT_FOR = {Company.FRIENDS: timedelta(hours=1), Company.STRANGERS: timedelta(minutes=5)}
REMINDER_DELAY = timedelta(hours=1)
_SWEEP_BATCH = 500
_PLAYER = Lookup(Player, "id")


def set_due_time(game: Game, *, after: Move | None) -> None:
    """Plan what follows a move, or the start of play."""
    now, state = timezone.now(), game.state
    if game.due_at and after and after.seat != state.turn.seat and not isinstance(after, Score):
        return  # Somebody else left or came back: this turn goes on as it was.
    if state.bot_to_move:
        game.due_at, game.remind_at = now + _bot_pause(game), None
    elif not game.pace:
        game.due_at = None
    elif game.awaited:
        game.due_at = now + WAIT_FOR[game.setup.company]
    elif game.has_short_clock:
        game.due_at = now + TIME_ALLOWED[game.pace]
    elif isinstance(after, Roll):
        game.remind_at = None
    else:
        game.due_at, game.remind_at = now + TIME_ALLOWED[game.pace], now + REMINDER_DELAY


def take_back_pause() -> timedelta:
    return timedelta(seconds=settings.BOT_STEP_SECONDS) * TAKE_BACK_STEPS


def _bot_pause(game: Game) -> timedelta:
    if bot_waits_for_take_back(game):
        return take_back_pause()
    step, state = timedelta(seconds=settings.BOT_STEP_SECONDS), game.state
    player_ids = (seat.player_id for seat in game.seating if seat.player_id)
    if all(player.fast_bots for pk in player_ids for player in _PLAYER.all(pk)):
        return step * FAST_BOT_FACTOR
    after_person = not state.seats[state.turn.seat - 1].is_bot
    has_waited = after_person and game.setup.allows(Allowed.TAKE_BACK)
    return step * AFTER_TAKE_BACK_FACTOR if has_waited else step


def queue_if_near(game: Game) -> None:
    """Later due times are left to the sweep: most are overtaken by a move."""
    if game.due_at and game.due_at <= _sweep_horizon():
        transaction.on_commit(partial(queue, game.id, game.version, game.due_at))


def queue_all_due() -> None:
    """A near time was queued by the change that set it, and is queued again only if it passes."""
    was_far = Q(due_at__gt=F("changed_at") + SWEEP_INTERVAL)
    needed = was_far | Q(due_at__lte=timezone.now())
    due = Game.objects.filter(needed, due_at__lte=_sweep_horizon()).order_by("due_at")
    for game_id, version, due_at in due.values_list("id", "version", "due_at")[:_SWEEP_BATCH]:
        queue(game_id, version, due_at)


def queue(game_id: str, version: int, at: datetime | None) -> None:
    if at and (own := agenda.current):
        own.add(game_id, version, at)
    else:
        background.queue("games.act_when_due", game_id, version, eta=at)


def _sweep_horizon() -> datetime:
    return timezone.now() + SWEEP_INTERVAL


def arrive(game: Game, seat: int) -> None:
    """The caller saves the locked game."""
    if seat not in game.awaited:
        return
    game.awaited = [other for other in game.awaited if other != seat] or _busy_seats(game)
    if not game.awaited and not game.state.bot_to_move:
        set_due_time(game, after=None)


def note_move(game: Game, move: Move) -> None:
    """Whoever moves is there. If they resign instead, the others must still be."""
    if not isinstance(move, Forfeit):
        arrive(game, move.seat)
    elif move.seat in game.awaited:
        others = [seat for seat in game.awaited if seat != move.seat]
        game.awaited = others or [seat.index for seat in game.people_playing]


def _busy_seats(game: Game) -> list[int]:
    """Under the players' locks, so that of two games that start at once only one gets a clock."""
    people = game.people_playing
    lock_players(seat.player_id for seat in people)
    return [seat.index for seat in people if running_clock(seat.player_id)]


def lock_players(player_ids: Iterable[int | None]) -> None:
    """After any ticket or game, and before asking which other games they are in."""
    players = Player.objects.filter(pk__in=list(player_ids)).order_by("pk")
    list(players.select_for_update(no_key=True).values("pk"))
