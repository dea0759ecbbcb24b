"""Where playing to win parts from playing for the mean. Teach me and the review judge alike."""

from dataclasses import dataclass
from typing import NamedTuple

from yatzy.boxes import Box
from yatzy.position import Choice
from yatzy.sheet import Sheet
from yatzy.solver import Advice
from yatzy.teaching.possible import possible_points
from yatzy.winning import Rival, Rivals, WinAdvice

LAST_TURNS = 3
"""With so few boxes open the chances are close to exact, and a far smaller gain is real."""
_SMALLEST_GAIN = 1e-3
_SMALLEST_LATE_GAIN = 1e-5
WORTH_SAYING = 0.01
THROWN_AWAY = 0.03
_SAME = 1e-9


@dataclass(frozen=True, slots=True)
class Stakes:
    """The chances to win that hang on one choice."""

    best: Choice
    """For winning. Of moves that win as often, the one with the best mean."""
    most: float
    """After that move."""
    by_mean: float
    """After the move with the best mean."""
    chosen: float
    is_late: bool

    @property
    def beats_the_mean(self) -> bool:
        """The choice wins more often than the best mean does, by more than the estimate's noise."""
        return self.chosen - self.by_mean >= self._smallest_gain

    @property
    def calls_for_another(self) -> bool:
        """The best mean is worth giving up: for a clear gain, the only chance or a sure win."""
        is_decisive = self.by_mean == 0 or self.most == 1
        return self.most - self.by_mean >= (self._smallest_gain if is_decisive else WORTH_SAYING)

    def throws_away(self, chance: float) -> bool:
        """Whether a move with this chance gives up much of the game, or all that was left of it."""
        return self.most - chance >= (THROWN_AWAY if chance else WORTH_SAYING)

    def is_as_good(self, chance: float) -> bool:
        return chance == self.most or (self.most < 1 and self.most - chance < self._smallest_gain)

    @property
    def _smallest_gain(self) -> float:
        return _SMALLEST_LATE_GAIN if self.is_late else _SMALLEST_GAIN


def stakes_of(sheet: Sheet, advice: Advice, win: WinAdvice, choice: Choice | None = None) -> Stakes:
    """With no choice given, of the best for winning."""
    enough = win.chance if win.chance == 1 else win.chance - _SAME
    best = next(move.choice for move in advice.moves if win.chances[move.choice] >= enough)
    return Stakes(
        best=best,
        most=win.chances[best],
        by_mean=win.chances[advice.best.choice],
        chosen=win.chances[choice or best],
        is_late=len(sheet.open_boxes) <= LAST_TURNS,
    )


class Need(NamedTuple):
    """What a win takes, whatever the dice bring to anyone."""

    points: int
    """To pass the highest total that a rival is sure of."""
    is_enough: bool
    """Every rival has finished, so those points win."""
    is_draw_at_best: bool
    box: Box | None
    """One of several open boxes. With nothing in it, the game is lost."""


def need_of(sheet: Sheet, rivals: Rivals) -> Need:
    target, most = max(map(_least, rivals)), _most(sheet)
    boxes = sheet.open_boxes if len(sheet.open_boxes) > 1 else ()
    vital = [box for box in boxes if _most(sheet, without=box) < target]
    return Need(
        points=target + 1 - sheet.total,
        is_enough=all(isinstance(rival, int) or rival.sheet.is_full for rival in rivals),
        is_draw_at_best=most == target,
        box=max(vital, key=lambda box: possible_points(sheet.rules, box)[-1], default=None),
    )


def _least(rival: Rival | int) -> int:
    if isinstance(rival, int):
        return rival
    sheet = rival.sheet
    return sheet.total + sum(possible_points(sheet.rules, box)[0] for box in sheet.open_boxes)


def _most(sheet: Sheet, without: Box | None = None) -> int:
    """No dice pass this total, though it may be out of their reach."""
    rules = sheet.rules
    boxes = [box for box in sheet.open_boxes if box != without]
    may_get_bonus = sheet.bonus_in_reach and not sheet.bonus
    if rules.yatzy_box in boxes:
        jokers = len(sheet.open_boxes) - 1
    else:
        jokers = len(sheet.open_boxes) if sheet[rules.yatzy_box.key] else 0
    return (
        sheet.total
        + sum(possible_points(rules, box)[-1] for box in boxes)
        + rules.bonus * may_get_bonus
        + rules.extra_yatzy_bonus * jokers
    )
