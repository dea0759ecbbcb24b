"""The compiled inner loops: one turn, solved for a batch of top states at a time.

`nodes` holds a vector for each handful of dice.
"""

import numpy as np

from yatzy.boxes import FACES
from yatzy.rules import THROWS_PER_TURN
from yatzy.solver.arrays import Floats, Integers
from yatzy.solver.builder.lanes import (
    Lanes,
    add,
    compiled,
    either,
    gather,
    larger,
    load,
    multiply,
    multiply_add,
    spread,
    store,
)
from yatzy.solver.builder.plans import LANES, BottomPlan, DicePlan, TopPlan
from yatzy.solver.states import NO_STATE

_SIDES = len(FACES)
_SIXTH = float(np.float32(1 / _SIDES))
_REST_OF_SIXTH = 1 / _SIDES - _SIXTH


@compiled
def solve_rows(
    block: Floats,
    after_top: Floats,
    after_bottom: Floats,
    first_row: int,
    end_row: int,
    dice: DicePlan,
    top: TopPlan,
    bottom: BottomPlan,
    nodes: Floats,
    jokers: Floats,
) -> None:
    """Fill in some bottom states of a block, from the two blocks that one more box leads to."""
    _, saved_counts, tops = block.shape
    for row in range(first_row, end_row):
        for batch in range(len(top.after)):
            for node in range(len(dice.smaller)):
                store(nodes, node * LANES, spread(0))
            # Each pass adds a throw to the turn, so it passes every number of saved throws.
            for left in range(THROWS_PER_TURN - 1 + saved_counts):
                fills_change = left == 0 or dice.saves_throws
                with_jokers = fills_change and (bottom.has_jokers[row] or dice.yatzys_always_apart)
                if with_jokers:
                    _value_jokers(
                        jokers, nodes, after_top, after_bottom, row, left, batch, dice, top, bottom
                    )
                if fills_change:
                    _enter_top_boxes(nodes, after_top, row, left, batch, dice, top)
                    _enter_bottom_boxes(nodes, after_bottom, row, left, batch, dice, bottom)
                _choose(nodes, dice)
                if with_jokers:
                    for face in range(_SIDES):
                        store(nodes, dice.alike[face, -1], load(jokers, face * LANES))
                _throw(nodes, dice)
                saved = left - (THROWS_PER_TURN - 1)
                if saved >= 0:
                    for lane in range(min(LANES, tops - batch * LANES)):
                        block[row, saved, batch * LANES + lane] = nodes[lane]


@compiled
def _throw(nodes: Floats, dice: DicePlan) -> None:
    """Each keep becomes the mean of the handfuls with one more die."""
    more = dice.larger
    for step in range(len(more)):
        keep = np.uintp(len(more) - 1 - step)
        total = load(nodes, more[keep, 0])
        for face in range(1, _SIDES):
            total = add(total, load(nodes, more[keep, face]))
        store(nodes, np.intp(keep) * LANES, _sixth(total))


@compiled
def _sixth(total: Lanes) -> Lanes:
    """Dividing is slow, and a rounded sixth alone would drift the mean up by half a thousandth."""
    return multiply_add(total, spread(_SIXTH), multiply(total, spread(_REST_OF_SIXTH)))


@compiled
def _choose(nodes: Floats, dice: DicePlan) -> None:
    """Each handful becomes the best of itself and those with one die less."""
    for run in range(len(dice.runs)):
        first, end, width = dice.runs[run, 0], dice.runs[run, 1], dice.runs[run, 2]
        # A constant width gives an unrolled loop. These four cover nearly all nodes.
        if width == 2:
            _choose_run(nodes, dice.smaller, first, end, 2)
        elif width == 3:
            _choose_run(nodes, dice.smaller, first, end, 3)
        elif width == 4:
            _choose_run(nodes, dice.smaller, first, end, 4)
        elif width == 5:
            _choose_run(nodes, dice.smaller, first, end, 5)
        else:
            _choose_run(nodes, dice.smaller, first, end, width)


@compiled
def _choose_run(nodes: Floats, smaller: Integers, first: int, end: int, width: int) -> None:
    for node in range(first, end):
        best = load(nodes, node * LANES)
        for which in range(width):
            best = larger(best, load(nodes, smaller[np.uintp(node), which]))
        store(nodes, node * LANES, best)


