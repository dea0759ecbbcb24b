"""How any change to a game is stored: lock, change, save, and tell others after the commit."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import hooks, push
from games.models import Game, Seat, Status
from games.outcomes import a_person_threw
from games.services import schedule


@contextmanager
def locked(game_id: str) -> Iterator[Game]:
    """Raises `Game.DoesNotExist` for an unknown id."""
    with transaction.atomic():
        yield Game.objects.select_for_update().get(pk=game_id)


def lock_players(player_ids: Iterable[int | None]) -> None:
    """After any ticket or game, and before asking which other games they are in."""
    players = Player.objects.filter(pk__in=list(player_ids)).order_by("pk")
    list(players.select_for_update(no_key=True).values("pk"))


def save_change(game: Game) -> None:
    """Store a locked game under its next version."""
    game.version += 1
    game.changed_at = timezone.now()
    game.save(force_update=True)
    transaction.on_commit(partial(push.table_changed, game.id, game.version))
    schedule.queue_if_near(game)


def end(game: Game, status: Status) -> None:
    """The one way that a game ends."""
    game.status, game.finished_at = status, timezone.now()
    game.due_at = game.remind_at = None
    game.awaited = []
    state = game.state
    for seat, played, place in zip(game.seating, state.seats, state.places, strict=True):
        seat.total, seat.place, seat.is_open = played.sheet.total, place, False
    Seat.objects.bulk_update(game.seating, ["total", "place", "is_open"])
    if game.rated:
        game.rated = a_person_threw(game.moves.values_list("entry", flat=True))
    save_change(game)
    hooks.game_ended.send(Game, game=game)
