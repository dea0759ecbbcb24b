"""Finding positions in which one move is clearly best and a tempting one is not."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from yatzy.bots import easy, medium
from yatzy.dice import dice_from
from yatzy.game import Game
from yatzy.moves import move_for, play
from yatzy.position import Choice, Position
from yatzy.review.habits import Habit, habit_behind
from yatzy.rules import Rules
from yatzy.sheet import Sheet
from yatzy.solver import Advice, advise

RIGHT_WITHIN = 0.05
"""A move that loses no more than this is right."""
LEAST_MARGIN = 1.0
"""Between the best move and the next."""
LEAST_TRAP, MOST_TRAP = 1.5, 10.0


@dataclass(frozen=True, slots=True)
class Find:
    position: Position
    tempting: Choice
    theme: Habit
    margin: float
    fools_medium: bool


def finds_in_game(rules: Rules, number: int) -> list[Find]:
    secret = hashlib.sha256(f"puzzles:{rules.key}:{number}".encode()).digest()
    game, source, found = Game.new(rules, [True]), dice_from(secret), []
    while not game.is_over:
        advice = advise(game.position)
        if find := find_in(game.position, advice):
            found.append(find)
        game = play(game, move_for(game, advice.best.choice), source)
    return found


def find_in(position: Position, advice: Advice) -> Find | None:
    if len(advice.moves) < 3:
        return None
    best, margin = advice.best.choice, advice.loss(advice.moves[1].choice)
    if margin < LEAST_MARGIN:
        return None
    looked_ahead = medium.choose(position)
    for lure in (looked_ahead, *_at_a_glance(position)):
        if LEAST_TRAP <= advice.loss(lure) <= MOST_TRAP:
            theme = habit_behind(position, lure, best)
            return Find(position, lure, theme, margin, looked_ahead != best)
    return None


def _at_a_glance(position: Position) -> Iterator[Choice]:
    yield easy.choose(position)


def dump(position: Position) -> dict[str, Any]:
    """As JSON data, without the rules."""
    return {
        "sheet": position.sheet.filled,
        "extra_yatzys": position.sheet.extra_yatzys,
        "dice": list(position.dice),
        "rolls_left": position.rolls_left,
    }


def load(rules: Rules, data: dict[str, Any]) -> Position:
    sheet = Sheet.of(rules, data["sheet"], data["extra_yatzys"])
    return Position(sheet, tuple(data["dice"]), data["rolls_left"])
