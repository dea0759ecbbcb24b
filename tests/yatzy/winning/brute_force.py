"""Chances counted over every throw of the dice, with the referee's rules and none of the solver."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from tests.yatzy.referee import Referee


@cache
def throws(count):
    return Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))


def share(total, others):
    return 0 if total < max(others) else 1 / (1 + others.count(total))


class Count:
    """Plays a sheet to its end for the most of `worth(total)`. A sheet is a dict of points."""

    def __init__(self, referee: Referee, worth):
        self.referee, self.worth = referee, cache(worth)
        self.keep, self.best = cache(self.keep), cache(self.best)

    def start(self, sheet, left=3, extra=0):
        if len(sheet) == len(self.referee.boxes):
            return self.worth(self.referee.total(sheet) + extra)
        return self.keep(frozenset(sheet.items()), extra, (), left)

    def moves(self, sheet, dice, left, extra=0):
        """By the box's key, or by the dice that are kept."""
        saved = left if self.referee.rule["saved_throws"] == "on" else 0
        more = extra + self.referee.extra(sheet, dice)
        moves = {
            box: self.start(sheet | {box: points}, 3 + saved, more)
            for box, points in self.referee.options(sheet, dice).items()
        }
        frozen = frozenset(sheet.items())
        for size in range(len(dice) if left else 0):
            for kept in set(combinations(dice, size)):
                moves[kept] = self.keep(frozen, extra, kept, left)
        return moves

    def keep(self, sheet, extra, kept, left):
        count = self.referee.dice - len(kept)
        return sum(
            ways / 6**count * self.best(sheet, extra, tuple(sorted(kept + thrown)), left - 1)
            for thrown, ways in throws(count).items()
        )

    def best(self, sheet, extra, dice, left):
        return max(self.moves(dict(sheet), dice, left, extra).values())
