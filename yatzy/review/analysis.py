"""Following each seat's expected final score from move to move, and naming every change in it."""

from collections.abc import Sequence
from dataclasses import replace

from yatzy.errors import YatzyError
from yatzy.game import Game
from yatzy.moves import ExtraRoll, Roll, Score, TakeBack
from yatzy.replay import Step, steps
from yatzy.review.results import Event, Review, Verdict, choice_in
from yatzy.solver import Advice, expected_total
from yatzy.solver.advice import Adviser
from yatzy.solver.shelf import table_for
from yatzy.teaching.stakes import stakes_of
from yatzy.winning import WinAdvice, chances_in, win_advice_in
from yatzy.words import gettext_noop


class Unfinished(YatzyError):
    """Only a game whose sheets are all full has a review."""


def review_of(record: object) -> Review:
    """Raises `BadRecord`, `Unfinished`, or `TableError` for unsolved rules. It needs no secret."""
    played = standing_steps(record)
    first = played[0].before
    start = expected_total(first.position)
    chances = chances_in(first) if len(first.seats) > 1 else ()
    return Review(start, tuple(map(Event, played, _judge(played, start))), chances)


def standing_steps(record: object) -> list[Step]:
    """The throws, boxes and extra rolls of a finished game, without the boxes taken back."""
    played: list[Step] = []
    for step in steps(record):
        if isinstance(step.move, TakeBack):
            played.pop()
        elif isinstance(step.move, Roll | Score | ExtraRoll):
            played.append(step)
    if not played or not played[-1].after.is_finished:
        raise Unfinished(gettext_noop("A game has a review only once it is finished."))
    return played


def _judge(played: Sequence[Step], start: float) -> list[Verdict]:
    """Each change is measured from the figure before it, never from a fresh look at the table.

    So the parts add up even where a compact table disagrees with itself between two turns.
    """
    expected = [start] * len(played[0].before.seats)
    advice = Advice(exact=True, moves=())
    adviser, race = Adviser(table_for(played[0].before.rules)), _Race()
    verdicts = []
    for step in played:
        seat, verdict = step.move.seat, _judge_choice(step, advice, expected)
        if len(expected) > 1:
            verdict = race.judge(step, advice, verdict)
        if not isinstance(step.move, Score):
            advice = adviser.advise(step.after.position)
            verdict = _judge_outcome(step, verdict, advice.best.expected)
        elif (sheet := step.after.seats[seat].sheet).is_full:
            verdict = replace(verdict, expected=sheet.total, luck=sheet.total - verdict.expected)
        expected[seat] = verdict.expected
        verdicts.append(verdict)
    return verdicts


def _judge_choice(step: Step, advice: Advice, expected: Sequence[float]) -> Verdict:
    choice = choice_in(step)
    if choice is None:
        return Verdict(expected[step.move.seat])
    return Verdict(advice.expected(choice), advice.best.choice, advice.loss(choice))


class _Race:
    """Follows the chance to win. One step's end is nearly always the next one's start."""

    def __init__(self) -> None:
        self._latest: tuple[Game, WinAdvice] | None = None

    def judge(self, step: Step, advice: Advice, verdict: Verdict) -> Verdict:
        """Both ends of a throw come from its own step, so a forfeit is never taken for luck."""
        before, choice = self._advice_in(step.before), choice_in(step)
        stakes, throw, gamble = None, None, False
        if choice is not None:
            stakes = stakes_of(step.before.mover.sheet, advice, before, choice)
            is_own = not step.before.stand_in_to_move
            gamble = bool(verdict.loss) and stakes.beats_the_mean and is_own
        if isinstance(step.move, Roll):
            thrown_at = before.chance if choice is None else before.chances[choice]
            throw = thrown_at, self._advice_in(step.after).chance
        chances = chances_in(step.after) if isinstance(step.move, Score) else ()
        return replace(verdict, stakes=stakes, gamble=gamble, throw=throw, chances=chances)

    def _advice_in(self, game: Game) -> WinAdvice:
        if self._latest is None or self._latest[0] is not game:
            self._latest = game, win_advice_in(game)
        return self._latest[1]


def _judge_outcome(step: Step, verdict: Verdict, expected: float) -> Verdict:
    change = expected - verdict.expected
    if isinstance(step.move, ExtraRoll):
        return replace(verdict, expected=expected, extra=change)
    return replace(verdict, expected=expected, luck=change)
