"""The rules as flat arrays, laid out for the kernel.

The kernel holds a vector for each node of the lattice, so a node is given here as its offset.
"""

from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from yatzy.boxes import FACES
from yatzy.solver.arrays import Flags, Floats, Integers
from yatzy.solver.builder.lanes import LANES
from yatzy.solver.states import NO_STATE, Stage, StateSpace

Number = TypeVar("Number", bound=np.generic)


class DicePlan(NamedTuple):
    larger: Integers
    smaller: Integers
    runs: Integers
    """First node, end and width of each run of nodes with as many smaller neighbours."""
    alike: Integers
    """By face and count: the node of so many dice of that face."""
    entry_starts: Integers
    """By bottom box: where its entries begin."""
    entry_nodes: Integers
    """An entry is a smallest handful that makes sure of some points in a box."""
    entry_points: Floats
    joker_points: Floats
    """By bottom box and face."""
    saves_throws: bool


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
    lattice, rules, boxes = space.lattice, space.rules, space.bottom.boxes
    sure = np.zeros((len(boxes), lattice.size), np.float32)
    sure[:, lattice.first_roll :] = space.bottom_scores
    for layer in reversed(lattice.layers[:-1]):
        sure[:, layer] = sure[:, lattice.larger[layer]].min(axis=2)
    is_entry = sure > sure[:, lattice.smaller].max(axis=2)
    is_entry[:, 0] = sure[:, 0] > 0
    alike = [[lattice.node[(face,) * count] for count in range(rules.dice + 1)] for face in FACES]
    jokers = [[box.joker_score((face,) * rules.dice) for face in FACES] for box in boxes]
    return DicePlan(
        larger=_offsets(lattice.larger),
        smaller=_offsets(lattice.smaller),
        runs=_runs(lattice.smaller_count),
        alike=_offsets(np.array(alike)),
        entry_starts=np.cumsum([0, *is_entry.sum(axis=1)]).astype(np.uint32),
        entry_nodes=_offsets(np.nonzero(is_entry)[1]),
        entry_points=sure[is_entry],
        joker_points=np.array(jokers, np.float32).reshape(len(boxes), len(FACES)),
        saves_throws=rules.saves_throws,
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
    return BottomPlan(after, states & half.yatzy_bit > 0, extra_points)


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
