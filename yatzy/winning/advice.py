"""Every move of a position, valued by the chance to win after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yatzy.position import Choice, Position
from yatzy.rules import THROWS_PER_TURN
from yatzy.sheet import Sheet
from yatzy.solver.advice import check_position
from yatzy.solver.errors import ImpossiblePosition
from yatzy.solver.shelf import table_for
from yatzy.solver.table import Table
from yatzy.winning.goals import Goal, goal_against, goal_between
from yatzy.winning.layouts import locate
from yatzy.winning.outlook import Outlook, bounds, outlook_of
from yatzy.winning.search import last_turn
from yatzy.winning.turn import TurnChances
from yatzy.words import gettext_noop

SEARCHED_BOXES = 2
"""With so many open boxes or fewer, the mover plays all the remaining turns to win."""


class Rival(NamedTuple):
    """A player between turns."""

    sheet: Sheet
    saved: int = 0


Rivals = Sequence[Rival | int]
"""The other players. A number is a finished total, such as a score to beat."""


@dataclass(frozen=True, slots=True)
class WinAdvice:
    """A chance is exactly 0 or 1 only when that is certain. Those who tie share the win."""

    chance: float
    """After the best move, or as things stand if the sheet is full."""
    chances: dict[Choice, float]
    """Of every legal move."""

    @property
    def best(self) -> Choice:
        """Of equal moves, boxes come first, in sheet order, then the larger keeps."""
        return max(self.chances, key=self.chances.__getitem__)

    def loss(self, choice: Choice) -> float:
        """The chance that a choice gives away. Raises `KeyError` if it is not legal here."""
        return self.chance - self.chances[choice]


def win_advice(
    position: Position, rivals: Rivals, *, searched: int = SEARCHED_BOXES, throws: int = 0
) -> WinAdvice:
    """Raises `TableError` and `ImpossiblePosition` as `advise` does.

    The positions of a turn share their work. With saved throws they do so only if `throws` says
    how many the turn began with.
    """
    sheet, table = position.sheet, table_for(position.sheet.rules)
    if sheet.is_full:
        goal = _goal(table, tuple(rivals), is_last_turn=True)
        return WinAdvice(goal.at(np.array([sheet.total])).item(), {})
    check_position(position)
    throws = max(throws, position.rolls_left + bool(position.dice), THROWS_PER_TURN)
    chances = _turn(table, sheet, throws, tuple(rivals), searched).chances(position)
    return WinAdvice(max(chances.values()), chances)


def outlook_for(table: Table, rival: Rival | int) -> Outlook:
    if isinstance(rival, int):
        return Outlook.finished(rival)
    return outlook_of(table, *rival)


@lru_cache(maxsize=64)
def _turn(
    table: Table, sheet: Sheet, throws: int, rivals: tuple[Rival | int, ...], searched: int
) -> TurnChances:
    goal = _goal(table, rivals, is_last_turn=len(sheet.open_boxes) == 1)
    return TurnChances(table, sheet, throws, goal, searched)


def _goal(table: Table, rivals: tuple[Rival | int, ...], *, is_last_turn: bool) -> Goal:
    for rival in rivals:
        if isinstance(rival, Rival):
            _check_rival(table, rival)
    match rivals:
        case (Rival(sheet, saved),) if is_last_turn and len(sheet.open_boxes) == 1:
            return _goal_against_last_turn(sheet, saved)
    return goal_against([outlook_for(table, rival) for rival in rivals])


def _check_rival(table: Table, rival: Rival) -> None:
    if rival.sheet.rules != table.rules:
        raise ImpossiblePosition(gettext_noop("Everyone at a table plays by the same rules."))
    if not rival.sheet.is_full:
        check_position(Position(rival.sheet, (), THROWS_PER_TURN + rival.saved))


def _goal_against_last_turn(sheet: Sheet, saved: int) -> Goal:
    """Whoever has the last turn of a game for two knows the total to beat, and plays for it."""
    layout, top = locate(sheet)
    least, most = bounds(layout, top)
    beat_zero = goal_against([Outlook.finished(0)])
    theirs = last_turn(layout, top, -np.arange(least, most + 1), saved, beat_zero)
    return goal_between(sheet.total + least, 1 - theirs)
