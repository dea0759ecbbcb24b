"""A player's rows on the boards that no single game decides: means, accuracy and streaks."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from daily import days
from daily.models import Attempt
from daily.selectors import runs_in
from games.models import Seat
from leaderboards import boards
from leaderboards.models import Result, Standing, Unranked
from reviews.models import ReviewedSeat
from yatzy.setup import PRESETS, Allowed

RECENT_GAMES = 20
SHORTEST_STREAK = 2
TENTHS = 10
"""A mean is stored as it is shown, so that those which read alike share a place."""


class _Run(NamedTuple):
    """Days in a row, up to and with this one."""

    day: date
    length: int
    game_id: str
    ended_at: datetime


def mean_rows(player_id: int, rules_key: str) -> list[Standing]:
    """A game that was given up counts with the points it had, or only good ones would be ended."""
    modes = [mode for mode, preset in PRESETS.items() if Allowed.BOARDS in preset.allowed]
    given_up = Q(unranked=Unranked.GIVEN_UP, figures__has_key="faces", variant="", mode__in=modes)
    results = Result.objects.filter(
        Q(unranked="") | given_up, player=player_id, rules_key=rules_key
    )
    seat = Seat.objects.filter(game=OuterRef("game"), player=player_id)
    latest = results.order_by("-finished_at", "-game").values_list(
        Subquery(seat.values("total")[:1]), "game", "finished_at"
    )
    return _mean_of(latest[:RECENT_GAMES], boards.mean_board(rules_key), player_id)


def reviewed_results(player_id: int) -> QuerySet[Any]:
    """Those that count for the high scores, each with its `accuracy`."""
    seat = ReviewedSeat.objects.filter(seat__game=OuterRef("game"), seat__player=player_id)
    results = Result.objects.filter(player=player_id, unranked="")
    judged = results.annotate(accuracy=Subquery(seat.values("accuracy")[:1]))
    return judged.filter(accuracy__isnull=False)


def accuracy_rows(player_id: int) -> list[Standing]:
    newest_first = reviewed_results(player_id).order_by("-finished_at", "-game")
    latest = newest_first.values_list("accuracy", "game", "finished_at")
    return _mean_of(latest[:RECENT_GAMES], boards.ACCURACY, player_id)


def _mean_of(newest_first: QuerySet[Any, Any], board: str, player_id: int) -> list[Standing]:
    games: Sequence[tuple[float | None, str, datetime]] = list(newest_first)
    if len(games) < RECENT_GAMES:
        return []
    mean = fmean(figure or 0 for figure, _game, _ended in games)
    return [_row(board, player_id, round(mean * TENTHS), *games[0][1:])]


def streak_rows(player_id: int) -> list[Standing]:
    """A run is stored under its last day and the next, so it runs out with nothing to do."""
    runs = [run for run in _runs(player_id) if run.length >= SHORTEST_STREAK]
    if not runs:
        return []
    latest = runs[-1]
    alive = [day for day in (latest.day, latest.day + days.ONE_DAY) if day >= days.today()]
    shown = dict.fromkeys(map(boards.streak_board, alive), latest)
    shown[boards.LONGEST_STREAKS] = max(runs, key=lambda run: run.length)
    return [
        _row(board, player_id, run.length, run.game_id, run.ended_at)
        for board, run in shown.items()
    ]


def _runs(player_id: int) -> Iterator[_Run]:
    """One for each Daily that counts, oldest first."""
    attempts = Attempt.objects.at_days().counted().filter(player=player_id, game__isnull=False)
    rows = attempts.values_list("round__challenge__date", "game", "ended_at")
    played = {day: (game_id, ended_at) for day, game_id, ended_at in rows}
    for day, length in runs_in(played).items():
        game_id, ended_at = played[day]
        assert ended_at
        yield _Run(day, length, game_id, ended_at)


def _row(board: str, player_id: int, value: int, game_id: str, reached_at: datetime) -> Standing:
    return Standing(
        board=board, player_id=player_id, value=value, game_id=game_id, reached_at=reached_at
    )
