"""Shrinks an exact table by keeping only the strongest patterns along two of its axes.

The bottom states with as many filled boxes share one basis, and each block has a basis for its
top states. The core is the block in those two bases: a Tucker decomposition.
"""

from collections.abc import Callable, Iterable

import numpy as np

from yatzy.solver.arrays import Floats
from yatzy.solver.states import Stage, space_of
from yatzy.solver.table import Arrays, CompactTable, ExactTable, factor_names, scale_name

BOTTOM_RANK = 40
TOP_RANK = 32
# Few saved throws are the common case. At this many, an error counts half as much.
_HALF_WEIGHT_AT = 6


def compress(
    table: ExactTable,
    progress: Callable[[int], object] = lambda _: None,
    bottom_rank: int = BOTTOM_RANK,
    top_rank: int = TOP_RANK,
) -> CompactTable:
    """`progress` is told of each newly compressed part of the values."""
    space = space_of(table.rules)
    arrays: Arrays = {}
    for filled in range(len(space.bottom.states)):
        blocks = {stage: table.block(stage) for stage in space.shapes if stage.bottom == filled}
        bottom = _basis(
            (part for block in blocks.values() for part in _weighted(block)), bottom_rank
        )
        for stage, block in blocks.items():
            arrays |= _factors(stage, block, bottom, top_rank)
            progress(block.size)
    return CompactTable(table.rules, arrays)


def _factors(stage: Stage, block: Floats, bottom: Floats, top_rank: int) -> Arrays:
    reduced = np.stack([bottom.T @ block[:, saved] for saved in range(block.shape[1])], axis=1)
    top = _basis((part.T for part in _weighted(reduced)), top_rank)
    core = (reduced @ top).transpose(1, 0, 2)
    arrays: Arrays = {}
    for name, factor in zip(factor_names(stage), (bottom, core, top), strict=True):
        scale = (np.abs(factor).max(axis=0) / np.iinfo(np.int16).max).astype(np.float32)
        steps = np.divide(factor, scale, out=np.zeros_like(factor), where=scale > 0)
        arrays[name] = steps.round().astype(np.int16)
        arrays[scale_name(name)] = scale
    return arrays


def _weighted(block: Floats) -> Iterable[Floats]:
    """A matrix for each number of saved throws."""
    for saved in range(block.shape[1]):
        yield block[:, saved].astype(np.float64) / (1 + saved / _HALF_WEIGHT_AT)


def _basis(parts: Iterable[Floats], rank: int) -> Floats:
    """The leading left singular vectors of the parts put side by side, which is too big to do."""
    _, vectors = np.linalg.eigh(sum(part @ part.T for part in parts))
    return np.ascontiguousarray(vectors[:, ::-1][:, :rank])
