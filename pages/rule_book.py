"""A sheet's rules in words, with examples and figures, all worked out from the rule data."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.wording import box_name
from yatzy.boxes import FACES, Anything, Box, Dice, Groups, Number, Straight, Sum
from yatzy.rules import Rules
from yatzy.teaching.bonus import even_share


@dataclass(frozen=True, slots=True)
class BoxEntry:
    name: str
    needs: str
    pays: str
    example: list[tuple[int, bool]]
    """Each die, and whether it counts."""
    example_points: int


@dataclass(frozen=True, slots=True)
class RuleBook:
    name: str
    top: list[BoxEntry]
    bottom: list[BoxEntry]
    dice_for_bonus: int
    """So many of each number reach the threshold."""
    counts_only_the_pattern: bool


def describe(rules: Rules) -> RuleBook:
    return RuleBook(
        name=_(rules.name),
        top=[_entry(box, rules.dice) for box in rules.boxes if box.is_top],
        bottom=[_entry(box, rules.dice) for box in rules.boxes if not box.is_top],
        dice_for_bonus=even_share(rules),
        counts_only_the_pattern=any(
            isinstance(box.needs, Groups) and box.pays is Sum.MATCHED for box in rules.boxes
        ),
    )


def _entry(box: Box, dice_count: int) -> BoxEntry:
    pattern = _example_pattern(box, dice_count)
    spare_faces = tuple(face for face in FACES if face not in pattern)
    dice = (pattern + spare_faces)[:dice_count]
    counts = [index < len(pattern) or box.pays is Sum.ALL for index in range(dice_count)]
    example = list(zip(dice, counts, strict=True))
    return BoxEntry(box_name(box), _needs(box), _pays(box), example, box.score(dice))


def _example_pattern(box: Box, dice_count: int) -> Dice:
    match box.needs:
        case Number(face):
            return (face,) * 3
        case Groups(sizes):
            return tuple(
                face for face, size in zip((5, 3, 6), sizes, strict=False) for _ in range(size)
            )
        case Straight(length, start):
            first = start or len(FACES) - length + 1
            return tuple(range(first, first + length))
        case Anything():
            return (6, 6, 5, 3, 2, 4)[:dice_count]


def _needs(box: Box) -> str:
    match box.needs:
        case Number(face):
            return _("Any dice that show %(face)d") % {"face": face}
        case Groups((size,)):
            return _("%(count)d dice alike") % {"count": size}
        case Groups(sizes) if set(sizes) == {2}:
            return _("%(count)d pairs of different numbers") % {"count": len(sizes)}
        case Groups(sizes):
            words = _("%(first)d of one number and %(second)d of another")
            return words % {"first": sizes[0], "second": sizes[1]}
        case Straight(length, start) if start:
            return "-".join(str(start + step) for step in range(length))
        case Straight(length):
            return _("Any %(count)d numbers in a row") % {"count": length}
        case _:
            return _("Anything")


def _pays(box: Box) -> str:
    if isinstance(box.pays, int):
        return _("%(points)d points") % {"points": box.pays}
    if box.pays is Sum.ALL or isinstance(box.needs, Anything):
        return _("the sum of all the dice")
    return _("the sum of those dice")
