"""The exact spread of the points to come, under play for the mean, where few boxes are open."""

from functools import lru_cache

import numpy as np

from yatzy.solver.arrays import Floats
from yatzy.solver.table import Table
from yatzy.winning.layouts import layout_at
from yatzy.winning.sweeps import final_rolls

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
