"""What a review finds, in points of expected final score and chances to win. None is rounded."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import fsum

from yatzy.moves import Roll, Score
from yatzy.position import Choice, Fill, Keep, Position
from yatzy.replay import Step
from yatzy.review.habits import Habit, habit_behind
from yatzy.teaching.stakes import Stakes

SMALLEST_MISTAKE = 0.5
"""A choice that loses less is as good as the best."""
ACCURACY_HALVES_AT = 0.2
"""The share of the points still expected at the start whose loss halves the accuracy."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the solver says of one move."""

    expected: float
    """The seat's expected final score after it."""
    best: Choice | None = None
    """None where nothing was chosen: a turn's first throw, or an extra roll being granted."""
    loss: float = 0.0
    luck: float = 0.0
    extra: float = 0.0
    gamble: bool = False
    """It lost points but raised the chance to win, by a risk or by playing safe."""
    stakes: Stakes | None = None
    """Of the choice. This and the rest are empty in a game alone."""
    throw: tuple[float, float] | None = None
    """The seat's chance to win as the dice were thrown, and as they fell."""
    chances: tuple[float, ...] = ()
    """To win, by seat, if a box was filled."""


@dataclass(frozen=True, slots=True)
class Event:
    """A throw with the keep that led to it, a box, or an extra roll being granted."""

    step: Step
    verdict: Verdict

    @property
    def seat(self) -> int:
        return self.step.move.seat

    @property
    def turn(self) -> int:
        return self.position.sheet.turns_played

    @property
    def position(self) -> Position:
        """What the player saw before the move."""
        return self.step.before.position

    @property
    def choice(self) -> Choice | None:
        return choice_in(self.step)

    @property
    def by_stand_in(self) -> bool:
        return self.step.before.stand_in_to_move

    @property
    def is_mistake(self) -> bool:
        return self.is_slip or (self.misses_the_win and not self.by_stand_in)

    @property
    def is_slip(self) -> bool:
        """A mistake in points, which bought no better chance to win."""
        verdict = self.verdict
        return verdict.loss >= SMALLEST_MISTAKE and not (verdict.gamble or self.by_stand_in)

    @property
    def misses_the_win(self) -> bool:
        """It threw away a chance to win that the points alone don't account for."""
        verdict, stakes = self.verdict, self.verdict.stakes
        if stakes is None or verdict.gamble or not stakes.throws_away(stakes.chosen):
            return False
        return verdict.loss < SMALLEST_MISTAKE or stakes.calls_for_another


def choice_in(step: Step) -> Choice | None:
    dice = step.before.turn.dice
    if isinstance(step.move, Score):
        return Fill(step.move.box)
    if isinstance(step.move, Roll) and dice:
        return Keep(tuple(sorted(dice[index] for index in step.move.keep)))
    return None


@dataclass(frozen=True, slots=True)
class Decision:
    """Dice on the table, the luck that brought them, and what the player did with them."""

    number: int
    """Among all of the game's, from 1."""
    event: Event
    choice: Choice
    best: Choice
    luck: float
    extra: float
    """What an extra roll was worth, if one was granted on these dice."""

    @property
    def position(self) -> Position:
        return self.event.position

    @property
    def loss(self) -> float:
        return self.event.verdict.loss

    @property
    def better(self) -> Choice:
        """The move to have made: the best for winning if that was missed, or else for the mean."""
        stakes = self.event.verdict.stakes
        return stakes.best if stakes and self.event.misses_the_win else self.best

    @property
    def kept(self) -> tuple[int, ...]:
        """The positions of the dice that were kept, if the choice was to throw again."""
        move = self.event.step.move
        return move.keep if isinstance(move, Roll) else ()

    @property
    def habit(self) -> Habit:
        return habit_behind(self.position, self.choice, self.best)


