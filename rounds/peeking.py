"""Does a game look as if its dice were known? Plain Python, so that bots can be run through it.

A turn is poor if its choices give away expected points. It pays off if it still ends better than
perfect play would have, from the same sheet and on the same dice. For someone who can't see ahead,
a poor turn ends worse on average, by exactly what it gave away.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from yatzy import bots
from yatzy.dice import DiceSource, dice_from
from yatzy.game import Game
from yatzy.moves import move_for, play
from yatzy.review import TurnReview
from yatzy.review.results import SMALLEST_MISTAKE
from yatzy.solver import expected_total

SMALLEST_PAYOFF = 1.0
LEAST_PAID_OFF_TURNS = 3
LEAST_WINDFALL = 10.0


@dataclass(frozen=True, slots=True)
class Evidence:
    gains: tuple[float, ...]
    """For each poor turn, the expected points by which it ended above perfect play, or below."""

    @property
    def poor_turns(self) -> int:
        return len(self.gains)

    @property
    def paid_off_turns(self) -> int:
        return sum(gain >= SMALLEST_PAYOFF for gain in self.gains)

    @property
    def windfall(self) -> float:
        """The sum of the gains but for the largest: anyone can have one stroke of luck."""
        return sum(sorted(self.gains)[:-1])

    @property
    def is_suspicious(self) -> bool:
        return self.paid_off_turns >= LEAST_PAID_OFF_TURNS and self.windfall >= LEAST_WINDFALL


def evidence_in(turns: Sequence[TurnReview], secret: bytes) -> Evidence:
    """Of a game played alone."""
    source = dice_from(secret)
    return Evidence(tuple(_gain(turn, source) for turn in turns if turn.lost >= SMALLEST_MISTAKE))


def _gain(turn: TurnReview, source: DiceSource) -> float:
    perfect = _after_perfect_turn(turn.events[0].step.before, source)
    played = turn.events[-1].step.after
    return expected_total(played.position) - expected_total(perfect.position)


def _after_perfect_turn(game: Game, source: DiceSource) -> Game:
    turns_played = game.mover.sheet.turns_played
    while game.mover.sheet.turns_played == turns_played:
        game = play(game, move_for(game, bots.choose("hard", game.position)), source)
    return game
