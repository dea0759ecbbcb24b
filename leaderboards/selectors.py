"""Reading the boards. The work depends on how many rows are shown, not on how many there are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, QuerySet, Subquery, Sum, Value
from django.db.models.functions import Coalesce

from accounts.models import Player
from leaderboards.models import RatedSeat, Rung, Standing
from rulings.selectors import is_barred

_BOARD_ORDER = ("-value", "reached_at", "player")


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    """For a row that is not listed, where it would stand."""
    player: Player
    value: int
    game_id: str
    listed: bool
    is_own: bool


@dataclass(slots=True)
class Board:
    top: list[Row] = field(default_factory=list)
    own: Row | None = None
    """The viewer's row, if it is not in the top."""


def read_boards(keys: Sequence[str], *, size: int, viewer: Player | None) -> dict[str, Board]:
    """The top of each board and the viewer's own row, in two queries."""
    listed = Standing.objects.filter(listed=True).order_by(*_BOARD_ORDER)
    # A union, because PostgreSQL reads the whole table for the same tops joined by OR.
    first, *others = (
        Standing.objects.filter(pk__in=listed.filter(board=key).values("pk")[:size]).values("pk")
        for key in keys
    )
    tops = first.union(*others, all=True)
    boards = {key: Board() for key in keys}
    for key, row in _rows(Standing.objects.filter(pk__in=tops), viewer):
        boards[key].top.append(row)
    for key, row in (rows_of(viewer, keys) if viewer else {}).items():
        if not any(shown.is_own for shown in boards[key].top):
            boards[key].own = row
    return boards


def rows_of(player: Player, keys: Sequence[str]) -> dict[str, Row]:
    return dict(_rows(Standing.objects.filter(player=player, board__in=keys), player))


def rank_of(board: str, value: int, *, behind: Sequence[int] = ()) -> int:
    """Equal values share a rank. `behind` are players with a better score, counted or not."""
    above = {"board": board, "value__gt": value}
    counted = Standing.objects.filter(**above, player=OuterRef("pk"))
    coming = _listed().filter(pk__in=behind).exclude(Exists(counted))
    # One query, or a count could fall between two and be seen twice.
    ahead = Rung.objects.filter(**above).values_list("players", flat=True)
    return 1 + sum(ahead.union(coming.values_list(Value(1)), all=True))


def is_listed(player_id: int) -> bool:
    return _listed().filter(pk=player_id).exists()


def _listed() -> QuerySet[Player]:
    return Player.objects.filter(user__isnull=False).exclude(is_barred("pk"))


def latest_matches(player_id: int) -> QuerySet[RatedSeat]:
    return RatedSeat.objects.filter(player=player_id).order_by("-finished_at", "-game")


def _rows(standings: QuerySet[Standing], viewer: Player | None) -> list[tuple[str, Row]]:
    above = Rung.objects.filter(board=OuterRef("board"), value__gt=OuterRef("value"))
    ahead = Subquery(above.values("board").annotate(total=Sum("players")).values("total"))
    ranked = standings.annotate(rank=Coalesce(ahead, 0) + 1).select_related("player__user")
    return [
        (
            row.board,
            Row(row.rank, row.player, row.value, row.game_id, row.listed, row.player == viewer),
        )
        for row in ranked.order_by(*_BOARD_ORDER)
    ]
