"""Playing for a goal: the chance to win after each way in which a turn can end."""

from collections import defaultdict

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from yatzy.rules import THROWS_PER_TURN
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.table import Table
from yatzy.winning.goals import Goal
from yatzy.winning.layouts import Layout, layout_at
from yatzy.winning.outlook import spreads
from yatzy.winning.sweeps import keep_values

# A standing is a top state and a total, as one number.
_TOP = 1 << 20
# Few enough states to stay in the processor's cache.
_AT_ONCE = 128


def after_mean_play(
    table: Table, layout: Layout, after: Integers, totals: Integers, saved: int, goal: Goal
) -> Floats:
    """By outcome and saved throws, if the later turns are played for the mean.

    `after` and `totals` are each outcome's top state and total.
    """
    places: dict[tuple[Layout, int], int] = {}
    state = [
        places.setdefault((following, next_top), len(places))
        for following, run in layout.outcomes.runs
        for next_top in after[run].tolist()
    ]
    lowest, chances = spreads(table, list(places), range(saved + 1))
    width = chances.shape[2]
    shares = goal.at(np.arange(totals.min(), totals.max() + width) + lowest).astype(np.float32)
    shifted = sliding_window_view(shares, width)[totals - totals.min()]
    values: Floats = np.vecdot(chances[state], shifted[:, None]).astype(float)
    return values


def after_best_play(layout: Layout, top: int, total: int, saved: int, goal: Goal) -> Floats:
    """By outcome and saved throws, if every later turn is played to win. It is exact."""
    search = _Search(goal, layout, np.array([top * _TOP + total]), saved)
    return search.outcome_values(layout, search.next_standings[layout.filled])[:, :, 0]


def last_turn(layout: Layout, top: int, totals: Integers, saved: int, goal: Goal) -> Floats:
    """By total: the chance before a last turn that is played to win."""
    _, gain = layout.steps(np.array([top]))
    chances: Floats = _before_turn(layout, goal.at(gain + totals)[:, None], saved)[saved]
    return chances


class _Search:
    """Finds every standing that the turns can lead to, then values them from the last turn back."""

    def __init__(self, goal: Goal, first: Layout, standings: Integers, saved: int) -> None:
        self.next_standings: dict[int, Integers] = {}
        """By layout: where each of its outcomes takes each of its standings."""
        self._goal = goal
        self._values: dict[int, tuple[Integers, Floats]] = {}
        more_saved = (THROWS_PER_TURN - 1) * first.rules.saves_throws
        levels = [self._follow([(first, standings)])]
        while levels[-1]:
            levels.append(self._follow(levels[-1]))
        for depth, level in reversed(list(enumerate(levels))):
            for layout, found in level:
                most_saved = saved + depth * more_saved
                self._values[layout.filled] = found, self._value(layout, most_saved)

    def outcome_values(self, layout: Layout, standings: Integers) -> Floats:
        """By outcome, saved throws and standing."""
        if len(layout.open) == 1:
            return self._goal.at(standings % _TOP)[:, None]
        parts = []
        for following, run in layout.outcomes.runs:
            known, values = self._values[following.filled]
            parts.append(values[:, np.searchsorted(known, standings[run])])
        return np.concatenate(parts, axis=1).transpose(1, 0, 2)

    def _follow(self, level: list[tuple[Layout, Integers]]) -> list[tuple[Layout, Integers]]:
        reached = defaultdict(list)
        for layout, standings in level:
            after, gain = layout.steps(standings // _TOP)
            self.next_standings[layout.filled] = found = after * _TOP + standings % _TOP + gain
            for following, run in layout.outcomes.runs:
                if following.open:
                    reached[following.filled].append(found[run].ravel())
        rules = level[0][0].rules
        return [
            (layout_at(rules, filled), np.unique(np.concatenate(parts)))
            for filled, parts in reached.items()
        ]

    def _value(self, layout: Layout, saved: int) -> Floats:
        outcomes = self.outcome_values(layout, self.next_standings[layout.filled])
        return _before_turn(layout, outcomes, saved)


def _before_turn(layout: Layout, outcomes: Floats, saved: int) -> Floats:
    """By saved throws and standing, from the values by outcome, saved throws and standing."""
    low, high = outcomes.min(axis=(0, 1)), outcomes.max(axis=(0, 1))
    values: Floats = np.tile(high, (saved + 1, 1))
    undecided = np.flatnonzero(low < high)
    for first in range(0, len(undecided), _AT_ONCE):
        some = undecided[first : first + _AT_ONCE]
        fills = layout.best_by_roll(outcomes[:, :, some])
        sweeps = keep_values(layout.space.lattice, fills, THROWS_PER_TURN + saved)
        for throws, keeps in enumerate(sweeps, start=1):
            if throws >= THROWS_PER_TURN:
                values[throws - THROWS_PER_TURN, some] = keeps[0]
    return values
