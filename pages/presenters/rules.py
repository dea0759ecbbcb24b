"""A sheet's rules in words. Every figure and box comes from the rule data, whatever that holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from core.sheets import box_name, in_points, yatzy_points
from yatzy.boxes import FACES, Anything, Box, Dice, Groups, Number, PlusDice, Straight, Sum
from yatzy.jokers import JokerRule
from yatzy.rules import Rules
from yatzy.teaching.bonus import even_share


@dataclass(frozen=True, slots=True)
class BoxRule:
    name: str
    needs: str
    pays: str
    example: list[tuple[int, bool]]
    """Each die, and whether it counts."""
    example_points: int


def describe(rules: Rules) -> dict[str, Any]:
    groups = [box for box in rules.boxes if isinstance(box.needs, Groups)]
    return {
        "top": [_box_rule(box, rules.dice) for box in rules.boxes if box.is_top],
        "bottom": [_box_rule(box, rules.dice) for box in rules.boxes if not box.is_top],
        "dice_for_bonus": even_share(rules),
        "is_even_share": rules.bonus_threshold % sum(FACES) == 0,
        "counts_only_the_pattern": any(box.pays is Sum.MATCHED for box in groups)
        and not any(_counts_spare_dice(box, rules.dice) for box in groups),
        "has_jokers": bool(rules.joker_boxes),
        "yatzy_box": box_name(rules.yatzy_box),
        "yatzy_points": yatzy_points(rules),
        "tips": list(_tips(rules)),
        "questions": list(_questions(rules)),
    }


def _counts_spare_dice(box: Box, dice_count: int) -> bool:
    return box.pays_all_dice and len(_example_pattern(box, dice_count)) < dice_count


def _tips(rules: Rules) -> Iterator[str]:
    low = {"lowest": box_name(rules.boxes[0]), "second": box_name(rules.boxes[1])}
    chance = next((box for box in rules.boxes if isinstance(box.needs, Anything)), None)
    if rules.bonus and even_share(rules) < rules.dice:
        yield _(
            "Aim for %(each)s of each number in the top boxes. "
            "One more of a high number makes up for a poor %(lowest)s or %(second)s."
        ) % (low | {"each": even_share(rules)})
    if rules.forced:
        yield _("Only one box matters each turn, so keep only what helps that box.")
        if chance and not isinstance(chance.pays, int) and not rules.saves_throws:
            yield _(
                "In %(box)s, keep fives and sixes after the first throw, "
                "and fours as well after the second."
            ) % {"box": box_name(chance)}
    else:
        if chance:
            yield _("Leave %(box)s open for a turn that goes wrong.") % {"box": box_name(chance)}
        cheap = _("When nothing fits, %(lowest)s is a cheap place to put it: little is lost there.")
        yield cheap % low
    if rules.saves_throws:
        yield _(
            "Score at once when a throw is good enough. "
            "The throws that you save can win the hard boxes at the end."
        )


def _questions(rules: Rules) -> Iterator[tuple[str, str]]:
    """Those whose answers depend on the sheet. The template adds the rest."""
    highest = _("%(most)s, with the best throw in every box and the bonus.")
    if rules.highest_score > rules.highest_plain_score:
        highest = _("%(plain)s without extra Yatzys, and %(most)s with them.")
    elif not rules.bonus:
        highest = _("%(most)s, with the best throw in every box.")
    scores = {"plain": rules.highest_plain_score, "most": floatformat(rules.highest_score, "g")}
    yield _("What is the highest score?"), highest % scores
    yield (
        _("Do I have to use all my throws?"),
        _("No. You must throw once, and may fill a box after any throw."),
    )
    for box in rules.boxes:
        if isinstance(box.needs, Groups) and box.needs.sizes == (3, 2):
            names = {"box": box_name(box), "yatzy": box_name(rules.yatzy_box)}
            answer = _yatzy_as_full_house(rules, box)
            yield _("Does a Yatzy count as a %(box)s?") % names, answer % names
    if not rules.joker_boxes:
        yield (
            _("Do I get anything for a second Yatzy?"),
            _("Not on this sheet. It scores like any other throw."),
        )


def _yatzy_as_full_house(rules: Rules, box: Box) -> str:
    if rules.alike:
        return _("Yes. In these rules the three and the two may show the same number.")
    if box not in rules.joker_boxes:
        return _("No. A %(box)s needs two different numbers.")
    if rules.joker_rule is JokerRule.SCORED:
        return _("Only as a joker, once the %(yatzy)s box holds points.")
    return _("Only as a joker, once the %(yatzy)s box is filled.")


def _box_rule(box: Box, dice_count: int) -> BoxRule:
    pattern = _example_pattern(box, dice_count)
    spare_faces = tuple(face for face in FACES if face not in pattern)
    dice = (pattern + spare_faces)[:dice_count]
    counts = [index < len(pattern) or box.pays_all_dice for index in range(dice_count)]
    example = list(zip(dice, counts, strict=True))
    return BoxRule(box_name(box), _needs(box), _pays(box), example, box.score(dice))


def _example_pattern(box: Box, dice_count: int) -> Dice:
    match box.needs:
        case Number(face):
            return (face,) * 3
        case Groups(sizes):
            return tuple(
                face
                for face, size in zip((5, 3, 6, 2, 4, 1), sizes, strict=False)
                for _ in range(size)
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
        case Groups(sizes, alike=True):
            words = _("Groups of %(sizes)s dice, which may show the same number")
            return words % {"sizes": " + ".join(map(str, sizes))}
        case Groups(sizes) if set(sizes) == {2}:
            return _("%(count)d pairs of different numbers") % {"count": len(sizes)}
        case Groups((first, second)):
            words = _("%(first)d of one number and %(second)d of another")
            return words % {"first": first, "second": second}
        case Groups(sizes):
            words = _("Groups of %(sizes)s dice, each of a different number")
            return words % {"sizes": " + ".join(map(str, sizes))}
        case Straight(length, start) if start:
            return "-".join(str(start + step) for step in range(length))
        case Straight(length):
            return _("Any %(count)d numbers in a row") % {"count": length}
        case _:
            return _("Anything")


def _pays(box: Box) -> str:
    if isinstance(box.pays, int):
        return in_points(box.pays)
    if isinstance(box.pays, PlusDice):
        return _("%(points)s plus the sum of all the dice") % {"points": in_points(box.pays.points)}
    if box.pays is Sum.ALL or isinstance(box.needs, Anything):
        return _("the sum of all the dice")
    return _("the sum of those dice")
