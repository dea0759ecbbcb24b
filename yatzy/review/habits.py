"""The kinds of mistake, so that a player can see which they keep making."""

from collections import Counter
from enum import StrEnum

from yatzy.boxes import FACES, Anything, Box, Dice, Number, Straight
from yatzy.position import Choice, Fill, Keep, Position
from yatzy.sheet import Sheet
from yatzy.teaching import bonus

_LEAST_OF_A_STRAIGHT = 3


class Habit(StrEnum):
    EARLY_CHANCE = "early_chance"
    BONUS = "bonus"
    CROSSING_OUT = "crossing_out"
    WRONG_BOX = "wrong_box"
    STOPPING_EARLY = "stopping_early"
    THROWING_ON = "throwing_on"
    CHASING_STRAIGHTS = "chasing_straights"
    MISSING_STRAIGHTS = "missing_straights"
    KEEPING_TOO_MANY = "keeping_too_many"
    KEEPING_TOO_FEW = "keeping_too_few"
    WRONG_DICE = "wrong_dice"


def habit_behind(position: Position, choice: Choice, best: Choice) -> Habit:
    """What kind of mistake it is to make this choice instead of the best."""
    if isinstance(choice, Fill):
        return _in_filling(position, choice, best)
    if isinstance(best, Fill):
        return Habit.THROWING_ON
    return _in_keeping(position.sheet, choice, best)


def _in_filling(position: Position, choice: Fill, best: Choice) -> Habit:
    sheet = position.sheet
    box = sheet.rules.box(choice.box)
    if box.needs == Anything() and len(sheet.open_boxes) > len(sheet.rules.boxes) / 3:
        return Habit.EARLY_CHANCE
    if isinstance(best, Keep):
        return Habit.STOPPING_EARLY
    if bonus.is_at_stake(sheet):
        own, better = _over_par(position, box), _over_par(position, sheet.rules.box(best.box))
        falls_behind = own is not None and own < min(0, better or 0)
        passes_up_par = own is None and better is not None and better >= 0
        if falls_behind or passes_up_par:
            return Habit.BONUS
    return Habit.WRONG_BOX if sheet.options(position.dice)[box.key] else Habit.CROSSING_OUT


def _over_par(position: Position, box: Box) -> float | None:
    """Points above the box's even share of the bonus threshold. None for a bottom box."""
    if not isinstance(box.needs, Number):
        return None
    par = position.sheet.rules.bonus_threshold * box.needs.face / sum(FACES)
    return box.score(position.dice) - par


def _in_keeping(sheet: Sheet, choice: Keep, best: Keep) -> Habit:
    chased, due = _is_for_straight(sheet, choice), _is_for_straight(sheet, best)
    if chased != due:
        return Habit.CHASING_STRAIGHTS if chased else Habit.MISSING_STRAIGHTS
    kept, wanted = Counter(choice.faces), Counter(best.faces)
    if kept > wanted:
        return Habit.KEEPING_TOO_MANY
    return Habit.KEEPING_TOO_FEW if kept < wanted else Habit.WRONG_DICE


def _is_for_straight(sheet: Sheet, keep: Keep) -> bool:
    faces = keep.faces
    if not len(set(faces)) == len(faces) >= _LEAST_OF_A_STRAIGHT:
        return False
    runs = [box.needs for box in sheet.next_boxes if isinstance(box.needs, Straight)]
    return any(_fits(faces, run) for run in runs)


def _fits(faces: Dice, run: Straight) -> bool:
    start = run.start or faces[0]
    return start <= faces[0] and faces[-1] < start + run.length
