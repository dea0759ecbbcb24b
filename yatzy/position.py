"""The decision in front of one player, and the choices that answer it."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from yatzy.boxes import Dice
from yatzy.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Keep:
    """Keep the dice with these faces, sorted, and throw the rest."""

    faces: Dice

    def positions(self, dice: Dice, prefer: tuple[int, ...] = ()) -> tuple[int, ...]:
        """Where these faces lie among `dice`. Of equal dice, those at `prefer` are taken first."""
        wanted = Counter(self.faces)
        taken = []
        for index in sorted(range(len(dice)), key=lambda index: index not in prefer):
            if wanted[dice[index]]:
                wanted[dice[index]] -= 1
                taken.append(index)
        return tuple(sorted(taken))


@dataclass(frozen=True, slots=True)
class Fill:
    """End the turn in this box."""

    box: str


Choice = Keep | Fill


@dataclass(frozen=True, slots=True)
class Position:
    sheet: Sheet
    dice: Dice
    """Empty before the turn's first throw."""
    rolls_left: int
    """Saved throws included."""
    extra_roll: bool = False
    """The turn was given an extra roll, which can't be saved."""

    @property
    def throws_to_save(self) -> int:
        """What the next turn would inherit if this one ended now."""
        return self.rolls_left if self.sheet.rules.saves_throws and not self.extra_roll else 0

    def keeps(self) -> list[Keep]:
        """Every distinct way to throw again. Keeping all the dice is not a throw."""
        if not self.rolls_left:
            return []
        return list(_keeps_of(tuple(sorted(self.dice))))

    def fills(self) -> list[Fill]:
        return [Fill(key) for key in self.sheet.options(self.dice)] if self.dice else []


@lru_cache(maxsize=1024)
def _keeps_of(dice: Dice) -> tuple[Keep, ...]:
    sizes = range(max(len(dice), 1))
    distinct = dict.fromkeys(faces for size in sizes for faces in combinations(dice, size))
    return tuple(map(Keep, distinct))
