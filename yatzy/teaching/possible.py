"""Whether a game could have reached a position that somebody typed in."""

from yatzy.boxes import FACES, Box
from yatzy.jokers import JokerRule
from yatzy.odds import scores_of
from yatzy.position import Position
from yatzy.rules import THROWS_PER_TURN, Rules
from yatzy.sheet import Sheet


def possible_points(rules: Rules, box: Box) -> tuple[int, ...]:
    """Lowest first, with those that only a joker gives."""
    jokers = ((face,) * rules.dice for face in FACES if box in rules.joker_boxes)
    return tuple(sorted({*scores_of(box, rules.dice), *map(box.joker_score, jokers)}))


def skipped_box(sheet: Sheet) -> Box | None:
    """On a sheet with an order, an open box that comes before a filled one."""
    return None if sheet.is_in_order else sheet.open_boxes[0]


def most_extra_yatzys(sheet: Sheet) -> int:
    """Each was a joker, and so stands in a box with a joker's points."""
    rules = sheet.rules
    if not (rules.extra_yatzy_bonus and sheet[rules.yatzy_box.key]):
        return 0
    return sum(_may_hold_joker(sheet, box) for box in rules.joker_boxes)


def most_rolls_left(position: Position) -> int:
    """After a turn's first throw, if every earlier turn used only one."""
    if position.extra_roll:
        return 1
    turns = position.sheet.turns_played + 1 if position.sheet.rules.saves_throws else 1
    return (THROWS_PER_TURN - 1) * turns


def most_saved(sheet: Sheet) -> int:
    """Between turns, if each so far used only one throw."""
    return (THROWS_PER_TURN - 1) * sheet.turns_played * sheet.rules.saves_throws


def _may_hold_joker(sheet: Sheet, box: Box) -> bool:
    rules, points = sheet.rules, sheet[box.key]
    for face in FACES:
        own_top, alike = rules.boxes[face - 1], (face,) * rules.dice
        if rules.joker_rule is JokerRule.FREE and points == box.score(alike):
            return True
        if points != box.joker_score(alike) or sheet[own_top.key] is None:
            continue
        if points or all(other.is_top for other in sheet.open_boxes):
            return True
    return False
