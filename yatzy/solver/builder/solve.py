"""Solves a sheet exactly, from the last turn back to the first."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import prod

import numpy as np

from yatzy.boxes import FACES
from yatzy.rules import Rules
from yatzy.solver.arrays import Floats
from yatzy.solver.builder.kernel import solve_rows
from yatzy.solver.builder.lanes import LANES, empty_vectors
from yatzy.solver.builder.plans import BottomPlan, bottom_plan, dice_plan, top_plan
from yatzy.solver.states import Stage, StateSpace, space_of
from yatzy.solver.table import ExactTable, block_name

# Enough work to hide the cost of handing it to a thread, and little enough to share it evenly.
_VALUES_PER_TASK = 10_000


def value_count(rules: Rules) -> int:
    return sum(map(prod, space_of(rules).shapes.values()))


def solve(
    rules: Rules, threads: int | None = None, progress: Callable[[int], object] = lambda _: None
) -> ExactTable:
    """`progress` is told of each newly solved part of the `value_count` values."""
    work = _Work(space_of(rules))
    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        for turn in reversed(range(len(rules.boxes) + 1)):
            for solved in pool.map(lambda task: task(), work.tasks(turn)):
                progress(solved)
    return ExactTable(rules, {block_name(stage): block for stage, block in work.blocks.items()})


class _Work:
    def __init__(self, space: StateSpace) -> None:
        self._space = space
        self._dice = dice_plan(space)
        self._tops = [top_plan(space, filled) for filled in range(len(FACES) + 1)]
        self.blocks = {stage: _new_block(shape) for stage, shape in space.shapes.items()}

    def tasks(self, turn: int) -> Iterator[Callable[[], int]]:
        """They read only the next turn's values, so they may run in any order."""
        for stage, block in self.blocks.items():
            if stage.bottom + stage.top == turn:
                bottom = bottom_plan(self._space, stage)
                step = max(_VALUES_PER_TASK // block[0].size, 1)
                for first in range(0, len(block), step):
                    yield partial(self._solve, stage, bottom, first, min(first + step, len(block)))

    def _solve(self, stage: Stage, bottom: BottomPlan, first: int, end: int) -> int:
        block = self.blocks[stage]
        # Where a half has no box to fill, the kernel reads nothing from the block that it gets.
        after_top = self.blocks.get(stage.after_top, block)
        after_bottom = self.blocks.get(stage.after_bottom, block)
        top = self._tops[stage.top]
        scratch = empty_vectors(self._space.lattice.size), empty_vectors(len(FACES))
        solve_rows(block, after_top, after_bottom, first, end, self._dice, top, bottom, *scratch)
        return block[first:end].size


def _new_block(shape: tuple[int, ...]) -> Floats:
    """With room after it, as the spare lanes of a last batch read past the end."""
    return np.zeros(prod(shape) + LANES, np.float32)[:-LANES].reshape(shape)
