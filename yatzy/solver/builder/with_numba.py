"""The builder that runs the compiled kernel."""

from yatzy.boxes import FACES
from yatzy.solver.builder.kernel import solve_rows
from yatzy.solver.builder.lanes import empty_vectors
from yatzy.solver.builder.plans import dice_plan, top_plan
from yatzy.solver.builder.rows import Rows
from yatzy.solver.states import StateSpace


class Builder:
    def __init__(self, space: StateSpace) -> None:
        self._nodes = space.lattice.size
        self._dice = dice_plan(space)
        self._tops = [top_plan(space, filled) for filled in range(len(FACES) + 1)]

    def solve(self, rows: Rows) -> None:
        blocks = rows.block, rows.after_top, rows.after_bottom
        plans = self._dice, self._tops[rows.stage.top], rows.plan
        scratch = empty_vectors(self._nodes), empty_vectors(len(FACES))
        solve_rows(*blocks, rows.first, rows.end, *plans, *scratch)
