"""A round's running totals, turn by turn, without telling anyone what is still to come.

A total that leaps by 50 says that a Yatzy lies in that turn. So the race shows a turn only once
everyone has played it, but for those who have kept it waiting too long.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from events.models import Stage
from events.standings import Line, Standings, State
from games.models import Game, Move
from yatzy import snapshot
from yatzy.record import Entry
from yatzy.sheet import Sheet

PATIENCE = timedelta(seconds=45)
"""For a move, or from the round's opening for someone who has not begun."""
_REMEMBERED_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Runner:
    line: Line
    total: int
    """After the race's turn, or their own last if they are behind it."""
    turns_played: int
    is_out: bool
    """They gave up, or were voided."""


@dataclass(frozen=True, slots=True)
class Race:
    turn: int
    runners: list[Runner]
    is_over: bool
    """Nobody is playing, or is still expected to begin."""


class _Progress(NamedTuple):
    sheet: Sheet
    moved_at: datetime


def race_of(stage: Stage, standings: Standings) -> Race:
    """In two queries at most. The turn never goes back unless the cache is lost."""
    assert stage.opens_at
    lines = sorted((line for _place, line in standings), key=lambda line: line.entrant_id)
    results = [line.results[stage.number - 1] for line in lines]
    begun = _progress_by_game(stage)
    not_begun = _Progress(Sheet.of(stage.round.setup.rules), stage.opens_at)
    progress = [begun.get(result.game_id or "", not_begun) for result in results]

    since = timezone.now() - PATIENCE
    awaited = [
        each.sheet.turns_played
        for each, result in zip(progress, results, strict=True)
        if result.state in (State.PLAYING, State.TO_PLAY) and each.moved_at > since
    ]
    key = f"race.{stage.event_id}.{stage.number}"
    shown, totals = cache.get(key, (0, {}))
    furthest = max((each.sheet.turns_played for each in progress), default=0)
    turn = max(shown, min((turns for turns in awaited if turns >= shown), default=furthest))

    totals = totals if turn == shown else {}
    ahead = {game for game, each in begun.items() if each.sheet.turns_played > turn}
    totals |= _totals_after(turn, ahead - totals.keys(), not_begun.sheet)
    cache.set(key, (turn, totals), _REMEMBERED_SECONDS)

    runners = []
    for line, result, (sheet, _moved_at) in zip(lines, results, progress, strict=True):
        is_out = result.state in (State.UNFINISHED, State.VOIDED)
        total = totals[result.game_id] if result.game_id in ahead else sheet.total
        if result.state is State.FINISHED and result.game_id is None:  # Its player has gone.
            total = result.score if turn == len(sheet.points) else 0
        runners.append(Runner(line, 0 if is_out else total, sheet.turns_played, is_out))
    is_anyone_playing = any(result.state is State.PLAYING for result in results)
    return Race(turn, runners, is_over=bool(begun) and not (awaited or is_anyone_playing))


def _progress_by_game(stage: Stage) -> dict[str, _Progress]:
    games = Game.objects.filter(attempt__go__stage=stage)
    return {
        game: _Progress(snapshot.load(stored, stage.round.setup).seats[0].sheet, moved_at)
        for game, stored, moved_at in games.values_list("pk", "snapshot", "changed_at")
        if stored
    }


def _totals_after(turn: int, games: set[str], empty: Sheet) -> dict[str, int]:
    entries: dict[str, list[Entry]] = defaultdict(list)
    if turn:
        for game, entry in Move.objects.filter(game__in=games).values_list("game", "entry"):
            entries[game].append(entry)
    return {game: sheet_after(turn, entries[game], empty).total for game in games}


def sheet_after(turn: int, entries: list[Entry], sheet: Sheet) -> Sheet:
    """Only boxes are replayed, which is far quicker than throwing every die again."""
    fills, dice = [], ()
    for entry in entries:
        match entry["type"]:
            case "roll":
                dice = tuple(entry["dice"])
            case "score":
                fills.append((entry["box"], dice))
            case "take_back":
                fills.pop()
    for box, dice in fills[:turn]:
        sheet = sheet.fill(box, dice)
    return sheet
