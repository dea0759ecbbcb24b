"""The rules as flat arrays, laid out for the kernel.

The kernel holds a vector for each node of the lattice, so a node is given here as its offset.
"""

from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from yatzy.solver.arrays import Flags, Floats, Integers
from yatzy.solver.builder.fills import alike_nodes, entries_of
from yatzy.solver.builder.rows import LANES
from yatzy.solver.states import StateSpace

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
    saves_throws: bool


class TopPlan(NamedTuple):
    """The top states of a stage, in batches with one state in each lane."""

    after: Integers
    """By batch, face, dice of that face and lane."""
    gain: Floats
    is_open: Flags
    """By batch and face: whether any lane may fill that box."""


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
        saves_throws=space.rules.saves_throws,
    )


def top_plan(space: StateSpace, filled: int) -> TopPlan:
    gain = _in_batches(space.top.gain[filled].astype(np.float32))
    after = _in_batches(space.top.after[filled].astype(np.uint16))
    return TopPlan(after, gain, np.asarray((gain > -np.inf).any(axis=(2, 3))))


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
