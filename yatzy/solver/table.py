"""The points still to come from every state, under perfect play."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from yatzy.rules import Rules
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.states import Stage

Arrays = dict[str, Floats | Integers]


def block_name(stage: Stage) -> str:
    return f"values/{stage.bottom}/{stage.top}"


@dataclass(frozen=True, eq=False)
class ExactTable:
    """Holds every value."""

    rules: Rules
    arrays: Arrays
    exact: ClassVar[bool] = True

    def block(self, stage: Stage) -> Floats:
        return np.asarray(self.arrays[block_name(stage)], np.float32)

    def values(self, stage: Stage, bottoms: Integers, saved: range, tops: Integers) -> Floats:
        """By bottom state, saved throws and top state."""
        throws = np.arange(saved.start, saved.stop)
        return self.block(stage)[bottoms[:, None, None], throws[:, None], tops].astype(np.float64)


def factor_names(stage: Stage) -> tuple[str, str, str]:
    """The bottom factor, the core and the top factor of a block."""
    block = f"{stage.bottom}/{stage.top}"
    return f"bottom/{stage.bottom}", f"core/{block}", f"top/{block}"


def scale_name(factor: str) -> str:
    return f"{factor}/scale"


@dataclass(frozen=True, eq=False)
class CompactTable:
    """Holds each block as the product of three small factors, in 16-bit fixed point."""

    rules: Rules
    arrays: Arrays
    exact: ClassVar[bool] = False

    def values(self, stage: Stage, bottoms: Integers, saved: range, tops: Integers) -> Floats:
        """By bottom state, saved throws and top state."""
        bottom, core, top = factor_names(stage)
        product = self._rows(bottom, bottoms) @ self._rows(core, saved) @ self._rows(top, tops).T
        return product.transpose(1, 0, 2)

    def _rows(self, factor: str, rows: Integers | range) -> Floats:
        return np.multiply(
            self.arrays[factor].take(rows, axis=0), self.arrays[scale_name(factor)], dtype=float
        )


Table = ExactTable | CompactTable
