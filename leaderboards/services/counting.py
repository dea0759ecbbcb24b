"""Counting a game that has ended, and counting them all anew."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import Min, Prefetch, QuerySet

from accounts.models import Player
from core.pending import Busy, Work
from games.models import Game, Move
from games.services import play
from leaderboards.models import Encounter, RatedSeat, Result
from leaderboards.results import Rows
from leaderboards.selectors import COUNT_JOB, matches_waiting_for
from leaderboards.services import ratings, standings, titles
from leaderboards.services.standings import sole_writer
from rulings.selectors import voids_of

_REBUILD_BATCH = 100
# SQLite's waiting writers only try again this often, and would miss a shorter gap.
_SQLITE_RETRY_SECONDS = 0.11


def order_count(game: Game) -> None:
    """Call in the transaction that ends a game or changes how it counts."""
    # A table that closed or was called off before play began has no result.
    if game.is_over and game.started_at:
        COUNTING.order(game.id)


@sole_writer()
def count(game_id: str) -> None:
    """A game that was counted before has its rows replaced, so a repeat is harmless."""
    _lock_without_waiting(game_id)
    if not Game.objects.filter(pk=game_id).exists():
        return
    counted_before = Result.objects.filter(game=game_id).exists()
    was_rated = RatedSeat.objects.filter(game=game_id).exists()
    [game], rows = replace_rows([game_id])
    if (game.rated or was_rated) and game.finished_at:
        ratings.replay_from(game.finished_at)
    if game.rated and not counted_before:
        for later in matches_waiting_for(game):
            transaction.on_commit(partial(_show_anew, later))
    for result in rows.results:
        if counted_before:
            standings.refresh(result.player_id)
        else:
            standings.credit(result.player_id, [result])


COUNTING = Work(COUNT_JOB, count)


def replace_rows(game_ids: Sequence[str]) -> tuple[list[Game], Rows]:
    """Read these games anew. The caller is the sole writer, and brings the sums up to date."""
    moves = Prefetch("moves", Move.objects.only("game", "entry"))
    games = list(Game.objects.filter(pk__in=game_ids).prefetch_related("seats", moves))
    void = voids_of(game_ids)
    rows = Rows()
    for game in games:
        rows.add(game, [move.entry for move in game.moves.all()], is_void=game.id in void)
    Result.objects.filter(game__in=game_ids).delete()
    Result.objects.bulk_create(rows.results)
    Encounter.objects.filter(game__in=game_ids).delete()
    Encounter.objects.bulk_create(rows.encounters)
    # Seats that stay keep their ratings until these are replayed.
    staying = [seat.pk for seat in rows.rated_seats]
    RatedSeat.objects.filter(game__in=game_ids).exclude(pk__in=staying).delete()
    RatedSeat.objects.bulk_create(
        rows.rated_seats,
        update_conflicts=True,
        unique_fields=["seat"],
        update_fields=["player", "finished_at", "place"],
    )
    return games, rows


def _show_anew(game_id: str) -> None:
    with suppress(Game.DoesNotExist), play.locked(game_id) as game:
        play.save_change(game)


def _lock_without_waiting(game_id: str) -> None:
    """The game and its players. Waiting would hold up every count, and every change of account."""
    seated = Player.objects.filter(pk__in=Game(pk=game_id).seats.values("player"))
    for rows in (Game.objects.filter(pk=game_id), seated):
        if len(rows.select_for_update(no_key=True, skip_locked=True).values("pk")) != rows.count():
            raise Busy


def rebuild() -> int:
    """Work everything out again, in short transactions, so that play goes on. Counts the games."""
    COUNTING.do_all_now()
    ended = Game.objects.filter(started_at__isnull=False, finished_at__isnull=False)
    read = 0
    for game_ids in _batches(ended.exclude(pk__in=COUNTING.waiting())):
        with sole_writer():
            replace_rows(game_ids)
        read += len(game_ids)
    with sole_writer():
        if first := RatedSeat.objects.aggregate(first=Min("finished_at"))["first"]:
            ratings.replay_from(first)
    for player_ids in _batches(Player.objects.all()):
        for player_id in player_ids:
            standings.refresh(player_id)
    standings.recount_heads()
    titles.crown_all()
    return read


def _batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    keys = remaining = rows.order_by("pk").values_list("pk", flat=True)
    while batch := list(remaining[:_REBUILD_BATCH]):
        yield batch
        remaining = keys.filter(pk__gt=batch[-1])
        if connection.vendor == "sqlite" and len(batch) == _REBUILD_BATCH:
            time.sleep(_SQLITE_RETRY_SECONDS)
