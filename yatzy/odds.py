"""What a single throw can give, and with what chance."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from yatzy.boxes import FACES, Box, Dice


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


@lru_cache(maxsize=1024)
def scores_of(box: Box, count: int, *, may_be_alike: bool = True) -> Mapping[int, Dice]:
    """Each score that so many dice can give in a box, lowest first, with dice that give it."""
    throws = (dice for dice, _ in outcomes(count) if may_be_alike or len(set(dice)) > 1)
    return dict(sorted((box.score(dice), dice) for dice in throws))
