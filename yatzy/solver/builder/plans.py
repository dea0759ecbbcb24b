"""The rules as flat arrays, laid out for the kernel.

The kernel holds a vector for each node of the lattice, so a node is given here as its offset.
"""

from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from yatzy.solver.arrays import Flags, Floats, Integers
from yatzy.solver.builder.fills import alike_nodes, entries_of, yatzy_points, yatzys_always_apart
from yatzy.solver.states import NO_STATE, Stage, StateSpace

LANES = 16
"""How many states the kernel solves at once."""

Number = TypeVar("Number", bound=np.generic)


class DicePlan(NamedTuple):
    larger: Integers
    smaller: Integers
    runs: Integers
    """First node, end and width of each run of nodes with as many smaller neighbours."""
    alike: Integers
    """By face and count: the node of so many dice of that face."""
    entry_starts: Integers
    entry_nodes: Integers
    entry_points: Floats
    joker_points: Floats
    """As `yatzy_points` gives them."""
    saves_throws: bool
    yatzys_always_apart: bool = False


class TopPlan(NamedTuple):
    """The top states of a stage, in batches with one state in each lane."""

    after: Integers
    """By batch, face, dice of that face and lane."""
    gain: Floats
    is_open: Flags
    """By batch and face: whether any lane may fill that box."""


class BottomPlan(NamedTuple):
    after: Integers
    has_jokers: Flags
    extra_yatzy_points: Floats


def dice_plan(space: StateSpace) -> DicePlan:
    lattice, entries = space.lattice, entries_of(space)
    return DicePlan(
        larger=_offsets(lattice.larger),
        smaller=_offsets(lattice.smaller),
        runs=_runs(lattice.smaller_count),
        alike=_offsets(alike_nodes(space)),
        entry_starts=entries.starts,
        entry_nodes=_offsets(entries.nodes),
        entry_points=entries.points,
        joker_points=yatzy_points(space),
        saves_throws=space.rules.saves_throws,
        yatzys_always_apart=yatzys_always_apart(space),
    )


def top_plan(space: StateSpace, filled: int) -> TopPlan:
    gain = _in_batches(space.top.gain[filled].astype(np.float32))
    after = _in_batches(space.top.after[filled].astype(np.uint16))
    return TopPlan(after, gain, np.asarray((gain > -np.inf).any(axis=(2, 3))))


def bottom_plan(space: StateSpace, stage: Stage) -> BottomPlan:
    half = space.bottom
    states, after = half.states[stage.bottom], half.after[stage.bottom]
    if stage.after_bottom not in space.shapes:
        after = np.full_like(after, NO_STATE)
    extra_points = (states & half.paying_bit > 0) * np.float32(space.rules.extra_yatzy_bonus)
    return BottomPlan(after, states & half.joker_bit > 0, extra_points)


def _runs(widths: Integers) -> Integers:
    edges = [*(np.flatnonzero(np.diff(widths)) + 1), len(widths)]
    return np.array([(first, end, widths[first]) for first, end in pairwise(edges)], np.intp)


def _offsets(nodes: Integers) -> Integers:
    return np.ascontiguousarray(nodes * LANES, np.uint16)


def _in_batches(by_state: NDArray[Number]) -> NDArray[Number]:
    """Move the states into a last axis of lanes. Spare lanes repeat the last state."""
    batches = -(-len(by_state) // LANES)
    states = np.arange(batches * LANES).reshape(batches, LANES)
    return np.ascontiguousarray(np.moveaxis(by_state.take(states, axis=0, mode="clip"), 1, -1))
