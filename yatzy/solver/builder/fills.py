"""What filling a bottom box leads to and pays, as arrays that both builders read.

A box's value enters the lattice at the smallest handful that earns it, and the sweep that finds
each roll's best keep carries it up to the rolls. That also lets a roll claim less than it scores,
which is harmless, as less is never better. Only all dice alike can break that rule, on a sheet
with jokers, so those six rolls are valued apart there.
"""

from typing import NamedTuple

import numpy as np

from yatzy.boxes import FACES
from yatzy.jokers import joker_rights
from yatzy.solver.arrays import Flags, Floats, Integers
from yatzy.solver.states import NO_STATE, Stage, StateSpace


class Entries(NamedTuple):
    """An entry is a smallest handful that makes sure of some points in a bottom box."""

    starts: Integers
    """By box: where its entries begin."""
    nodes: Integers
    points: Floats


class BottomPlan(NamedTuple):
    """The bottom states of a stage."""

    after: Integers
    """By state, box and whether it scores."""
    yatzys_apart: Flags
    """By state: whether the fields below decide what all dice alike is worth."""
    yatzy_points: Floats
    """By state, whether the dice's own top box is open, box and face. Minus infinity is closed."""
    other_top_points: Floats
    """By state and whether its own top box is open: 0 in another top box, or minus infinity."""
    extra_yatzy_points: Floats


def entries_of(space: StateSpace) -> Entries:
    lattice = space.lattice
    sure = np.zeros((len(space.bottom.boxes), lattice.size), np.float32)
    sure[:, lattice.first_roll :] = space.bottom_scores
    for layer in reversed(lattice.layers[:-1]):
        sure[:, layer] = sure[:, lattice.larger[layer]].min(axis=2)
    is_entry = sure > sure[:, lattice.smaller].max(axis=2)
    is_entry[:, 0] = sure[:, 0] > 0
    starts = np.cumsum([0, *is_entry.sum(axis=1)]).astype(np.uint32)
    return Entries(starts, np.nonzero(is_entry)[1], sure[is_entry])


def alike_nodes(space: StateSpace) -> Integers:
    """By face and count: the node of so many dice of that face."""
    counts = range(space.rules.dice + 1)
    return np.array([[space.lattice.node[(face,) * count] for count in counts] for face in FACES])


def bottom_plan(space: StateSpace, stage: Stage) -> BottomPlan:
    half = space.bottom
    states, after = half.states[stage.bottom], half.after[stage.bottom]
    if stage.after_bottom not in space.shapes:
        after = np.full_like(after, NO_STATE)
    is_joker = states & half.joker_bit > 0
    # Where only a scored Yatzy makes jokers, which bind the player, a 0 there can be better.
    yatzys_apart = is_joker | (half.joker_bit != half.yatzy_bit)
    case = is_joker * (1 + (after != NO_STATE).any(axis=(1, 2)))
    points, other_tops = _yatzy_choices(space)
    extra_points = (states & half.paying_bit > 0) * np.float32(space.rules.extra_yatzy_bonus)
    return BottomPlan(after, yatzys_apart, points[case], other_tops[case], extra_points)


def _yatzy_choices(space: StateSpace) -> tuple[Floats, Floats]:
    """For all dice alike as no joker, as a joker with no bottom box open, and with one open."""
    rules, boxes = space.rules, space.bottom.boxes
    yatzys = [(face,) * rules.dice for face in FACES]
    points = np.empty((3, 2, len(boxes), len(FACES)), np.float32)
    points[:] = [[box.score(dice) for dice in yatzys] for box in boxes]
    other_tops = np.zeros((3, 2), np.float32)
    for bottom_open, own_top_open in np.ndindex(2, 2):
        rights = joker_rights(
            rules.joker_rule, own_top_open=bool(own_top_open), bottom_open=bool(bottom_open)
        )
        case = 1 + bottom_open, own_top_open
        if not rights.bottom:
            points[case] = -np.inf
        elif rights.fits_any:
            points[case] = [[box.joker_score(dice) for dice in yatzys] for box in boxes]
        if not rights.other_tops:
            other_tops[case] = -np.inf
    return points, other_tops
