"""Makes the move with the best chance to win. It gambles when behind and plays safe when ahead."""

from yatzy.bots import hard
from yatzy.position import Choice, Position
from yatzy.solver import advise
from yatzy.winning import Rivals, win_advice

SEARCHED_BOXES = 4
"""From so many open boxes on it searches the rest of the game. A fifth costs too much."""
# Closer chances than this are within the noise of the arithmetic.
_SAME = 1e-6


def choose(position: Position, rivals: Rivals = ()) -> Choice:
    """Of moves that win as often it takes the best mean, so it plays a decided game as Hard."""
    if not rivals:
        return hard.choose(position)
    advice = win_advice(position, rivals, searched=searched_boxes(position))
    best = advice.chance
    # A near win is not as good as a sure one, and a faint hope is better than none.
    enough = best if best == 1 else max(best - _SAME, best / 2)
    good = [choice for choice, chance in advice.chances.items() if chance >= enough]
    if len(good) == 1:
        return good[0]
    return next(move.choice for move in advise(position).moves if move.choice in good)


def searched_boxes(position: Position) -> int:
    """A sixth die, or saved throws, make each turn several times as dear."""
    rules = position.sheet.rules
    return SEARCHED_BOXES - (rules.saves_throws or rules.dice > 5)
