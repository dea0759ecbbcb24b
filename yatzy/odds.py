"""The chances of a single throw."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from yatzy.boxes import FACES, Dice


@cache
def outcomes(count: int) -> tuple[tuple[Dice, float], ...]:
    """Every way that so many dice can land, sorted, with its probability."""
    return tuple(
        (dice, factorial(count) / prod(map(factorial, Counter(dice).values())) / 6**count)
        for dice in combinations_with_replacement(FACES, count)
    )


@cache
def outcomes_keeping(kept: Dice, count: int) -> tuple[tuple[Dice, float], ...]:
    """Every way that `count` dice can lie after keeping some and throwing the rest."""
    return tuple(
        (tuple(sorted(kept + thrown)), chance) for thrown, chance in outcomes(count - len(kept))
    )