@dataclass(frozen=True)
class _Stretch:
    """Some moves of one seat, in order."""

    events: tuple[Event, ...]
    decisions: tuple[Decision, ...]

    @property
    def luck(self) -> float:
        return fsum(event.verdict.luck for event in self.events)

    @property
    def lost(self) -> float:
        return fsum(event.verdict.loss for event in self.events)

    @property
    def own_lost(self) -> float:
        """Without what a bot lost while it stood in, or what was spent on a better chance."""
        own = (event.verdict for event in self.events if not event.by_stand_in)
        return fsum(verdict.loss for verdict in own if not verdict.gamble)

    @property
    def spent_to_win(self) -> float:
        return fsum(event.verdict.loss for event in self.events if event.verdict.gamble)

    @property
    def extra(self) -> float:
        return fsum(event.verdict.extra for event in self.events)


@dataclass(frozen=True)
class TurnReview(_Stretch):
    @property
    def expected(self) -> float:
        """Once the box is filled."""
        return self.events[-1].verdict.expected

    @property
    def win(self) -> float | None:
        """The seat's chance once the box is filled. None in a game alone."""
        last = self.events[-1]
        return last.verdict.chances[last.seat] if last.verdict.chances else None

    @property
    def change(self) -> float:
        return self.luck - self.lost + self.extra

    @property
    def by_stand_in(self) -> bool:
        """A bot made some or all of its moves."""
        return any(event.by_stand_in for event in self.events)


@dataclass(frozen=True)
class SeatReview(_Stretch):
    start: float
    total: int

    @cached_property
    def turns(self) -> tuple[TurnReview, ...]:
        events = groupby(self.events, lambda event: event.turn)
        decisions = groupby(self.decisions, lambda decision: decision.event.turn)
        return tuple(
            TurnReview(tuple(own_events), tuple(own_decisions))
            for (_, own_events), (_, own_decisions) in zip(events, decisions, strict=True)
        )

    @cached_property
    def own_decisions(self) -> list[Decision]:
        return [decision for decision in self.decisions if not decision.event.by_stand_in]

    @property
    def own_share(self) -> float:
        """The share of the seat's choices that no stand-in made."""
        return len(self.own_decisions) / len(self.decisions)

    @property
    def is_mostly_own(self) -> bool:
        """Otherwise the accuracy rests on too few choices to set beside another."""
        return self.own_share >= 0.5

    @property
    def accuracy(self) -> float | None:
        """From 0 to 100. None if a stand-in made every choice."""
        if not self.own_share:
            return None
        to_play_for = self.start - self.events[0].position.sheet.total
        given_away = self.own_lost / (to_play_for * self.own_share)
        return float(100 * 0.5 ** (given_away / ACCURACY_HALVES_AT))

    @property
    def mistakes(self) -> list[Decision]:
        """The costliest first."""
        found = (decision for decision in self.decisions if decision.event.is_mistake)
        return sorted(found, key=lambda decision: -_cost(decision.event))


def _cost(event: Event) -> float:
    """Where the win was missed, a hundredth of it weighs as much as a point."""
    loss, stakes = event.verdict.loss, event.verdict.stakes
    return (
        max(loss, 100 * (stakes.most - stakes.chosen)) if stakes and event.misses_the_win else loss
    )


@dataclass(frozen=True)
class Review:
    start: float
    """What perfect play expects at the start, the opening's points included."""
    events: tuple[Event, ...]
    """Of all seats, in the order of play."""
    chances: tuple[float, ...] = ()
    """To win, by seat, at the start. Empty in a game alone."""

    @cached_property
    def decisions(self) -> tuple[Decision, ...]:
        found: list[Decision] = []
        luck = extra = 0.0
        for event in self.events:
            verdict = event.verdict
            if (choice := event.choice) and verdict.best:
                found.append(Decision(len(found) + 1, event, choice, verdict.best, luck, extra))
                luck = extra = 0.0
            if not isinstance(choice, Fill):
                luck, extra = luck + verdict.luck, extra + verdict.extra
        return tuple(found)

    @cached_property
    def seats(self) -> tuple[SeatReview, ...]:
        return tuple(
            SeatReview(
                tuple(event for event in self.events if event.seat == index),
                tuple(found for found in self.decisions if found.event.seat == index),
                self.start,
                seat.sheet.total,
            )
            for index, seat in enumerate(self.events[-1].step.after.seats)
        )
