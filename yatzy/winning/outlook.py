"""Where a sheet can end: the bounds that no dice pass, and the chance of each total between."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yatzy.boxes import FACES
from yatzy.rules import Rules
from yatzy.sheet import Sheet
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.table import Table
from yatzy.winning.endings import ending, ending_with_saved_throws
from yatzy.winning.estimates import Spreads, estimate
from yatzy.winning.layouts import Layout, locate, scores_by_roll

EXACT_BOXES = 3
"""With so many open boxes or fewer, and no saved throws, a spread is exact.

A rival's is exact with one box more: it is one spread, where a turn can lead to dozens.
"""
RIVALS_EXACT_BOXES_WITH_SAVED_THROWS = 2


class Outlook(NamedTuple):
    """A sheet's final total."""

    least: int
    most: int
    chances: Floats
    """Of each total from `least` up. The least likely may be left off the end."""

    @classmethod
    def finished(cls, total: int) -> "Outlook":
        return cls(total, total, np.ones(1))


@lru_cache(maxsize=128)
def outlook_of(table: Table, sheet: Sheet, saved: int) -> Outlook:
    """Between turns, under play for the mean."""
    if sheet.is_full:
        return Outlook.finished(sheet.total)
    layout, top = state = locate(sheet)
    least, most = bounds(*state)
    if table.rules.saves_throws and len(layout.open) <= RIVALS_EXACT_BOXES_WITH_SAVED_THROWS:
        lowest, chances = 0, ending_with_saved_throws(table, layout.filled, top, saved)[saved]
    else:
        lowest, found = spreads(table, [state], range(saved, saved + 1), EXACT_BOXES + 1)
        chances = found[0, 0]
    # An estimate's tails may reach past the bounds.
    points = (lowest + np.arange(len(chances))).clip(least, most)
    within = np.bincount(points - least, chances)
    return Outlook(sheet.total + least, sheet.total + most, within / within.sum())


def spreads(
    table: Table, states: Sequence[tuple[Layout, int]], saved: range, exact: int = EXACT_BOXES
) -> Spreads:
    """The points to come, by state and saved throws. The states have as many open boxes."""
    if len(states[0][0].open) > exact or table.rules.saves_throws:
        return estimate(table, states, saved)
    rows = [ending(table, layout.filled)[top - layout.settled_top] for layout, top in states]
    chances = np.zeros((len(rows), 1, max(map(len, rows))), np.float32)
    for padded, row in zip(chances, rows, strict=True):
        padded[0, : len(row)] = row
    return Spreads(0, chances)


def bounds(layout: Layout, top: int) -> tuple[int, int]:
    """No play and no dice bring fewer points than the first, or more than the second."""
    least, most = _bounds_without_bonus(layout.rules, layout.filled)
    return least, most + layout.rules.bonus * (top != layout.settled_top)


def bounds_by_outcome(layout: Layout, after: Integers, gain: Integers) -> Integers:
    """Those two for each way in which the turn can end, its own points included."""
    runs = layout.outcomes.runs
    by_run = [(*bounds(later, later.settled_top), later.settled_top) for later, _ in runs]
    least, most, settled = np.repeat(by_run, [run.stop - run.start for _, run in runs], axis=0).T
    found: Integers = np.array([least, most + layout.rules.bonus * (after != settled)]) + gain
    return found


@lru_cache(maxsize=1024)
def _bounds_without_bonus(rules: Rules, filled: int) -> tuple[int, int]:
    boxes = [box for box in range(len(rules.boxes)) if not filled >> box & 1]
    may_pay = filled >> len(rules.boxes)
    yatzy_is_open = rules.box_index[rules.yatzy_box.key] in boxes
    jokers = len(boxes) - 1 if yatzy_is_open else len(boxes) * may_pay
    least, most = _box_bounds(rules)
    return (
        sum(least[box] for box in boxes),
        sum(most[box] for box in boxes) + jokers * rules.extra_yatzy_bonus,
    )


@lru_cache(maxsize=32)
def _box_bounds(rules: Rules) -> tuple[list[int], list[int]]:
    scores = scores_by_roll(rules)
    most = scores.max(axis=1).tolist()
    for box in rules.joker_boxes:
        at = rules.box_index[box.key]
        most[at] = max(most[at], box.joker_score((FACES[-1],) * rules.dice))
    return scores.min(axis=1).tolist(), most
