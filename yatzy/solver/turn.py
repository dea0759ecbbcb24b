"""Values within a turn, worked out from the table's values between turns."""

from collections.abc import Iterator
from copy import copy
from typing import Self

import numpy as np

from yatzy.boxes import FACES, Dice
from yatzy.position import Position
from yatzy.solver.arrays import Floats
from yatzy.solver.states import NO_STATE, space_of
from yatzy.solver.table import Table

_FACE_ROWS = np.arange(len(FACES))[:, None]


class TurnValues:
    """The points still to come, this turn's included, after each choice in a position.

    Its arrays have a row for each number of throws that the turn might leave to the next.
    """

    def __init__(self, position: Position, table: Table) -> None:
        self._sheet, self._rolls_left = position.sheet, position.rolls_left
        self._space = space_of(position.sheet.rules)
        self._state = self._space.locate(position.sheet)
        self._saved = range(position.throws_to_save + 1)
        self._top = self._top_values(table)
        self._bottom = self._bottom_futures(table)
        self._keeps: list[Floats] = []
        """By throws left, from one."""

    def later(self, position: Position) -> Self | None:
        """For a later position of this turn, without working it out again. None for any other."""
        rows = position.throws_to_save + 1
        if position.sheet != self._sheet or rows > len(self._saved):
            return None
        turn = copy(self)
        turn._rolls_left, turn._saved = position.rolls_left, range(rows)
        turn._top, turn._bottom = self._top[:rows], self._bottom[:rows]
        return turn

    def fills(self, dice: Dice) -> dict[str, float]:
        """By the key of each box that the dice may go in now."""
        return {key: float(values[-1]) for key, values in self._fills(dice).items()}

    def keeps(self) -> Floats:
        """By node of the lattice. There must be a throw left."""
        if len(self._keeps) < self._rolls_left:
            self._keeps = list(self._sweeps())
        return self._keeps[self._rolls_left - 1]

    def _sweeps(self) -> Iterator[Floats]:
        lattice, best_fills = self._space.lattice, self._best_fills()
        values = np.zeros(lattice.size)
        rolls = values[lattice.first_roll :]
        for left_after in range(self._rolls_left):
            if left_after:
                lattice.choose(values)
            if left_after in self._saved:
                np.maximum(rolls, best_fills[left_after], out=rolls)
            lattice.throw(values)
            yield values.copy()

    def by_box(self) -> Floats:
        """By saved throws, box and roll. A box that the roll may not go in is minus infinity."""
        lattice, scores, rules = self._space.lattice, self._space.bottom_scores, self._sheet.rules
        top = self._top[:, _FACE_ROWS, lattice.face_counts]
        bottom = self._bottom[:, np.arange(len(scores))[:, None], np.sign(scores)] + scores
        values = np.concatenate([top, bottom], axis=1)
        for alike in self._sheet.jokers:
            roll = lattice.node[alike] - lattice.first_roll
            values[:, :, roll] = -np.inf
            for key, by_saved in self._fills(alike).items():
                values[:, rules.box_index[key], roll] = by_saved
        return values

    def _top_values(self, table: Table) -> Floats:
        """By saved throws, face and dice of that face. A closed box is minus infinity."""
        (stage, bottom, top), half = self._state, self._space.top
        gain, after = half.gain[stage.top][top], half.after[stage.top][top]
        shape = (len(self._saved), *gain.shape)
        if stage.after_top not in self._space.shapes:
            return np.full(shape, -np.inf)
        future = table.values(stage.after_top, np.array([bottom]), self._saved, after.ravel())
        values: Floats = future.reshape(shape) + gain
        return values

    def _bottom_futures(self, table: Table) -> Floats:
        """By saved throws, box and whether it scores. The box's own points are left out."""
        stage, bottom, top = self._state
        after = self._space.bottom.after[stage.bottom][bottom]
        futures = np.full((len(self._saved), *after.shape), -np.inf)
        if stage.after_bottom in self._space.shapes:
            allowed = after != NO_STATE
            found = table.values(stage.after_bottom, after[allowed], self._saved, np.array([top]))
            futures[:, allowed] = found[:, :, 0].T
        return futures

    def _fills(self, dice: Dice) -> dict[str, Floats]:
        rules = self._sheet.rules
        extra = rules.extra_yatzy_bonus * self._sheet.earns_extra_yatzy(dice)
        fills = {}
        for key, points in self._sheet.options(dice).items():
            box = rules.box_index[key]
            if box < len(FACES):
                fills[key] = self._top[:, box, points // FACES[box]] + extra
            else:
                fills[key] = self._bottom[:, box - len(FACES), int(points > 0)] + (points + extra)
        return fills

    def _best_fills(self) -> Floats:
        """By saved throws and roll: the best of `by_box`, without the cost of making it."""
        lattice, scores = self._space.lattice, self._space.bottom_scores
        best: Floats = self._top[:, _FACE_ROWS, lattice.face_counts].max(axis=1)
        for box in np.flatnonzero(self._bottom[0, :, 0] > -np.inf):
            future = self._bottom[:, box].take(scores[box] > 0, axis=1)
            np.maximum(best, future + scores[box], out=best)
        for alike in self._sheet.jokers:
            roll = lattice.node[alike] - lattice.first_roll
            best[:, roll] = np.maximum.reduce(list(self._fills(alike).values()))
        return best
