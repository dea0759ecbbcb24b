"""What filling a bottom box leads to and pays, as arrays that both builders read.

A box's value enters the lattice at the smallest handful that earns it, and the sweep that finds
each roll's best keep carries it up to the rolls. That also lets a roll claim less than it scores,
which is harmless, as less is never better. Only all dice alike can break that rule, on a sheet
with jokers, so those six rolls are valued apart there.
"""

from typing import NamedTuple

import numpy as np

from yatzy.boxes import FACES
from yatzy.jokers import JokerRule, joker_rights
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.states import StateSpace


class Entries(NamedTuple):
    """An entry is a smallest handful that makes sure of some points in a bottom box."""

    starts: Integers
    """By box: where its entries begin."""
    nodes: Integers
    points: Floats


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


def yatzy_points(space: StateSpace) -> Floats:
    """What all dice alike gets outside its own top box. Minus infinity is not allowed.

    By whether it is a joker, whether a bottom box is open, whether its own top box is open,
    bottom box and face. After the bottom boxes comes one that stands for every other top box.
    """
    rules, boxes = space.rules, space.bottom.boxes
    yatzys = [(face,) * rules.dice for face in FACES]
    points = np.zeros((2, 2, 2, len(boxes) + 1, len(FACES)), np.float32)
    points[..., :-1, :] = [[box.score(dice) for dice in yatzys] for box in boxes]
    for bottom_open, own_top_open in np.ndindex(2, 2):
        rights = joker_rights(
            rules.joker_rule, own_top_open=bool(own_top_open), bottom_open=bool(bottom_open)
        )
        joker = points[1, bottom_open, own_top_open]
        if not rights.bottom:
            joker[:-1] = -np.inf
        elif rights.fits_any:
            joker[:-1] = [[box.joker_score(dice) for dice in yatzys] for box in boxes]
        if not rights.other_tops:
            joker[-1] = -np.inf
    return points


def yatzys_always_apart(space: StateSpace) -> bool:
    """Where only a scored Yatzy makes jokers, which bind the player, a 0 there might be better."""
    return space.rules.joker_rule is JokerRule.SCORED
