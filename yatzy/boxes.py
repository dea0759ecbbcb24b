"""What a box asks for, and what it pays."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import permutations

Dice = tuple[int, ...]
FACES = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True, slots=True)
class Number:
    """The dice that show one number."""

    face: int

    def match(self, dice: Dice) -> Dice | None:
        return (self.face,) * dice.count(self.face)


@dataclass(frozen=True, slots=True)
class Groups:
    """Groups of equal dice, each of a different number: (3, 2) is a full house."""

    sizes: tuple[int, ...]

    def match(self, dice: Dice) -> Dice | None:
        counts = Counter(dice)
        matches = (
            tuple(face for face, size in zip(faces, self.sizes, strict=True) for _ in range(size))
            for faces in permutations(counts, len(self.sizes))
            if all(counts[face] >= size for face, size in zip(faces, self.sizes, strict=True))
        )
        return max(matches, key=sum, default=None)


@dataclass(frozen=True, slots=True)
class Straight:
    """Numbers in a row, from `start` or, without one, from anywhere."""

    length: int
    start: int | None = None

    def match(self, dice: Dice) -> Dice | None:
        for start in [self.start] if self.start else reversed(FACES):
            run = tuple(range(start, start + self.length))
            if set(run) <= set(dice):
                return run
        return None


@dataclass(frozen=True, slots=True)
class Anything:
    """Any dice at all."""

    def match(self, dice: Dice) -> Dice | None:
        return dice


Pattern = Number | Groups | Straight | Anything


class Sum(Enum):
    """Which dice a box adds up."""

    MATCHED = "matched"
    ALL = "all"


@dataclass(frozen=True, slots=True)
class Box:
    key: str
    name: str
    needs: Pattern
    pays: Sum | int = Sum.MATCHED
    name_context: str = ""
    """The gettext context of a name that other languages change from sheet to sheet."""

    @property
    def is_top(self) -> bool:
        return isinstance(self.needs, Number)

    def score(self, dice: Dice) -> int:
        matched = _match(self.needs, tuple(sorted(dice)))
        if matched is None:
            return 0
        if isinstance(self.pays, int):
            return self.pays
        return sum(dice if self.pays is Sum.ALL else matched)

    def joker_score(self, dice: Dice) -> int:
        """A joker counts as a match for any bottom box."""
        if self.is_top:
            return self.score(dice)
        return self.pays if isinstance(self.pays, int) else sum(dice)


# Room for every throw in every pattern of the shipped sheets.
@lru_cache(maxsize=32_768)
def _match(needs: Pattern, dice: Dice) -> Dice | None:
    return needs.match(dice)
