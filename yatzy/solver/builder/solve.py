"""Solves a sheet exactly, from the last turn back to the first."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from math import prod
from typing import Literal

import numpy as np

from yatzy.rules import Rules
from yatzy.solver.arrays import Floats
from yatzy.solver.builder.plans import LANES, bottom_plan
from yatzy.solver.builder.rows import Rows
from yatzy.solver.states import Stage, StateSpace, space_of
from yatzy.solver.table import ExactTable, block_name

Library = Literal["numba", "numpy"]

# Enough work to hide the cost of handing it to a thread, and little enough to share it evenly.
_VALUES_PER_TASK = 10_000


@lru_cache(maxsize=256)
def value_count(rules: Rules) -> int:
    return sum(map(prod, space_of(rules).shapes.values()))


def fastest_library() -> Library:
    return "numba" if find_spec("numba") else "numpy"


def solve(
    rules: Rules,
    threads: int | None = None,
    progress: Callable[[int], object] = lambda _: None,
    library: Library | None = None,
) -> ExactTable:
    """`progress` is told of each newly solved part of the `value_count` values."""
    space = space_of(rules)
    module = import_module(f"yatzy.solver.builder.with_{library or fastest_library()}")
    builder = module.Builder(space)
    blocks = {stage: _new_block(shape) for stage, shape in space.shapes.items()}

    def solve_rows(rows: Rows) -> int:
        builder.solve(rows)
        return rows.block[rows.first : rows.end].size

    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        # A full sheet has nothing to come, which is how the blocks begin.
        progress(
            sum(block.size for stage, block in blocks.items() if sum(stage) == len(rules.boxes))
        )
        for turn in reversed(range(len(rules.boxes))):
            for solved in pool.map(solve_rows, _tasks(space, blocks, turn)):
                progress(solved)
    return ExactTable(rules, {block_name(stage): block for stage, block in blocks.items()})


def _tasks(space: StateSpace, blocks: dict[Stage, Floats], turn: int) -> Iterator[Rows]:
    """They read only the next turn's values, so they may run in any order."""
    for stage, block in blocks.items():
        if sum(stage) == turn:
            plan = bottom_plan(space, stage)
            after = blocks.get(stage.after_top, block), blocks.get(stage.after_bottom, block)
            step = max(_VALUES_PER_TASK // block[0].size, 1)
            for first in range(0, len(block), step):
                yield Rows(stage, plan, first, min(first + step, len(block)), block, *after)


def _new_block(shape: tuple[int, ...]) -> Floats:
    """With room after it for the kernel's spare lanes."""
    return np.zeros(prod(shape) + LANES, np.float32)[:-LANES].reshape(shape)
