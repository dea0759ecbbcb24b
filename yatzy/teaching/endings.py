"""Where a turn ends, if it is played perfectly after a keep."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from yatzy.boxes import Dice
from yatzy.odds import outcomes
from yatzy.position import Keep, Position
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.lattice import lattice_of
from yatzy.solver.shelf import table_for
from yatzy.solver.turn import TurnValues

# Between equal values the turn ends, as it does in the solver's advice.
_TIE = 1e-9


@dataclass(frozen=True, slots=True)
class Endings:
    """Parallel arrays, with an item for each way that the turn can end."""

    chance: Floats
    roll: Integers
    box: Integers
    value: Floats
    """The points still to come, this box's included."""


class PerfectTurn:
    """What perfect play does with any roll of this turn, at any number of throws left."""

    def __init__(self, position: Position) -> None:
        rules = position.sheet.rules
        self._dice, self._rolls_left = rules.dice, position.rolls_left
        by_box = TurnValues(position, table_for(rules)).by_box()
        saved = np.minimum(np.arange(position.rolls_left), position.throws_to_save)
        self._box, self._value = by_box.argmax(axis=1)[saved], by_box.max(axis=1)[saved]
        self._keep = self._best_keeps()

    def endings(self, keep: Keep) -> Endings:
        landing = _landing(self._dice)
        rolls = landing[lattice_of(self._dice).node[keep.faces]]
        ended = np.zeros(self._value.shape)
        for left in reversed(range(self._rolls_left)):
            goes_on = self._keep[left] >= 0
            ended[left] = rolls * ~goes_on
            kept = np.bincount(self._keep[left][goes_on], rolls[goes_on], len(landing))
            used = kept > 0
            rolls = (landing[used] * kept[used, None]).sum(axis=0)
        at = np.nonzero(ended)
        return Endings(ended[at], at[1], self._box[at], self._value[at])

    def _best_keeps(self) -> Integers:
        """By throws left and roll: the node to keep, or -1 to end the turn."""
        lattice, inside = lattice_of(self._dice), _keeps_inside(self._dice)
        rows = np.arange(len(inside))
        best = np.full(self._value.shape, -1)
        values = np.zeros(lattice.size)
        values[lattice.first_roll :] = self._value[0]
        for left in range(1, self._rolls_left):
            lattice.throw(values)
            keep = inside[rows, values[inside].argmax(axis=1)]
            best[left] = np.where(values[keep] > self._value[left] + _TIE, keep, -1)
            values[lattice.first_roll :] = np.maximum(values[keep], self._value[left])
        return best


@cache
def _landing(dice: int) -> Floats:
    """By keep and roll: the chance that one throw leads from the one to the other."""
    lattice = lattice_of(dice)
    chances = np.zeros((lattice.first_roll, len(lattice.rolls)))
    for kept, node in lattice.node.items():
        for thrown, chance in outcomes(dice - len(kept)) if len(kept) < dice else ():
            chances[node, lattice.node[tuple(sorted(kept + thrown))] - lattice.first_roll] = chance
    return chances


@cache
def _keeps_inside(dice: int) -> Integers:
    """By roll: the node of each keep that it allows, the largest first."""
    lattice = lattice_of(dice)

    def keeps(roll: Dice) -> list[Dice]:
        return [faces for size in reversed(range(dice)) for faces in combinations(roll, size)]

    return np.array([[lattice.node[faces] for faces in keeps(roll)] for roll in lattice.rolls])
