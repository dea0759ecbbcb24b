"""The builder that needs only numpy: advice's two sweeps, for many states at once.

Its arrays have a last axis of states. Minus infinity stands for a box that is closed.
"""

from itertools import pairwise

import numpy as np

from yatzy.rules import THROWS_PER_TURN
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.builder.fills import alike_nodes, entries_of, yatzy_points, yatzys_always_apart
from yatzy.solver.builder.plans import BottomPlan
from yatzy.solver.builder.rows import Rows
from yatzy.solver.states import NO_STATE, StateSpace

# Enough to hide the cost of a numpy call, and few enough to stay in the processor's cache.
_STATES_AT_ONCE = 320
_CLOSED = np.float32(-np.inf)


class Builder:
    def __init__(self, space: StateSpace) -> None:
        self._space, self._alike = space, alike_nodes(space)
        self._top_after = [np.moveaxis(after, 0, -1) for after in space.top.after]
        self._top_gain = [np.moveaxis(gain, 0, -1).astype(np.float32) for gain in space.top.gain]
        self._yatzy_points = yatzy_points(space)
        starts, nodes, points = entries_of(space)
        self._entries = [(nodes[a:b], points[a:b, None]) for a, b in pairwise(starts.tolist())]

    def solve(self, rows: Rows) -> None:
        tops = rows.block.shape[2]
        states = np.arange(rows.first * tops, rows.end * tops)
        for batch in np.array_split(states, -(-len(states) // _STATES_AT_ONCE)):
            self._solve_batch(rows, *np.divmod(batch, tops))

    def _solve_batch(self, rows: Rows, bottoms: Integers, tops: Integers) -> None:
        lattice, yatzys = self._space.lattice, self._alike[:, -1]
        apart = np.flatnonzero(rows.plan.has_jokers[bottoms] | yatzys_always_apart(self._space))
        nodes = np.zeros((lattice.size, len(tops)), np.float32)
        # Each pass adds a throw to the turn, so it passes every number of saved throws.
        for left in range(THROWS_PER_TURN - 1 + rows.block.shape[1]):
            best_yatzys = None
            if left == 0 or self._space.rules.saves_throws:
                top = self._top_values(rows, bottoms, left, tops)
                bottom = _bottom_futures(rows, bottoms, left, tops)
                if apart.size:
                    filled = self._yatzy_values(
                        top[..., apart], bottom[..., apart], rows.plan, bottoms[apart]
                    )
                    kept = nodes[self._alike[:, :-1, None], apart].max(axis=1)
                    best_yatzys = np.maximum(filled, kept)
                self._enter(nodes, top, bottom)
            lattice.choose(nodes)
            if best_yatzys is not None:
                nodes[yatzys[:, None], apart] = best_yatzys
            lattice.throw(nodes)
            if (saved := left - (THROWS_PER_TURN - 1)) >= 0:
                rows.block[bottoms, saved, tops] = nodes[0]

    def _top_values(self, rows: Rows, bottoms: Integers, saved: int, tops: Integers) -> Floats:
        """By face and dice of that face."""
        gain = self._top_gain[rows.stage.top][..., tops]
        if rows.stage.after_top not in self._space.shapes:
            return gain
        after = self._top_after[rows.stage.top][..., tops]
        values: Floats = rows.after_top[bottoms, saved, after] + gain
        return values

    def _yatzy_values(
        self, top: Floats, bottom: Floats, plan: BottomPlan, bottoms: Integers
    ) -> Floats:
        """By face: the best box for all dice alike."""
        case = np.array([plan.has_jokers[bottoms], (bottom[1] > _CLOSED).any(axis=0)], np.intp)
        points = np.moveaxis(self._yatzy_points[*case], 0, -1)
        other_top = top[:, 0].max(axis=0, keepdims=True)
        crossed_out, scored = (np.concatenate([half, other_top])[:, None] for half in bottom)
        own_closed, own_open = (np.where(points > 0, scored, crossed_out) + points).max(axis=1)
        own = top[:, -1]
        best: Floats = np.where(own > _CLOSED, np.maximum(own, own_open), own_closed)
        return best + plan.extra_yatzy_points[bottoms]

    def _enter(self, nodes: Floats, top: Floats, bottom: Floats) -> None:
        np.maximum(nodes[0], np.maximum(top[:, 0].max(axis=0), bottom[0].max(axis=0)), out=nodes[0])
        some = self._alike[:, 1:]
        nodes[some] = np.maximum(nodes[some], top[:, 1:])
        for box in np.flatnonzero((bottom[1] > _CLOSED).any(axis=1)):
            entries, points = self._entries[box]
            nodes[entries] = np.maximum(nodes[entries], bottom[1, box] + points)


def _bottom_futures(rows: Rows, bottoms: Integers, saved: int, tops: Integers) -> Floats:
    """By whether it scores and box. The box's own points are left out."""
    after = rows.plan.after[bottoms].T
    is_open = after != NO_STATE
    if not is_open.any():
        return np.full(after.shape, _CLOSED)
    return np.where(is_open, rows.after_bottom[after, saved, tops], _CLOSED)
