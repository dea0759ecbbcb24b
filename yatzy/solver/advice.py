"""Every move of a position, valued by the final total that perfect play expects after it."""

from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from yatzy.boxes import FACES
from yatzy.position import Choice, Fill, Keep, Position
from yatzy.rules import THROWS_PER_TURN
from yatzy.sheet import Sheet
from yatzy.solver.errors import ImpossiblePosition
from yatzy.solver.shelf import table_for
from yatzy.solver.states import space_of
from yatzy.solver.table import Table
from yatzy.solver.turn import TurnValues
from yatzy.words import gettext_noop


@dataclass(frozen=True, slots=True)
class ValuedMove:
    choice: Choice
    expected: float
    """The final total under perfect play, points so far included."""


@dataclass(frozen=True, slots=True)
class Advice:
    exact: bool
    """False when a compact table answered."""
    moves: tuple[ValuedMove, ...]
    """Best first. Of equal moves, boxes come first, in sheet order, then the larger keeps."""

    @property
    def best(self) -> ValuedMove:
        return self.moves[0]

    def expected(self, choice: Choice) -> float:
        """Raises `KeyError` if the choice is not legal here."""
        return {move.choice: move.expected for move in self.moves}[choice]

    def loss(self, choice: Choice) -> float:
        """The points that a choice gives away."""
        return self.best.expected - self.expected(choice)


def advise(position: Position, table: Table | None = None) -> Advice:
    """A full sheet has no moves, and before the first throw the only one is `Keep(())`."""
    return Adviser(table or table_for(position.sheet.rules)).advise(position)


class Adviser:
    """For following a game: the positions of a turn share their work. Not for many threads."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._turn: TurnValues | None = None

    def advise(self, position: Position) -> Advice:
        moves = [ValuedMove(*move) for move in self._moves(position)]
        return Advice(self._table.exact, tuple(sorted(moves, key=lambda move: -move.expected)))

    def best(self, position: Position) -> Choice:
        """The first move of the advice, without the cost of ranking the others."""
        return max(self._moves(position), key=itemgetter(1))[0]

    def _moves(self, position: Position) -> list[tuple[Choice, float]]:
        if position.sheet.is_full:
            return []
        check_position(position)
        if position.dice:
            shared = self._turn and self._turn.later(position)
            self._turn = shared or TurnValues(position, self._table)
            to_come = _choices(position, self._turn)
        else:
            to_come = _first_throw(position, self._table)
        total = position.sheet.total
        return [(choice, _rounded(total + more)) for choice, more in to_come]


def expected_total(position: Position, table: Table | None = None) -> float:
    """The final total under perfect play. After a box it is what that box was valued at."""
    if position.sheet.is_full:
        return float(position.sheet.total)
    return advise(position, table).best.expected


def table_mean(table: Table) -> float:
    """The mean score of perfect play from an empty sheet."""
    return expected_total(Position(Sheet.of(table.rules), (), THROWS_PER_TURN), table)


def _rounded(points: float) -> float:
    """Drops the noise of arithmetic, so that equal moves tie on every machine."""
    return round(points * 1e9) / 1e9  # Several times faster than `round(points, 9)`.


def _first_throw(position: Position, table: Table) -> list[tuple[Choice, float]]:
    stage, bottom, top = space_of(table.rules).locate(position.sheet)
    saved = position.rolls_left - THROWS_PER_TURN
    value = table.values(stage, np.array([bottom]), range(saved, saved + 1), np.array([top]))
    return [(Keep(()), value.item())]


def _choices(position: Position, turn: TurnValues) -> list[tuple[Choice, float]]:
    choices: list[tuple[Choice, float]] = [
        (Fill(key), value) for key, value in turn.fills(position.dice).items()
    ]
    if position.rolls_left:
        values, node = turn.keeps(), space_of(position.sheet.rules).lattice.node
        choices += [(keep, values.item(node[keep.faces])) for keep in reversed(position.keeps())]
    return choices


def check_position(position: Position) -> None:
    dice, rules = position.dice, position.sheet.rules
    if dice and (len(dice) != rules.dice or not set(dice) <= set(FACES)):
        raise ImpossiblePosition(
            gettext_noop("This sheet is played with %(count)s dice, from 1 to 6."), count=rules.dice
        )
    at_start = THROWS_PER_TURN + space_of(rules).most_saved(position.sheet.turns_played)
    least, most = (0, at_start - 1) if dice else (THROWS_PER_TURN, at_start)
    if not least <= position.rolls_left <= most:
        raise ImpossiblePosition(
            gettext_noop("Here there can only be %(least)s to %(most)s throws left."),
            least=least,
            most=most,
        )
