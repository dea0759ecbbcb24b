"""Telling a gamble from a slip. The best mean is not the best chance for a player who is behind."""

from collections.abc import Sequence
from functools import cache

from yatzy.boxes import Box
from yatzy.game import Game
from yatzy.odds import outcomes
from yatzy.position import Choice, Fill, Keep, Position
from yatzy.review.results import SMALLEST_MISTAKE
from yatzy.solver import Advice
from yatzy.solver.shelf import table_for
from yatzy.solver.turn import TurnValues

LAST_TURNS = 3


def is_gamble(game: Game, choice: Choice, advice: Advice, expected: Sequence[float]) -> bool:
    """`expected` is each seat's expected final score as the choice is made."""
    position, mover = game.position, game.turn.seat
    rivals = [expected[index] for index, seat in enumerate(game.seats) if not seat.forfeit]
    return (
        advice.loss(choice) >= SMALLEST_MISTAKE
        and len(position.sheet.open_boxes) <= LAST_TURNS
        and any(rival > expected[mover] for rival in rivals)
        and _is_riskier(position, choice, advice.best.choice)
    )


def _is_riskier(position: Position, choice: Choice, best: Choice) -> bool:
    rules = position.sheet.rules
    match choice, best:
        case Keep(), Keep():
            turn = TurnValues(position, table_for(rules))
            return _variance(turn, choice, rules.dice) > _variance(turn, best, rules.dice)
        case Fill(filled), Fill(spared):
            return _ceiling(rules.box(spared), rules.dice) > _ceiling(rules.box(filled), rules.dice)
        case _:
            return isinstance(choice, Keep)


def _variance(turn: TurnValues, keep: Keep, dice: int) -> float:
    """Of the best box after one more throw."""
    results = [
        (chance, max(turn.fills(keep.faces + thrown).values()))
        for thrown, chance in outcomes(dice - len(keep.faces))
    ]
    mean = sum(chance * value for chance, value in results)
    return sum(chance * (value - mean) ** 2 for chance, value in results)


@cache
def _ceiling(box: Box, dice: int) -> int:
    return max(box.score(thrown) for thrown, _ in outcomes(dice))
