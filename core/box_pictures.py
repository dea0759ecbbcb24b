"""A small picture of what a bottom box asks for, drawn from its pattern on a tile of 24 by 24."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from yatzy.boxes import FACES, Groups, Number, Pattern, Straight

_MIDDLE = 12
_ROOM = 20
_WIDEST_STEP = 8
# How a group of so many dice is stacked, from the top. Any other is one row.
_STACKS = {4: (2, 2), 5: (2, 3), 6: (3, 3)}


class Stroke(NamedTuple):
    ink: str
    """A class, which the stylesheet gives a colour and the shape of its ends."""
    width: str
    path: str


Picture = tuple[Stroke, ...]

_STAR = (
    Stroke("star", "2", "m12 5 2.1 4.7 5 .5-3.8 3.4 1.1 5L12 16l-4.4 2.6 1.1-5-3.8-3.4 5-.5z"),
)
_QUESTION_MARK = (Stroke("round", "2.8", "M8.5 9a3.5 3.5 0 1 1 5.3 3Q12 13 12 14.3m0 4.2h0"),)


@lru_cache(maxsize=256)
def picture_of(needs: Pattern, dice: int) -> Picture:
    """Empty for a top box, which is shown by its die."""
    match needs:
        case Groups(sizes):
            return _STAR if sizes == (dice,) else _groups(sizes)
        case Straight(length, start):
            return _stairs(length, start)
    return () if isinstance(needs, Number) else _QUESTION_MARK


def _groups(sizes: tuple[int, ...]) -> Picture:
    """A mark for each die. Neighbouring groups differ in shape as well as colour."""
    rows: list[tuple[str, int]] = []
    for index, size in enumerate(sizes):
        stack = (1, 2) if sizes == (3,) else _STACKS.get(size, (size,))
        rows[:0] = [("round" if index % 2 else "square", count) for count in stack]
    step = min(_WIDEST_STEP, _ROOM / max(len(rows), *(count for _, count in rows)))
    paths: dict[str, str] = defaultdict(str)
    for y, (ink, count) in zip(_spread(len(rows), step), rows, strict=True):
        paths[ink] += "".join(f"M{x:.3g} {y:.3g}h.01" for x in _spread(count, step))
    return tuple(Stroke(ink, f"{step * 0.72:.2g}", path) for ink, path in paths.items())


def _stairs(length: int, start: int | None) -> Picture:
    """A step for each number. A straight with a fixed start also shows, faintly, those it skips."""
    numbers = FACES if start else FACES[:length]
    wanted = range(start or 1, (start or 1) + length)
    step = 18 / len(numbers)
    paths: dict[str, str] = defaultdict(str)
    for x, number in zip(_spread(len(numbers), step), numbers, strict=True):
        height = 15 * number / len(numbers)
        paths["step" if number in wanted else "faint"] += f"M{x:.3g} 19.5v-{height:.3g}"
    return tuple(Stroke(ink, f"{step * 0.72:.2g}", path) for ink, path in paths.items())


def _spread(count: int, step: float) -> list[float]:
    return [_MIDDLE + (index - (count - 1) / 2) * step for index in range(count)]
