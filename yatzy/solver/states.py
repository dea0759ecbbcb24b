"""What matters about a sheet between turns: its top half, its bottom half and the saved throws.

Each half numbers its states separately for every count of filled boxes. A table has a block for
each pair of counts, indexed by bottom state, saved throws and top state.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yatzy.boxes import FACES, Number
from yatzy.jokers import JokerRule
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet
from yatzy.solver.arrays import Flags, Floats, Integers
from yatzy.solver.errors import ImpossiblePosition
from yatzy.solver.lattice import lattice_of
from yatzy.words import gettext_noop

NO_STATE = -1


class Stage(NamedTuple):
    """How many boxes are filled in each half."""

    bottom: int
    top: int

    @property
    def after_bottom(self) -> "Stage":
        return Stage(self.bottom + 1, self.top)

    @property
    def after_top(self) -> "Stage":
        return Stage(self.bottom, self.top + 1)


class State(NamedTuple):
    stage: Stage
    bottom: int
    top: int


class TopHalf:
    """A state is the filled boxes, as bits, and their sum.

    The bonus is paid on crossing the threshold. After that, or once it is out of reach, the sum
    no longer matters and is recorded as the threshold.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._points = np.outer(FACES, range(rules.dice + 1))
        self.index = np.full((1 << len(FACES), rules.threshold_at_stake + 1), NO_STATE)
        """By filled boxes and sum."""
        levels = [self._number(sets) for sets in _box_sets(len(FACES), rules.forced)]
        moves = [self._moves(*level) for level in levels]
        self.after = [after for after, _ in moves]
        """For each count of filled boxes: the next state, by state, face and dice of that face."""
        self.gain = [gain for _, gain in moves]
        """Like `after`: the points with any bonus, or minus infinity if the box is closed."""

    def _number(self, box_sets: Integers) -> tuple[Integers, Integers]:
        threshold = self._rules.threshold_at_stake
        states: list[tuple[int, int]] = []
        for filled in box_sets.tolist():
            sums, still_possible = {0}, 0
            for box, points in enumerate(self._points.tolist()):
                if filled >> box & 1:
                    sums = {total + more for total in sums for more in points}
                else:
                    still_possible += points[-1]
            in_play = sorted(total for total in sums if 0 < threshold - total <= still_possible)
            self.index[filled, : max(threshold - still_possible, 0)] = len(states)
            self.index[filled, [threshold, *in_play]] = len(states) + np.arange(len(in_play) + 1)
            states += [(filled, total) for total in (threshold, *in_play)]
        columns = np.array(states).T
        return columns[0], columns[1]

    def _moves(self, filled: Integers, sums: Integers) -> tuple[Integers, Floats]:
        rules, threshold = self._rules, self._rules.threshold_at_stake
        allowed = _allowed(filled, len(FACES), rules.forced)[:, :, None]
        filled_after = (filled[:, None] | 1 << np.arange(len(FACES)))[:, :, None]
        before = sums[:, None, None]
        sums_after = np.minimum(before + self._points, threshold)
        gain = self._points + rules.bonus * ((before < threshold) & (sums_after == threshold))
        after = self.index[filled_after, sums_after]
        return np.where(allowed, after, 0), np.where(allowed, gain, -np.inf)


class BottomHalf:
    """A state is the filled boxes, as bits, and one more bit if extra Yatzys now pay."""

    def __init__(self, rules: Rules) -> None:
        self.boxes = rules.boxes[len(FACES) :]
        count = len(self.boxes)
        self.yatzy_bit = 1 << self.boxes.index(rules.yatzy_box) if rules.jokers else 0
        """Zero on a sheet without jokers."""
        self.paying_bit = 1 << count
        self.joker_bit = self.paying_bit if rules.joker_rule is JokerRule.SCORED else self.yatzy_bit
        """Set in the states where all dice alike is a joker."""
        self.states = [
            np.concatenate([sets, sets[sets & self.yatzy_bit > 0] | self.paying_bit])
            for sets in _box_sets(count, rules.forced)
        ]
        self.index = np.full(2 * self.paying_bit, NO_STATE, np.int32)
        for states in self.states:
            self.index[states] = np.arange(len(states))
        self.after = [self._moves(states, rules.forced) for states in self.states]
        """For each count of filled boxes: the next state, by state, box and whether it scores."""

    def _moves(self, states: Integers, forced: bool) -> Integers:
        bits = 1 << np.arange(len(self.boxes))
        crossed_out = states[:, None] | bits
        scored = crossed_out | self.paying_bit * (bits == self.yatzy_bit)
        after = self.index[np.stack([crossed_out, scored], axis=-1)]
        return np.where(_allowed(states, len(self.boxes), forced)[:, :, None], after, NO_STATE)


class StateSpace:
    def __init__(self, rules: Rules) -> None:
        if [box.needs for box in rules.boxes[: len(FACES)]] != [Number(face) for face in FACES]:
            raise ValueError("The solver needs a sheet that starts with Ones to Sixes.")
        self.rules = rules
        self.lattice = lattice_of(rules.dice)
        self.top = TopHalf(rules)
        self.bottom = BottomHalf(rules)
        self.bottom_scores = self.lattice.scores(self.bottom.boxes)
        self.shapes = {
            Stage(bottom, top): (len(bottoms), self.most_saved(bottom + top) + 1, len(tops))
            for bottom, bottoms in enumerate(self.bottom.after)
            for top, tops in enumerate(self.top.after)
            if not (rules.top_before_bottom and bottom and top < len(FACES))
        }
        """The shape of each block of a table."""

    def most_saved(self, turns: int) -> int:
        return (THROWS_PER_TURN - 1) * turns if self.rules.saves_throws else 0

    def locate(self, sheet: Sheet) -> State:
        rules = self.rules
        filled = sum(1 << box for box, points in enumerate(sheet.points) if points is not None)
        if rules.top_before_bottom and not sheet.is_in_order:
            raise ImpossiblePosition(sheet.order_rule)
        bottom, top = divmod(filled, 1 << len(FACES))
        stage = Stage(bottom.bit_count(), top.bit_count())
        if rules.jokers and sheet[rules.yatzy_box.key]:
            bottom |= self.bottom.paying_bit
        top_state = int(self.top.index[top, min(sheet.top_sum, rules.threshold_at_stake)])
        if top_state == NO_STATE:
            raise ImpossiblePosition(gettext_noop("No dice give those points in the top boxes."))
        return State(stage, int(self.bottom.index[bottom]), top_state)


@lru_cache(maxsize=32)
def space_of(rules: Rules) -> StateSpace:
    return StateSpace(rules)


def _box_sets(boxes: int, forced: bool) -> list[Integers]:
    """The sets of filled boxes that can occur, as bits, grouped by their size."""
    sets = (1 << np.arange(boxes + 1)) - 1 if forced else np.arange(1 << boxes)
    return [sets[np.bitwise_count(sets) == size] for size in range(boxes + 1)]


def _allowed(filled: Integers, boxes: int, forced: bool) -> Flags:
    """By set of filled boxes and box: whether it may be filled next."""
    open_boxes = ~filled & (filled + 1) if forced else ~filled
    return (open_boxes[:, None] >> np.arange(boxes) & 1).astype(np.bool)
