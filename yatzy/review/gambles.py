"""Telling a gamble from a slip: it gives up points, and wins more often for it."""

from collections.abc import Sequence

from yatzy.game import Game
from yatzy.position import Choice
from yatzy.solver import Advice
from yatzy.teaching.stakes import LAST_TURNS, stakes_of
from yatzy.winning import win_advice_in

__all__ = ["LAST_TURNS", "is_gamble"]


def is_gamble(game: Game, choice: Choice, advice: Advice, expected: Sequence[float]) -> bool:
    """As a review would judge the choice. `expected` is not needed, and stays for older callers."""
    if len(game.seats) == 1 or game.stand_in_to_move or not advice.loss(choice):
        return False
    return stakes_of(game.mover.sheet, advice, win_advice_in(game), choice).beats_the_mean
