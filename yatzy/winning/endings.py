"""The exact spread of the points to come, under play for the mean, where few boxes are open."""

from functools import lru_cache

import numpy as np

from yatzy.rules import THROWS_PER_TURN
from yatzy.solver.arrays import Floats
from yatzy.solver.table import Table
from yatzy.winning.layouts import layout_at
from yatzy.winning.sweeps import final_rolls, final_rolls_with_saved_throws

_NONE_SAVED = range(1)


# Twice the layouts with up to three open boxes that a five-dice sheet has.
@lru_cache(maxsize=1024)
def ending(table: Table, filled: int) -> Floats:
    """The chance of each number of points, by the layout's top state. Not for saved throws."""
    layout = layout_at(table.rules, filled)
    if not layout.open:
        return np.ones((1, 1), np.float32)
    tops, outcomes = layout.tops, layout.outcomes
    after, gain = layout.steps(tops)
    means = gain.astype(float)
    for following, run in outcomes.runs:
        bottom = np.array([following.bottom])
        to_come = table.values(following.stage, bottom, _NONE_SAVED, after[run].ravel())
        means[run] += to_come.reshape(-1, len(tops))

    by_box = layout.by_box(means)
    rolls = final_rolls(layout.space.lattice, by_box.max(axis=0))
    chosen = outcomes.by_roll[by_box.argmax(axis=0), np.arange(len(rolls))[:, None]].astype(int)
    places = chosen * len(tops) + np.arange(len(tops))
    chances = np.bincount(places.ravel(), rolls.ravel(), gain.size).reshape(gain.shape)

    laters = [ending(table, following.filled) for following, _ in outcomes.runs]
    width = max(
        gain[run].max() + later.shape[1]
        for (_, run), later in zip(outcomes.runs, laters, strict=True)
    )
    spread = np.zeros(len(tops) * width)
    for (following, run), later in zip(outcomes.runs, laters, strict=True):
        ways = _, top = np.nonzero(chances[run])
        places = (top * width + gain[run][ways])[:, None] + np.arange(later.shape[1])
        parts = later[after[run][ways] - following.settled_top] * chances[run][ways][:, None]
        spread += np.bincount(places.ravel(), parts.ravel(), spread.size)
    return spread.reshape(len(tops), width).astype(np.float32)


@lru_cache(maxsize=256)
def ending_with_saved_throws(table: Table, filled: int, top: int, saved: int) -> Floats:
    """The chance of each number of points from one top state, by saved throws up to `saved`."""
    layout = layout_at(table.rules, filled)
    if not layout.open:
        return np.ones((saved + 1, 1))
    most_left, outcomes = saved + THROWS_PER_TURN - 1, layout.outcomes
    after, gain = (array[:, 0] for array in layout.steps(np.array([top])))
    laters = [
        ending_with_saved_throws(table, following.filled, next_top, most_left)
        for following, run in outcomes.runs
        for next_top in after[run].tolist()
    ]
    means = np.array([later @ np.arange(later.shape[1]) for later in laters]) + gain[:, None]

    by_box = layout.by_box(means)
    rolls = final_rolls_with_saved_throws(layout.space.lattice, by_box.max(axis=0))
    chosen = outcomes.by_roll[by_box.argmax(axis=0).T, np.arange(rolls.shape[1])]
    chances = np.zeros((len(gain), most_left + 1, saved + 1))
    np.add.at(chances, (chosen, np.arange(most_left + 1)[:, None]), rolls)

    width = (gain + [later.shape[1] for later in laters]).max()
    spread = np.zeros((saved + 1, width))
    for points, by_left, later in zip(gain.tolist(), chances, laters, strict=True):
        spread[:, points : points + later.shape[1]] += by_left.T @ later
    return spread
