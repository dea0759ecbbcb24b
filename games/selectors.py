"""Reading games."""

from datetime import timedelta

from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.utils import timezone

from accounts.models import Player
from games.models import SHORT_PACES, Game, Hold, Seat, Status
from yatzy.setup import Allowed

MOST_OPEN_GAMES_LISTED = 60
OVERDUE_AFTER = timedelta(seconds=10)


def is_turn_of(game: Game, seats: tuple[int, ...]) -> bool:
    """A person in one of these seats may move now."""
    playing = game.status == Status.PLAYING
    return playing and game.state.turn.seat in seats and not game.state.bot_to_move


def hold_shown_to(game: Game, player: Player | None) -> Hold | None:
    """Once play has begun a challenge changes no table, so no move has to read it."""
    return None if game.snapshot or game.seats_of(player) else game.hold_for(player)


def bot_waits_for_take_back(game: Game) -> bool:
    """A person has just filled a box, and the next die will be a bot's."""
    last = game.state.last_score
    after_person = last is not None and not last.seat_before.is_bot
    may_take_back = game.setup.allows(Allowed.TAKE_BACK) and not game.is_over
    return after_person and may_take_back and game.state.bot_to_move


def short_clock_game(player_id: int | None) -> Game | None:
    """The game in play that needs this player now: one whose clock runs, before one that waits."""
    seats = Seat.objects.filter(
        player=player_id, is_open=True, game__status=Status.PLAYING, game__pace__in=SHORT_PACES
    ).select_related("game")
    games = [seat.game for seat in seats if not seat.game.state.seats[seat.index].forfeit]
    return min(games, key=lambda game: (bool(game.awaited), game.created_at), default=None)


def running_clock(player_id: int | None) -> Game | None:
    """The one game whose short clock runs against this player."""
    game = short_clock_game(player_id)
    return game if game and not game.awaited else None


def open_games(player: Player) -> list[Game]:
    """Online games that wait for the player come first, the most urgent on top."""
    seats = player.seats.filter(is_open=True).values("game")
    # Games with a clock sort first, so that the cut never drops one.
    newest = Game.objects.filter(pk__in=seats).order_by("-pace", "-changed_at")
    games = newest.prefetch_related("seats")[:MOST_OPEN_GAMES_LISTED]
    holds = Prefetch("holds", Hold.objects.select_related("player__user"))
    prefetch_related_objects([game for game in games if game.status == Status.WAITING], holds)

    def urgency(game: Game) -> tuple[int, float]:
        own = game.seats_of(player)
        own_turn = is_turn_of(game, own)
        if game.due_at and (own_turn or set(own) & set(game.awaited)):
            return 0, game.due_at.timestamp()
        return 1 if own_turn else 2, -game.changed_at.timestamp()

    return sorted(games, key=urgency)


def count_open_games(player: Player) -> int:
    return player.seats.filter(is_open=True).values("game").distinct().count()


def overdue_games() -> QuerySet[Game]:
    """A working worker leaves none."""
    return Game.objects.filter(due_at__lt=timezone.now() - OVERDUE_AFTER)


def has_played_another(player: Player, game: Game) -> bool:
    """A table at which nothing ever happened is not one."""
    others = Seat.objects.filter(player=player, game__last_entry__isnull=False)
    return others.exclude(game=game).exists()
