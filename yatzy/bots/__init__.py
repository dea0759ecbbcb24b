"""Computer players. A bot sees the position, and Champion the other sheets: never the secret."""

from collections.abc import Callable

from yatzy.bots import champion, easy, hard, medium
from yatzy.position import Choice, Keep, Position
from yatzy.winning import Rivals

LEVELS: dict[str, Callable[[Position], Choice]] = {
    "easy": easy.choose,
    "medium": medium.choose,
    "hard": hard.choose,
    "champion": champion.choose,
}


def choose(level: str, position: Position, rivals: Rivals = ()) -> Choice:
    """Without rivals, Champion plays as Hard does."""
    if not position.dice:
        return Keep(())
    return champion.choose(position, rivals) if level == "champion" else LEVELS[level](position)
