"""What a turn can be played for, and how it goes if every throw left is spent on that alone."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from yatzy.boxes import Box, Dice
from yatzy.solver.arrays import Floats
from yatzy.solver.lattice import lattice_of


@dataclass(frozen=True, slots=True)
class Make:
    """Dice that fit a bottom box."""

    box: Box

    def worth(self, dice: Dice) -> int:
        return self.box.score(dice) > 0


@dataclass(frozen=True, slots=True)
class Collect:
    """At least so many dice of one number."""

    face: int
    count: int

    def worth(self, dice: Dice) -> int:
        return dice.count(self.face) >= self.count


@dataclass(frozen=True, slots=True)
class Raise:
    """As many points as possible in one box."""

    box: Box

    def worth(self, dice: Dice) -> int:
        return self.box.score(dice)


Goal = Make | Collect | Raise


def prospect(goal: Goal, *, kept: Dice, dice: int, throws: int) -> float:
    """The goal's chance, or for `Raise` its mean points. Later throws may keep other dice."""
    return float(_by_keep(goal, dice, throws)[lattice_of(dice).node[kept]])


@lru_cache(maxsize=256)
def worth_by_roll(goal: Goal, dice: int) -> Floats:
    return np.array([goal.worth(roll) for roll in lattice_of(dice).rolls], float)


@lru_cache(maxsize=512)
def _by_keep(goal: Goal, dice: int, throws: int) -> Floats:
    lattice = lattice_of(dice)
    if throws > 1:
        values = _by_keep(goal, dice, throws - 1).copy()
        lattice.choose(values)
    else:
        values = np.zeros(lattice.size)
        values[lattice.first_roll :] = worth_by_roll(goal, dice)
    lattice.throw(values)
    return values
