"""Where two games on the same dice parted ways. Plain Python."""

from typing import NamedTuple

from yatzy.review import SeatReview
from yatzy.review.results import Decision


class Fork(NamedTuple):
    """Both held the same dice after the same throw of a turn, and chose differently."""

    turn: int
    throw: int
    """Both from 1."""
    own: Decision
    rivals: Decision


def forks_between(own: SeatReview, rival: SeatReview) -> list[Fork]:
    theirs = {_situation(decision): decision for decision in rival.decisions}
    forks = []
    for decision in own.decisions:
        turn, throw, _dice = situation = _situation(decision)
        if (other := theirs.get(situation)) and other.choice != decision.choice:
            forks.append(Fork(turn, throw, decision, other))
    return forks


def _situation(decision: Decision) -> tuple[int, int, tuple[int, ...]]:
    event = decision.event
    return event.turn + 1, event.step.before.turn.throws, tuple(sorted(event.position.dice))
