"""Which boxes are open, and every way in which a turn can end there."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from yatzy.boxes import FACES, Dice
from yatzy.rules import Rules
from yatzy.sheet import Sheet
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.states import Stage, space_of

_TOP_BOXES = len(FACES)
_ALL_TOP = (1 << _TOP_BOXES) - 1
# An outcome is numbered by its box, whether it earns an extra Yatzy, and its points.
_EXTRA = 1 << 9
_BOX = 2 * _EXTRA


class Outcomes(NamedTuple):
    """An outcome is a box with the points that it gets."""

    boxes: Integers
    points: Integers
    extras: Integers
    """What an extra Yatzy adds."""
    by_roll: Integers
    """By box that may be filled and roll. Where a joker may not go, one past the last outcome."""
    runs: list[tuple["Layout", slice]]
    """The outcomes that lead to each next layout."""


class Layout:
    """The sheets with the same boxes filled. They differ in their top state and their total."""

    def __init__(self, rules: Rules, filled: int) -> None:
        """`filled` is a bit for each box, and one more if extra Yatzys now pay."""
        self.rules, self.filled = rules, filled
        self.space = space = space_of(rules)
        self.open = [box for box in range(len(rules.boxes)) if not filled >> box & 1]
        top, bottom = filled & _ALL_TOP, filled >> _TOP_BOXES
        self.pays_extra = bool(bottom & space.bottom.paying_bit)
        self.stage = Stage(bottom.bit_count() - self.pays_extra, top.bit_count())
        self.bottom = int(space.bottom.index[bottom])
        self.bottom_without_extras = int(space.bottom.index[bottom & ~space.bottom.paying_bit])
        self.settled_top = int(space.top.index[top, -1])
        """The top state whose bonus is won or out of reach. The layout's others follow it."""

    @property
    def tops(self) -> Integers:
        return np.arange(self.settled_top, self.space.top.index[self.filled & _ALL_TOP].max() + 1)

    @cached_property
    def outcomes(self) -> Outcomes:
        rules, lattice, sheet = self.rules, self.space.lattice, self._any_sheet()
        boxes = [rules.box_index[box.key] for box in sheet.next_boxes]
        codes = scores_by_roll(rules)[boxes] + _BOX * np.array(boxes)[:, None]
        closed = _BOX * len(rules.boxes)
        for dice in sheet.jokers:
            column = codes[:, lattice.node[dice] - lattice.first_roll]
            column[:] = closed
            for key, points in sheet.options(dice).items():
                box = rules.box_index[key]
                column[boxes.index(box)] = _BOX * box + _EXTRA * self.pays_extra + points
        # As `np.unique` with its inverse, but without the cost of sorting.
        numbers = np.zeros(closed + 1, np.int16)
        numbers[codes] = 1
        found = np.flatnonzero(numbers[:closed] > 0)
        numbers[found], numbers[closed] = np.arange(len(found)), len(found)
        box_of, points_of = found // _BOX, found % _EXTRA
        return Outcomes(
            box_of,
            points_of,
            found // _EXTRA % 2 * rules.extra_yatzy_bonus,
            numbers.take(codes),
            self._runs(box_of, points_of),
        )

    def steps(self, tops: Integers) -> tuple[Integers, Integers]:
        """By outcome and top state: the next top state, and all the points that are gained."""
        boxes, points, extras = self.outcomes[:3]
        after = np.tile(tops, (len(boxes), 1))
        gain = np.repeat(points[:, None], len(tops), axis=1)
        if count := int(np.searchsorted(boxes, _TOP_BOXES)):
            faces = boxes[:count, None]
            move = tops, faces, points[:count, None] // (faces + 1)
            after[:count] = self.space.top.after[self.stage.top][move]
            gain[:count] = self.space.top.gain[self.stage.top][move]
        return after, gain + extras[:, None]

    def best_by_roll(self, values: Floats) -> Floats:
        """Given the outcomes' values, each roll's best. Further axes are kept."""
        best: Floats = self.by_box(values).max(axis=0)
        return best

    def by_box(self, values: Floats) -> Floats:
        """The outcomes' values by box and roll, and minus infinity where a joker may not go."""
        closed = np.full((1, *values.shape[1:]), -np.inf)
        return np.concatenate([values, closed]).take(self.outcomes.by_roll, axis=0)

    def outcomes_of(self, dice: Dice) -> dict[str, int]:
        """By the key of each box that the dice may go in."""
        lattice, outcomes = self.space.lattice, self.outcomes
        found = outcomes.by_roll[:, lattice.node[tuple(sorted(dice))] - lattice.first_roll]
        boxes = outcomes.boxes.tolist()
        return {self.rules.boxes[boxes[at]].key: at for at in found.tolist() if at < len(boxes)}

    def _any_sheet(self) -> Sheet:
        """The sheet decides where dice may go, and for that only the Yatzy box's points matter."""
        boxes = range(len(self.rules.boxes))
        points = (None if box in self.open else int(self.pays_extra) for box in boxes)
        return Sheet(self.rules, tuple(points))

    def _runs(self, boxes: Integers, points: Integers) -> list[tuple["Layout", slice]]:
        bottom, bits = self.space.bottom, 1 << boxes
        starts_paying = (bits == bottom.yatzy_bit << _TOP_BOXES) & (points > 0)
        after = self.filled | bits | starts_paying * (bottom.paying_bit << _TOP_BOXES)
        starts = [0, *(np.flatnonzero(np.diff(after)) + 1).tolist()]
        return [
            (Layout(self.rules, int(after[start])), slice(start, stop))
            for start, stop in zip(starts, [*starts[1:], len(after)], strict=True)
        ]


@lru_cache(maxsize=256)
def layout_at(rules: Rules, filled: int) -> Layout:
    """Use this before asking for outcomes, so that they are shared and stay within its bound."""
    return Layout(rules, filled)


def locate(sheet: Sheet) -> tuple[Layout, int]:
    """A sheet's layout and top state. Raises `ImpossiblePosition`."""
    rules = sheet.rules
    top = space_of(rules).locate(sheet).top
    filled = sum(1 << box for box, points in enumerate(sheet.points) if points is not None)
    pays_extra = rules.jokers and bool(sheet[rules.yatzy_box.key])
    return layout_at(rules, filled | pays_extra << len(rules.boxes)), top


@lru_cache(maxsize=32)
def scores_by_roll(rules: Rules) -> Integers:
    """By box and roll."""
    return space_of(rules).lattice.scores(rules.boxes)
