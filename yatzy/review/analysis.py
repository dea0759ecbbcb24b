"""Following each seat's expected final score from move to move, and naming every change in it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from yatzy.errors import YatzyError
from yatzy.game import Game
from yatzy.moves import ExtraRoll, Roll, Score, TakeBack
from yatzy.replay import Step, steps
from yatzy.review.results import Event, Review, Verdict, choice_in
from yatzy.solver import Advice, advise, expected_total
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
    verdicts = []
    for step in played:
        seat, verdict = step.move.seat, _judge_choice(step, advice, expected)
        if len(expected) > 1:
            verdict = _judge_winning(step, advice, verdict)
        if not isinstance(step.move, Score):
            advice = advise(step.after.position)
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


def _judge_winning(step: Step, advice: Advice, verdict: Verdict) -> Verdict:
    """Both ends of a throw come from its own step, so a forfeit is never taken for luck."""
    before, choice = _win_advice(step.before), choice_in(step)
    if choice is not None:
        stakes = stakes_of(step.before.mover.sheet, advice, before, choice)
        gamble = bool(verdict.loss) and stakes.beats_the_mean and not step.before.stand_in_to_move
        verdict = replace(verdict, stakes=stakes, gamble=gamble)
    if isinstance(step.move, Score):
        return replace(verdict, chances=chances_in(step.after))
    if isinstance(step.move, Roll):
        thrown_at = before.chance if choice is None else before.chances[choice]
        return replace(verdict, throw=(thrown_at, _win_advice(step.after).chance))
    return verdict


@lru_cache(maxsize=1)
def _win_advice(game: Game) -> WinAdvice:
    """One step's end is nearly always the next one's start."""
    return win_advice_in(game)


def _judge_outcome(step: Step, verdict: Verdict, expected: float) -> Verdict:
    change = expected - verdict.expected
    if isinstance(step.move, ExtraRoll):
        return replace(verdict, expected=expected, extra=change)
    return replace(verdict, expected=expected, luck=change)
