"""Computer players. A bot sees the position and nothing else: never the secret."""

from collections.abc import Callable

from yatzy.bots import easy, hard, medium
from yatzy.position import Choice, Keep, Position

LEVELS: dict[str, Callable[[Position], Choice]] = {
    "easy": easy.choose,
    "medium": medium.choose,
    "hard": hard.choose,
}


def choose(level: str, position: Position) -> Choice:
    return LEVELS[level](position) if position.dice else Keep(())
