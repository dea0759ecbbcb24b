"""Looks one throw ahead, and judges a box by how far its points are above the usual."""

from functools import cache, lru_cache

from yatzy.boxes import FACES, Box, Dice, Number
from yatzy.odds import outcomes, outcomes_keeping
from yatzy.position import Choice, Fill, Position
from yatzy.rules import Rules
from yatzy.sheet import Sheet

# A saved throw is worth about this many points later, so a smaller gain does not spend one.
SAVED_THROW_VALUE = 2.0
# However low or high the threshold is, a usual top box holds about so many dice.
_FEWEST_USUAL_DICE, _USUAL_MISSES = 2, 2


def choose(position: Position) -> Choice:
    sheet = position.sheet
    best_boxes = _best_boxes(sheet)
    best_value, box = best_boxes[tuple(sorted(position.dice))]
    best: Choice = Fill(box)
    if position.throws_to_save:
        best_value += SAVED_THROW_VALUE
    for keep in position.keeps():
        throws = outcomes_keeping(keep.faces, sheet.rules.dice)
        value = sum(best_boxes[dice][0] * chance for dice, chance in throws)
        if value > best_value:
            best, best_value = keep, value
    return best


@lru_cache(maxsize=64)
def _best_boxes(sheet: Sheet) -> dict[Dice, tuple[float, str]]:
    """For every throw, the value and the key of its best box."""
    rules = sheet.rules
    chasing_bonus = sheet.bonus_in_reach and not sheet.bonus
    top_weight = 1 + chasing_bonus * rules.bonus / rules.bonus_threshold
    scales = {
        box.key: (_usual_points(rules, box), top_weight if box.is_top else 1)
        for box in sheet.open_boxes
    }

    def best_box(dice: Dice) -> tuple[float, str]:
        extra = sheet.earns_extra_yatzy(dice) * rules.extra_yatzy_bonus
        return max(
            ((points - scales[key][0]) * scales[key][1] + extra, key)
            for key, points in sheet.options(dice).items()
        )

    return {dice: best_box(dice) for dice, _ in outcomes(rules.dice)}


def _usual_points(rules: Rules, box: Box) -> float:
    """A top box's share of the bonus threshold; for the rest, the mean of a turn spent on it."""
    if rules.bonus and isinstance(box.needs, Number):
        least, most = _FEWEST_USUAL_DICE, rules.dice - _USUAL_MISSES
        return box.needs.face * min(max(rules.bonus_threshold / sum(FACES), least), most)
    return _mean_of_a_turn(box, rules.dice)


@lru_cache(maxsize=1024)
def _mean_of_a_turn(box: Box, count: int) -> float:
    throws = outcomes(count)
    values = {dice: float(box.score(dice)) for dice, _ in throws}
    for _ in range(2):
        values = _with_another_throw(count, values)
    return sum(values[dice] * chance for dice, chance in throws)


def _with_another_throw(count: int, values: dict[Dice, float]) -> dict[Dice, float]:
    @cache
    def mean(kept: Dice) -> float:
        return sum(values[dice] * chance for dice, chance in outcomes_keeping(kept, count))

    @cache
    def best(dice: Dice) -> float:
        smaller = (dice[:index] + dice[index + 1 :] for index in range(len(dice)))
        return max([mean(dice), *map(best, smaller)])

    return {dice: best(dice) for dice in values}
