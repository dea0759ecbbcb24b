"""The solver's share of a review. It runs in a child process, so it must not import Django."""

import json
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from core.child import Child
from yatzy.errors import YatzyError
from yatzy.review import SeatReview, perfect_score, review_of, storing
from yatzy.solver import shelf

T = TypeVar("T")

_child = Child(most_seconds=60)


class SeatFigures(NamedTuple):
    luck: float
    accuracy: float | None
    """None unless most of the choices were the player's own."""
    habits: dict[str, list[list[float]]]


class Analysis(NamedTuple):
    facts: dict[str, Any]
    perfect_scores: list[int]
    """They give no die away, so they may be shown while the secret is still sealed."""
    seats: list[SeatFigures]


class Unsound(NamedTuple):
    problem: str


def in_child(function: Callable[..., T], *arguments: object) -> T:
    """With the same solver tables as this process."""
    result: T = _child.run(shelf.with_tables_in, shelf.folders_in_use(), function, *arguments)
    return result


def analyse(record: str, secret: bytes) -> Analysis | Unsound:
    """The record is JSON, since its Python form may hold members of Django's choices."""
    try:
        review = review_of(json.loads(record))
    except YatzyError as error:
        return Unsound(str(error))
    game = review.events[-1].step.after
    perfect_scores = [
        perfect_score(game.rules, secret, seat.salt or "", index, game.setup.opening)
        for index, seat in enumerate(game.seats)
    ]
    return Analysis(storing.dump(review), perfect_scores, list(map(_figures, review.seats)))


def _figures(seat: SeatReview) -> SeatFigures:
    habits: dict[str, list[list[float]]] = defaultdict(list)
    slips = (decision for decision in seat.decisions if decision.event.is_slip)
    for slip in sorted(slips, key=lambda slip: -slip.loss):
        habits[slip.habit].append([slip.number, round(slip.loss, 2)])
    return SeatFigures(seat.luck, seat.accuracy if seat.is_mostly_own else None, habits)
