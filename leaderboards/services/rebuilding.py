"""Working everything out again from the games, in short transactions, so that play goes on."""

import time
from collections.abc import Iterator
from typing import Any

from django.db import connection
from django.db.models import Min, QuerySet

from accounts.models import Player
from games.models import Game
from leaderboards.models import Pending, RatedSeat
from leaderboards.services import counting, ratings, standings, tallies
from leaderboards.services.lock import sole_writer

_BATCH = 100
# SQLite's waiting writers only try again this often, and would miss a shorter gap.
_SQLITE_RETRY_SECONDS = 0.11


def rebuild() -> int:
    """Returns how many games were read."""
    for game_id in counting.pending_games():
        counting.count(game_id)
    ended = Game.objects.filter(started_at__isnull=False, finished_at__isnull=False)
    read = 0
    for game_ids in _batches(ended.exclude(pk__in=Pending.objects.values("game"))):
        with sole_writer():
            counting.replace_rows(game_ids)
        read += len(game_ids)
    with sole_writer():
        if first := RatedSeat.objects.aggregate(first=Min("finished_at"))["first"]:
            ratings.replay_from(first)
    for player_ids in _batches(Player.objects.all()):
        for player_id in player_ids:
            tallies.refresh(player_id)
    with sole_writer():
        standings.recount_rungs()
    return read


def _batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    keys = remaining = rows.order_by("pk").values_list("pk", flat=True)
    while batch := list(remaining[:_BATCH]):
        yield batch
        remaining = keys.filter(pk__gt=batch[-1])
        if connection.vendor == "sqlite" and len(batch) == _BATCH:
            time.sleep(_SQLITE_RETRY_SECONDS)
