"""Telling a gamble from a slip. The best mean is not the best chance for a player who is behind."""

from collections.abc import Iterable, Sequence

from yatzy.boxes import Box, Dice
from yatzy.game import Game
from yatzy.odds import outcomes, outcomes_keeping, scores_of
from yatzy.position import Choice, Fill, Keep, Position
from yatzy.review.results import SMALLEST_MISTAKE
from yatzy.rules import Rules
from yatzy.sheet import Sheet
from yatzy.solver import Advice
from yatzy.solver.shelf import table_for
from yatzy.solver.turn import TurnValues
from yatzy.teaching.possible import possible_points

LAST_TURNS = 3


def is_gamble(game: Game, choice: Choice, advice: Advice, expected: Sequence[float]) -> bool:
    """`expected` is each seat's expected final score as the choice is made."""
    position, mover = game.position, game.turn.seat
    # Whoever has forfeited places last, whatever their total.
    rivals = [index for index, seat in enumerate(game.seats) if index != mover and not seat.forfeit]
    return (
        advice.loss(choice) >= SMALLEST_MISTAKE
        and not game.stand_in_to_move
        and len(position.sheet.open_boxes) <= LAST_TURNS
        and any(expected[rival] > expected[mover] for rival in rivals)
        and _is_riskier(position, choice, advice.best.choice)
        and _most_after(position, choice) > max(_least(game.seats[rival].sheet) for rival in rivals)
    )


def _most_after(position: Position, choice: Choice) -> int:
    """The final total if every die from here on falls as well as it can."""
    sheet = position.sheet
    if isinstance(choice, Fill):
        return _most(sheet.fill(choice.box, position.dice))
    # Dice that are kept now can still be thrown, unless this throw is the last.
    kept = choice.faces if position.rolls_left == 1 else ()
    return _most_from(sheet, (dice for dice, _ in outcomes_keeping(kept, sheet.rules.dice)))


def _most(sheet: Sheet) -> int:
    if sheet.is_full:
        return sheet.total
    best_throws = [_best_throw(box, sheet.rules.dice) for box in sheet.next_boxes]
    return _most_from(sheet, best_throws + sheet.jokers)


def _most_from(sheet: Sheet, throws: Iterable[Dice]) -> int:
    filled = {sheet.fill(key, dice) for dice in throws for key in sheet.options(dice)}
    return max(map(_most, filled))


def _least(sheet: Sheet) -> int:
    """The final total that no dice can take away."""
    return sheet.total + sum(possible_points(sheet.rules, box)[0] for box in sheet.open_boxes)


def _is_riskier(position: Position, choice: Choice, best: Choice) -> bool:
    rules = position.sheet.rules
    match choice, best:
        case Keep(), Keep():
            turn = TurnValues(position, table_for(rules))
            return _variance(turn, choice, rules.dice) > _variance(turn, best, rules.dice)
        case Fill(filled), Fill(spared):
            return _ceiling(rules, spared) > _ceiling(rules, filled)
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


def _ceiling(rules: Rules, key: str) -> int:
    return possible_points(rules, rules.box(key))[-1]


def _best_throw(box: Box, dice: int) -> Dice:
    return max(scores_of(box, dice).items())[1]
