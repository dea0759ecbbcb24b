"""Until its rules are solved, a Hard bot chooses as Medium does. Each such move says so."""

from collections.abc import Iterable

from core import solving
from games.models import Game, Level, Seat
from yatzy.record import Entry

MEANWHILE = Level.MEDIUM


def level_now(game: Game, level: str) -> str:
    if level == Level.HARD and solving.want(game.rules) is not solving.Outlook.SOLVED:
        return MEANWHILE
    return level


def mark_move(game: Game, number: int, level: str) -> None:
    """`game` is locked, and has just had this move."""
    game.moves.filter(number=number).update(entry=game.last_entry | {"level": level})


def level_played(seat: Seat, entries: Iterable[Entry]) -> str:
    """A bot counts as Hard only if it made every choice on Hard."""
    own = (entry for entry in entries if entry["seat"] == seat.index)
    return next((entry["level"] for entry in own if "level" in entry), seat.bot)


def has_hard_bot(game: Game) -> bool:
    return any(seat.bot == Level.HARD for seat in game.seating)


def medium_choices(game: Game) -> int:
    if game.setup.is_standard or not has_hard_bot(game):
        return 0
    return game.moves.filter(entry__has_key="level").count()
