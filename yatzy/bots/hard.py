"""Makes the move with the highest expected final score, which is not always the likeliest win."""

from yatzy.position import Choice, Position
from yatzy.solver import advise


def choose(position: Position) -> Choice:
    return advise(position).best.choice
