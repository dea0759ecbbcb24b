"""Rows on the boards, with the rungs kept in step. Callers are the sole writer."""

from collections.abc import Iterable

from django.db.models import Count, F

from leaderboards import boards
from leaderboards.models import Result, Rung, Standing
from leaderboards.selectors import is_listed


def offer_scores(player_id: int, results: Iterable[Result]) -> None:
    """Put each score on its boards if it beats the player's row. Of equals, the first stays."""
    listed = is_listed(player_id)
    held = {row.board: row for row in Standing.objects.filter(player=player_id)}
    best = dict(held)
    for result in results:
        if result.unranked or result.total is None:
            continue
        for board in boards.open_score_boards(result.rules_key, result.finished_at):
            row = best.get(board)
            if row is None or (-result.total, result.finished_at) < (-row.value, row.reached_at):
                best[board] = Standing(
                    board=board,
                    player_id=player_id,
                    value=result.total,
                    game_id=result.game_id,
                    reached_at=result.finished_at,
                    listed=listed,
                )
    for board, row in best.items():
        if row.pk is None:
            remove([held[board]] if board in held else [])
            add(row)


def add(row: Standing) -> None:
    row.save(force_insert=True)
    rung = {"board": row.board, "value": row.value}
    if row.listed and not Rung.objects.filter(**rung).update(players=F("players") + 1):
        Rung.objects.create(**rung, players=1)


def remove(rows: Iterable[Standing]) -> None:
    for row in rows:
        rung = Rung.objects.filter(board=row.board, value=row.value)
        if row.listed and not rung.filter(players__gt=1).update(players=F("players") - 1):
            rung.delete()
        row.delete()


def drop_past_boards() -> None:
    current = boards.current_boards()
    Standing.objects.exclude(board__in=current).delete()
    Rung.objects.exclude(board__in=current).delete()


def recount_rungs() -> None:
    Rung.objects.all().delete()
    rungs = Standing.objects.filter(listed=True).values("board", "value")
    Rung.objects.bulk_create(Rung(**rung) for rung in rungs.annotate(players=Count("pk")))
