"""Each player's tallies and rows on the boards. They have one writer at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Count, F, Q

from accounts.models import Player
from core.pending import Work
from games.models import Game, Mode
from leaderboards import boards, rating, recent
from leaderboards.figures import Figures
from leaderboards.models import Headcount, Result, Standing, Tally, WriterLock
from leaderboards.selectors import is_listed, latest_matches
from yatzy.rules import RULES
from yatzy.setup import Allowed

_ONLY_ACCURACY = ":accuracy"


def become_sole_writer() -> None:
    """The lock lasts until the outermost transaction ends. No move in a game ever takes it."""
    WriterLock.objects.select_for_update().get_or_create(pk=1)


@contextmanager
def sole_writer() -> Iterator[None]:
    with transaction.atomic():
        become_sole_writer()
        yield


def credit(player_id: int, results: Sequence[Result]) -> None:
    """Add results that the player's sums lack, oldest first. The caller is the sole writer."""
    sums: dict[tuple[str, str, str], Figures] = defaultdict(Figures)
    for result in results:
        if result.figures:
            counted_under = result.rules_key, result.variant, result.mode
            sums[counted_under].add(Figures.from_json(result.figures))
    for (rules_key, variant, mode), figures in sums.items():
        key = {"player_id": player_id, "rules_key": rules_key, "variant": variant, "mode": mode}
        tally = Tally.objects.filter(**key).first() or Tally(**key)
        figures.add(Figures.from_json(tally.figures))
        tally.figures = figures.to_json()
        tally.save()
    _offer_scores(player_id, results)
    _update_recent(
        player_id,
        sheets={result.rules_key for result in results},
        has_dailies=any(result.mode == Mode.DAILY for result in results),
    )


@sole_writer()
def refresh(player_id: int) -> None:
    """Add up all of a player's results anew."""
    Tally.objects.filter(player=player_id).delete()
    remove(Standing.objects.filter(player=player_id))
    credit(player_id, list(Result.objects.filter(player=player_id).order_by("finished_at", "game")))
    update_rating(player_id)


def _offer_scores(player_id: int, results: Iterable[Result]) -> None:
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
            _add(row)


def _update_recent(player_id: int, *, sheets: Iterable[str], has_dailies: bool) -> None:
    """Accuracy always: a game's review may come before its count or after it."""
    rows, keys = recent.accuracy_rows(player_id), [boards.ACCURACY]
    for rules_key in sheets:
        rows += recent.mean_rows(player_id, rules_key)
        keys.append(boards.mean_board(rules_key))
    replaced = Q(board__in=keys)
    if has_dailies:
        rows += recent.streak_rows(player_id)
        replaced |= Q(board__startswith=boards.STREAKS)
    remove(Standing.objects.filter(replaced, player=player_id))
    if not rows:
        return
    listed = is_listed(player_id)
    is_public = Player.objects.filter(pk=player_id, is_private=False).exists()
    for row in rows:
        row.listed = listed and (is_public or not boards.is_statistic(row.board))
        _add(row)


@sole_writer()
def _renew_recent(key: str) -> None:
    """The key is a player's id, and after a review it says that only their accuracy is new."""
    is_whole = not key.endswith(_ONLY_ACCURACY)
    player_id = int(key.removesuffix(_ONLY_ACCURACY))
    _update_recent(player_id, sheets=RULES if is_whole else (), has_dailies=is_whole)


RENEWING = Work("recent", _renew_recent)


def order_accuracy(game: Game) -> None:
    """Call in the transaction that stores a review."""
    if game.setup.allows(Allowed.BOARDS):
        for player_id in sorted({seat.player_id for seat in game.seating if seat.player_id}):
            RENEWING.order(f"{player_id}{_ONLY_ACCURACY}")


def _add(row: Standing) -> None:
    row.save(force_insert=True)
    count = {"board": row.board, "value": row.value}
    if row.listed and not Headcount.objects.filter(**count).update(players=F("players") + 1):
        Headcount.objects.create(**count, players=1)


def remove(rows: Iterable[Standing]) -> None:
    for row in rows:
        count = Headcount.objects.filter(board=row.board, value=row.value)
        if row.listed and not count.filter(players__gt=1).update(players=F("players") - 1):
            count.delete()
        row.delete()


@sole_writer()
def drop_past_boards() -> None:
    current = boards.current_boards()
    Standing.objects.exclude(board__in=current).delete()
    Headcount.objects.exclude(board__in=current).delete()


@sole_writer()
def recount_heads() -> None:
    Headcount.objects.all().delete()
    counts = Standing.objects.filter(listed=True).values("board", "value")
    Headcount.objects.bulk_create(Headcount(**row) for row in counts.annotate(players=Count("pk")))


def update_rating(player_id: int) -> None:
    remove(Standing.objects.filter(player=player_id, board__in=boards.RATING_BOARDS))
    if last := latest_matches(player_id).first():
        provisional = last.matches < rating.PROVISIONAL_MATCHES
        _add(
            Standing(
                board=boards.PROVISIONAL_RATINGS if provisional else boards.RATINGS,
                player_id=player_id,
                value=round(last.mu),
                game_id=last.game_id,
                reached_at=last.finished_at,
                listed=is_listed(player_id),
            )
        )
