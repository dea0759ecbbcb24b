"""The chance to win, for any rules that have a table. Safe to call from many threads."""

from yatzy.winning.advice import Rival, Rivals, WinAdvice, win_advice
from yatzy.winning.seats import chances_at, chances_in, percent, rivals_in, win_advice_in

__all__ = [
    "Rival",
    "Rivals",
    "WinAdvice",
    "chances_at",
    "chances_in",
    "percent",
    "rivals_in",
    "win_advice",
    "win_advice_in",
]