@compiled
def _raise(nodes: Floats, node: int, value: Lanes) -> None:
    store(nodes, node, larger(value, load(nodes, node)))


@compiled
def _row_start(block: Floats, row: int, saved: int) -> int:
    return int((row * block.shape[1] + saved) * block.shape[2])


@compiled
def _top_move(batch: int, face: int, count: int, top: TopPlan) -> int:
    return int(((batch * _SIDES + face) * top.after.shape[2] + count) * LANES)


@compiled
def _top_value(
    after_top: Floats, start: int, batch: int, face: int, count: int, top: TopPlan
) -> Lanes:
    move = _top_move(batch, face, count, top)
    return add(load(top.gain, move), gather(after_top, start, top.after, move))


@compiled
def _enter_top_boxes(
    nodes: Floats, after_top: Floats, row: int, saved: int, batch: int, dice: DicePlan, top: TopPlan
) -> None:
    start = _row_start(after_top, row, saved)
    for face in range(_SIDES):
        if top.is_open[batch, face]:
            for count in range(dice.alike.shape[1]):
                value = _top_value(after_top, start, batch, face, count, top)
                _raise(nodes, dice.alike[face, count], value)


@compiled
def _bottom_future(after_bottom: Floats, row: int, saved: int, batch: int) -> Lanes:
    return load(after_bottom, _row_start(after_bottom, row, saved) + batch * LANES)


@compiled
def _enter_bottom_boxes(
    nodes: Floats,
    after_bottom: Floats,
    row: int,
    saved: int,
    batch: int,
    dice: DicePlan,
    bottom: BottomPlan,
) -> None:
    for box in range(bottom.after.shape[1]):
        crossed_out, scored = bottom.after[row, box, 0], bottom.after[row, box, 1]
        if scored != NO_STATE:
            _raise(nodes, 0, _bottom_future(after_bottom, crossed_out, saved, batch))
            future = _bottom_future(after_bottom, scored, saved, batch)
            for entry in range(dice.entry_starts[box], dice.entry_starts[box + 1]):
                value = add(future, spread(dice.entry_points[entry]))
                _raise(nodes, dice.entry_nodes[entry], value)


@compiled
def _value_jokers(
    jokers: Floats,
    nodes: Floats,
    after_top: Floats,
    after_bottom: Floats,
    row: int,
    saved: int,
    batch: int,
    dice: DicePlan,
    top: TopPlan,
    bottom: BottomPlan,
) -> None:
    """All dice alike, whose value can't come from the sweep."""
    start, all_dice = _row_start(after_top, row, saved), dice.alike.shape[1] - 1
    in_other_top = spread(-np.inf)
    for face in range(_SIDES):
        if top.is_open[batch, face]:
            in_other_top = larger(in_other_top, _top_value(after_top, start, batch, face, 0, top))
    bottom_open = 0
    for box in range(bottom.after.shape[1]):
        if bottom.after[row, box, 1] != NO_STATE:
            bottom_open = 1
    points = dice.joker_points[1 if bottom.has_jokers[row] else 0, bottom_open]
    after = bottom.after[row]
    for face in range(_SIDES):
        filled = _outside_own_top(in_other_top, after_bottom, after, saved, batch, points[0], face)
        if top.is_open[batch, face]:
            in_own_top = _top_value(after_top, start, batch, face, all_dice, top)
            outside = _outside_own_top(
                in_other_top, after_bottom, after, saved, batch, points[1], face
            )
            # No dice of the face gain 0 in the lanes where its box is open.
            if_open = add(outside, load(top.gain, _top_move(batch, face, 0, top)))
            filled = either(larger(in_own_top, if_open), filled)
        best = add(filled, spread(bottom.extra_yatzy_points[row]))
        for kept in range(all_dice):
            best = larger(best, load(nodes, dice.alike[face, kept]))
        store(jokers, face * LANES, best)


@compiled
def _outside_own_top(
    in_other_top: Lanes,
    after_bottom: Floats,
    after: Integers,
    saved: int,
    batch: int,
    points: Floats,
    face: int,
) -> Lanes:
    best = add(in_other_top, spread(points[len(after), face]))
    for box in range(len(after)):
        row = after[box, 1 if points[box, face] > 0 else 0]
        if row != NO_STATE:
            future = _bottom_future(after_bottom, row, saved, batch)
            best = larger(best, add(future, spread(points[box, face])))
    return best
