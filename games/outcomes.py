"""How a game ended, and who won it."""

from collections.abc import Iterable
from enum import Enum, auto

from games.models import Game, Status
from yatzy.places import places_of
from yatzy.record import Entry


class End(Enum):
    FINISHED = auto()
    GIVEN_UP = auto()
    """Every person resigned or lost their seat to the clock."""
    DAY_CLOSED = auto()
    """The time for shared dice ran out first."""
    CALLED_OFF = auto()
    """It was still waiting for someone to come, and counts for nobody."""
    CLOSED = auto()
    """A lobby that never filled, or a game that the site ended in a merge of two players."""


def how_it_ended(game: Game) -> End | None:
    if game.finished_at is None:
        return None
    if game.status == Status.FINISHED:
        return End.FINISHED
    if game.started_at is None:
        return End.CLOSED if game.snapshot is None else End.CALLED_OFF
    if game.state.is_abandoned:
        return End.GIVEN_UP
    if game.closes_at and game.finished_at >= game.closes_at:
        return End.DAY_CLOSED
    return End.CLOSED


def final_places(game: Game, entries: Iterable[Entry]) -> tuple[int, ...]:
    """By seat. If everyone left, the first to go is last: waiting for the other saves nobody."""
    if game.status == Status.FINISHED:
        return tuple(place or 0 for place in game.state.places)
    forfeits = [entry["seat"] for entry in entries if entry["type"] == "forfeit"]
    left_at = {seat: number for number, seat in enumerate(forfeits)}
    seats = enumerate(game.state.seats)
    return places_of([left_at[index] if seat.forfeit else len(forfeits) for index, seat in seats])


def a_person_threw(entries: Iterable[Entry]) -> bool:
    """For a game with no bot's seat: somebody played, and not only the stand-ins."""
    return any(entry["type"] in ("roll", "score") and "by" not in entry for entry in entries)
