"""The chance to win after every choice of one turn."""

from functools import cached_property

import numpy as np

from yatzy.position import Choice, Fill, Position
from yatzy.sheet import Sheet
from yatzy.solver.arrays import Floats
from yatzy.solver.table import Table
from yatzy.winning.goals import HAIR, Goal
from yatzy.winning.layouts import locate
from yatzy.winning.outlook import bounds_by_outcome
from yatzy.winning.search import after_best_play, after_mean_play
from yatzy.winning.sweeps import keep_values, keeps_of


class TurnChances:
    """Answers for every position of the turn that has at most `throws` throws left.

    The turn is played to win. So is the rest of the game once at most `searched` boxes are open.
    """

    def __init__(self, table: Table, sheet: Sheet, throws: int, goal: Goal, searched: int) -> None:
        layout, top = locate(sheet)
        self._layout, self._throws = layout, throws
        total, saved = sheet.total, (throws - 1) * sheet.rules.saves_throws
        after, gain = (array[:, 0] for array in layout.steps(np.array([top])))
        if len(layout.open) <= searched:
            values = after_best_play(layout, top, total, saved, goal)
        else:
            values = after_mean_play(table, layout, after, total + gain, saved, goal)
        worst, best = goal.at(total + bounds_by_outcome(layout, after, gain))[:, :, None]
        self._outcomes = np.where(worst == best, best, values.clip(HAIR, 1 - HAIR))
        """By outcome and saved throws."""

    def chances(self, position: Position) -> dict[Choice, float]:
        """Boxes first, in sheet order, then the larger keeps."""
        chances: dict[Choice, float] = {}
        if position.dice:
            saved = min(position.throws_to_save, self._outcomes.shape[1] - 1)
            for key, outcome in self._layout.outcomes_of(position.dice).items():
                chances[Fill(key)] = self._outcomes.item(outcome, saved)
        if position.rolls_left:
            keeps, nodes = keeps_of(position.sheet.rules.dice, tuple(sorted(position.dice)))
            values = self._keeps[position.rolls_left - 1].take(nodes)
            chances.update(zip(keeps, values.tolist(), strict=True))
        return chances

    @cached_property
    def _keeps(self) -> list[Floats]:
        """By throws left, from one."""
        keeps = [np.where(v > 0, v.clip(HAIR, 1 - HAIR), 0) for v in self._sweep(self._outcomes)]
        if (self._outcomes == 1).any():
            # Near 1 a float drops a slight risk. Counted down from 0, it is kept.
            risks = self._sweep(np.where(self._outcomes == 1, 0.0, -1.0))
            for values, risk in zip(keeps, risks, strict=True):
                values[risk == 0] = 1
        return keeps

    def _sweep(self, outcomes: Floats) -> list[Floats]:
        fills = self._layout.best_by_roll(outcomes)
        sweeps = keep_values(self._layout.space.lattice, fills, self._throws)
        return [values.copy() for values in sweeps]
