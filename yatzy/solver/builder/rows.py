"""One task of a solve."""

from typing import NamedTuple

from yatzy.solver.arrays import Floats
from yatzy.solver.builder.plans import BottomPlan
from yatzy.solver.states import Stage


class Rows(NamedTuple):
    """Some bottom states of a block, to fill in from the two blocks that one more box leads to."""

    stage: Stage
    plan: BottomPlan
    first: int
    end: int
    block: Floats
    after_top: Floats
    after_bottom: Floats
    """Where a half has no box to fill, its block must not be read."""
