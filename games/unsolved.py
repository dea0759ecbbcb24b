"""Until its rules are solved, a Hard or Champion bot chooses as Medium does, and says so."""

from collections.abc import Iterable

from core import solving
from games.models import LEVELS_THAT_NEED_A_TABLE, Game, Level, Seat
from yatzy.record import Entry

MEANWHILE = Level.MEDIUM


def level_now(game: Game, level: str) -> str:
    if level in LEVELS_THAT_NEED_A_TABLE and solving.want(game.rules) is not solving.Outlook.SOLVED:
        return MEANWHILE
    return level


def mark_move(game: Game, number: int, level: str) -> None:
    """`game` is locked, and has just had this move."""
    game.moves.filter(number=number).update(entry=game.last_entry | {"level": level})


def level_played(seat: Seat, entries: Iterable[Entry]) -> str:
    """A bot counts at its level only if it made every choice there."""
    own = (entry for entry in entries if entry["seat"] == seat.index)
    return next((entry["level"] for entry in own if "level" in entry), seat.bot)


def has_bot_that_needs_a_table(game: Game) -> bool:
    return any(seat.bot in LEVELS_THAT_NEED_A_TABLE for seat in game.seating)


def medium_choices(game: Game) -> int:
    if game.setup.is_standard or not has_bot_that_needs_a_table(game):
        return 0
    return game.moves.filter(entry__has_key="level").count()
