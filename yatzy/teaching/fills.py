"""What there is to say for a box."""

from dataclasses import dataclass

from yatzy.boxes import Box
from yatzy.position import Fill, Position
from yatzy.rules import THROWS_PER_TURN
from yatzy.sheet import Sheet
from yatzy.solver import Advice, expected_total
from yatzy.teaching.goals import Make, Raise, prospect
from yatzy.teaching.possible import possible_points


@dataclass(frozen=True, slots=True)
class Rival:
    box: Box
    points: int


@dataclass(frozen=True, slots=True)
class FillReason:
    box: Box
    points: int
    after: Sheet
    is_only_box: bool
    is_best: bool
    """No other box is better, and no keep."""
    is_full_marks: bool
    """No dice score more in this box."""
    usual_points: float
    """The mean of a whole turn of three throws that is spent on this box."""
    usual_chance: float
    """How often such a turn scores in it at all."""
    runner_up: Rival | None
    """The best of the worse boxes."""
    richer: Rival | None
    """The best of the worse boxes that would get more points now."""
    saved_throws: int
    worth_of_a_throw: float
    """What the expected total would lose with one saved throw less."""


def explain_fill(position: Position, fill: Fill, advice: Advice) -> FillReason:
    sheet, rules = position.sheet, position.sheet.rules
    box, options = rules.box(fill.box), sheet.options(position.dice)
    points, after = options[box.key], sheet.fill(box.key, position.dice)
    expected = advice.expected(fill)
    rivals = [
        Rival(rules.box(move.choice.box), options[move.choice.box])
        for move in advice.moves
        if isinstance(move.choice, Fill) and move.expected < expected
    ]
    saved = 0 if after.is_full else position.throws_to_save
    worth = 0.0
    if saved:
        with_one_less = expected_total(Position(after, (), THROWS_PER_TURN + saved - 1))
        worth = expected - with_one_less
    return FillReason(
        box=box,
        points=points,
        after=after,
        is_only_box=len(options) == 1,
        is_best=not advice.loss(fill),
        is_full_marks=points >= possible_points(rules, box)[-1],
        usual_points=prospect(Raise(box), kept=(), dice=rules.dice, throws=THROWS_PER_TURN),
        usual_chance=prospect(Make(box), kept=(), dice=rules.dice, throws=THROWS_PER_TURN),
        runner_up=rivals[0] if rivals else None,
        richer=next((rival for rival in rivals if rival.points > points), None),
        saved_throws=saved,
        worth_of_a_throw=worth,
    )
