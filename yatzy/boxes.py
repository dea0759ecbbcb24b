"""What a box asks for, and what it pays."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from itertools import product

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
    """Groups of equal dice: (3, 2) is a full house."""

    sizes: tuple[int, ...]
    # The repr is part of the fingerprints in table files.
    alike: bool = field(default=False, repr=False)
    """The groups may show the same number. No die serves twice."""

    def match(self, dice: Dice) -> Dice | None:
        counts = Counter(dice)
        matches = (
            tuple(face for face, size in zip(faces, self.sizes, strict=True) for _ in range(size))
            for faces in product(*(_faces_with(counts, size) for size in self.sizes))
            if self.alike or len(set(faces)) == len(faces)
        )
        return max((match for match in matches if Counter(match) <= counts), key=sum, default=None)


def _faces_with(counts: Counter[int], least: int) -> list[int]:
    return [face for face, count in counts.items() if count >= least]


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
class PlusDice:
    """So many points, and the sum of all the dice."""

    points: int


Pay = Sum | PlusDice | int


@dataclass(frozen=True, slots=True)
class Box:
    key: str
    name: str
    needs: Pattern
    pays: Pay = Sum.MATCHED
    name_context: str = ""
    """The gettext context of a name that other languages change from sheet to sheet."""

    @property
    def is_top(self) -> bool:
        return isinstance(self.needs, Number)

    @property
    def pays_all_dice(self) -> bool:
        """Dice beside the pattern add to its points too."""
        return self.pays is Sum.ALL or isinstance(self.pays, PlusDice)

    def score(self, dice: Dice) -> int:
        matched = _match(self.needs, tuple(sorted(dice)))
        return 0 if matched is None else self._points(matched, dice)

    def joker_score(self, dice: Dice) -> int:
        """A joker counts as a match for any bottom box."""
        return self.score(dice) if self.is_top else self._points(dice, dice)

    def _points(self, matched: Dice, dice: Dice) -> int:
        if isinstance(self.pays, int):
            return self.pays
        if isinstance(self.pays, PlusDice):
            return self.pays.points + sum(dice)
        return sum(dice if self.pays is Sum.ALL else matched)


# Room for every throw in every pattern of the shipped sheets.
@lru_cache(maxsize=32_768)
def _match(needs: Pattern, dice: Dice) -> Dice | None:
    return needs.match(dice)
