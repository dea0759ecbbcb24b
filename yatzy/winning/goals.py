"""What each final total is worth to a player: their share of the win if they end on it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yatzy.solver.arrays import Floats, Integers
from yatzy.winning.outlook import Outlook

HAIR = 1e-12
"""What keeps a chance that is not certain from 0 and from 1."""


class Goal(NamedTuple):
    """A share is exactly 0 or 1 only where that is certain."""

    lowest: int
    shares: Floats
    """From the total `lowest` up. The first and the last go on for ever."""

    def at(self, totals: Integers) -> Floats:
        return self.shares.take(totals - self.lowest, mode="clip")


def goal_against(rivals: Sequence[Outlook]) -> Goal:
    """Those who tie for first share the win."""
    if not rivals:
        return Goal(0, np.ones(1))
    least, most = max(rival.least for rival in rivals), max(rival.most for rival in rivals)
    totals = np.arange(least, most + 1)
    # By how many rivals have this very total: the chance of that, with all the others below it.
    by_ties = np.zeros((len(rivals) + 1, len(totals)))
    by_ties[0] = 1
    for rival in rivals:
        up_to = np.concatenate([[0], rival.chances.cumsum()])
        below = up_to.take(totals - rival.least, mode="clip")
        level = up_to.take(totals - rival.least + 1, mode="clip") - below
        by_ties[1:] = by_ties[1:] * below + by_ties[:-1] * level
        by_ties[0] *= below
    shares = (by_ties / np.arange(1, len(by_ties) + 1)[:, None]).sum(axis=0)
    return goal_between(least, shares)


def goal_between(least: int, shares: Floats) -> Goal:
    """A total below these is sure to lose, and one above them is sure to win."""
    return Goal(least - 1, np.concatenate([[0], shares.clip(HAIR, 1 - HAIR), [1]]))


def share_of(outlook: Outlook, goal: Goal) -> float:
    """The chance to win of a player who does not play for it."""
    worst, best = goal.at(np.array([outlook.least, outlook.most]))
    if worst == best:
        return float(best)
    shares = goal.at(outlook.least + np.arange(len(outlook.chances)))
    return float((shares * outlook.chances).sum().clip(HAIR, 1 - HAIR))
