"""The reader's round beside a rival's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from coach.wording.names import decimal, name_choice
from events.comparison import Fork, forks_between
from events.models import Stage
from events.standings import Line, State
from yatzy.review import SeatReview
from yatzy.review.results import SMALLEST_MISTAKE, Decision


def has_finished(line: Line, stage: Stage) -> bool:
    result = line.results[stage.number - 1]
    return result.state is State.FINISHED and result.game_id is not None


def rivals_of(own: Line, stage: Stage, lines: Sequence[Line]) -> list[tuple[Line, int]]:
    """Each with their score in the round, the best first."""
    rivals = [line for line in lines if line is not own and has_finished(line, stage)]
    scores = [(line, line.results[stage.number - 1].score or 0) for line in rivals]
    return sorted(scores, key=lambda pair: -pair[1])


@dataclass(frozen=True, slots=True)
class Played:
    name: str
    game_id: str
    review: SeatReview


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    choice: str
    cost: str
    """Empty for a choice that is as good as the best."""
    outcome: str
    """How the turn ended, unless that was the choice."""
    url: str


@dataclass(frozen=True, slots=True)
class ShownFork:
    turn: int
    throw: int
    dice: list[int]
    sides: tuple[Side, Side]
    sheets_differ: bool


def present_comparison(own: Played, rival: Played) -> dict[str, Any]:
    forks = forks_between(own.review, rival.review)
    return {
        "forks": [_shown(fork, own, rival) for fork in forks],
        "summary": [
            _summary(own, [fork.own for fork in forks]),
            _summary(rival, [fork.rivals for fork in forks]),
        ],
    }


def _summary(player: Played, decisions: list[Decision]) -> dict[str, Any]:
    lost = sum(round(each.loss, 1) for each in decisions if each.loss >= SMALLEST_MISTAKE)
    return {"name": player.name, "total": player.review.total, "lost": decimal(lost)}


def _shown(fork: Fork, own: Played, rival: Played) -> ShownFork:
    return ShownFork(
        turn=fork.turn,
        throw=fork.throw,
        dice=sorted(fork.own.position.dice),
        sides=(_side(own, fork.own), _side(rival, fork.rivals)),
        sheets_differ=fork.own.position.sheet.open_boxes != fork.rivals.position.sheet.open_boxes,
    )


def _side(player: Played, decision: Decision) -> Side:
    last = player.review.turns[decision.event.turn].decisions[-1]
    query = {"move": decision.number}
    return Side(
        name=player.name,
        choice=name_choice(decision.position, decision.choice),
        cost=decimal(decision.loss) if decision.loss >= SMALLEST_MISTAKE else "",
        outcome="" if last is decision else name_choice(last.position, last.choice),
        url=reverse("review", args=[player.game_id], query=query, fragment="replay"),
    )
