"""Reading games."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Game, Status

MOST_OPEN_GAMES_LISTED = 60
OVERDUE_AFTER = timedelta(seconds=10)


def is_turn_of(game: Game, seats: tuple[int, ...]) -> bool:
    """A person in one of these seats may move now."""
    playing = game.status == Status.PLAYING
    return playing and game.state.turn.seat in seats and not game.state.bot_to_move


def open_games(player: Player) -> list[Game]:
    """Online games where it is the player's move come first, the most urgent on top."""
    seats = player.seats.filter(is_open=True).values("game")
    # Games with a clock sort first, so that the cut never drops one.
    newest = Game.objects.filter(pk__in=seats).order_by("-pace", "-changed_at")
    games = newest.prefetch_related("seats")[:MOST_OPEN_GAMES_LISTED]

    def urgency(game: Game) -> tuple[int, float]:
        own_turn = is_turn_of(game, game.seats_of(player))
        if own_turn and game.due_at:
            return 0, game.due_at.timestamp()
        return 1 if own_turn else 2, -game.changed_at.timestamp()

    return sorted(games, key=urgency)


def overdue_games() -> QuerySet[Game]:
    """A working worker leaves none."""
    return Game.objects.filter(due_at__lt=timezone.now() - OVERDUE_AFTER)
