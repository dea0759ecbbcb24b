"""An event's standings, in the same few queries however many play. They hold no dice."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import fmean
from typing import NamedTuple

from django.db.models import F
from django.db.models.lookups import IsNull

from accounts.labels import tell_apart
from accounts.models import Player
from core.faces import NOBODY, Face
from core.standings import dropped_rounds, ranked
from events.models import Entrant, Event, Go, Stage
from rulings.selectors import is_void


class State(StrEnum):
    TO_PLAY = auto()
    """It is open, or has not opened."""
    PLAYING = auto()
    FINISHED = auto()
    UNFINISHED = auto()
    """Given up, or cut off by the close."""
    MISSED = auto()
    VOIDED = auto()


class Result(NamedTuple):
    state: State
    score: int | None = None
    """None while there is no result, and 0 for a round that was lost."""
    accuracy: float | None = None
    game_id: str | None = None
    awaits_review: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    entrant_id: int
    player_id: int | None
    name: str
    """No two in an event read alike."""
    username: str
    """Empty for a guest."""
    face: Face
    results: tuple[Result, ...]
    dropped: frozenset[int]
    """Indexes into `results`."""
    total: int
    accuracy_total: float
    """Like `total`, the sum of the rounds that count."""

    def is_of(self, player: Player | None) -> bool:
        return player is not None and self.player_id == player.pk

    @property
    def accuracy(self) -> float | None:
        """The mean of the rounds that count and have a review."""
        counted = (each for index, each in enumerate(self.results) if index not in self.dropped)
        known = [result.accuracy for result in counted if result.accuracy is not None]
        return round(fmean(known), 1) if known else None

    @property
    def playing(self) -> int | None:
        """The number of the round that they are in."""
        states = [result.state for result in self.results]
        return states.index(State.PLAYING) + 1 if State.PLAYING in states else None

    @property
    def has_finished_a_round(self) -> bool:
        return any(result.state is State.FINISHED for result in self.results)

    @property
    def awaits_review(self) -> bool:
        return any(result.awaits_review for result in self.results)


Standings = list[tuple[int, Line]]
"""Each line after its place, the best first. Ties are in the order of joining."""


def standings_of(event: Event) -> Standings:
    entrants = list(event.entrants.present().select_related("player__user"))
    results = _results_by_entrant(event)
    unplayed = {stage.pk: _unplayed(stage) for stage in event.programme}
    lines = [
        _line(event, entrant, name, tuple((unplayed | results[entrant.pk]).values()))
        for entrant, name in zip(entrants, tell_apart(list(map(str, entrants))), strict=True)
    ]
    return ranked(lines, lambda line: line.accuracy_total if event.is_by_accuracy else line.total)


def winners(standings: Standings) -> list[Line]:
    """All who share first place. It takes a rival and a finished round to win."""
    first = [line for place, line in standings if place == 1 and line.has_finished_a_round]
    return first if len(standings) > 1 else []


def _unplayed(stage: Stage) -> Result:
    return Result(State.MISSED, 0) if stage.is_over else Result(State.TO_PLAY)


def _results_by_entrant(event: Event) -> dict[int, dict[int, Result]]:
    closed = {stage.pk for stage in event.programme if stage.round.is_closed}
    goes = Go.objects.filter(stage__event=event).values_list(
        "entrant",
        "stage",
        "attempt__total",
        "attempt__accuracy",
        "attempt__game",
        IsNull(F("attempt__ended_at"), False),
        IsNull(F("attempt__turn_losses"), True),
        is_void("attempt__game_key"),
    )
    results: dict[int, dict[int, Result]] = defaultdict(dict)
    for entrant, stage, total, accuracy, game, has_ended, is_unassessed, is_voided in goes:
        if is_voided:
            result = Result(State.VOIDED, 0, game_id=game)
        elif total is not None:
            shown = None if accuracy is None else round(accuracy, 1)
            result = Result(State.FINISHED, total, shown, game, bool(game and is_unassessed))
        elif has_ended or stage in closed:
            result = Result(State.UNFINISHED, 0, game_id=game)
        else:
            result = Result(State.PLAYING, game_id=game)
        results[entrant][stage] = result
    return results


def deciding_figure(event: Event, result: Result) -> float | None:
    if not event.is_by_accuracy or result.state is not State.FINISHED:
        return result.score
    return None if result.awaits_review else result.accuracy or 0


def _line(event: Event, entrant: Entrant, name: str, results: tuple[Result, ...]) -> Line:
    figures = [deciding_figure(event, result) for result in results]
    dropped = dropped_rounds(figures, keep=event.counted_rounds)
    counted = [result for index, result in enumerate(results) if index not in dropped]
    user = entrant.player.user if entrant.player else None
    return Line(
        entrant_id=entrant.pk,
        player_id=entrant.player_id,
        name=name,
        username=user.username if user else "",
        face=entrant.player.face if entrant.player else NOBODY,
        results=results,
        dropped=dropped,
        total=sum(result.score or 0 for result in counted),
        accuracy_total=round(sum(result.accuracy or 0.0 for result in counted), 1),
    )
