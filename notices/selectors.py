"""Reading an inbox from its sources."""

from collections.abc import Iterable
from typing import Any

from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Cast

from accounts.models import Player
from core import hooks
from notices.sources import Item, PlayerId, Source

MOST_ITEMS = 100


def waiting(player: PlayerId, *, except_at: str = "") -> list[tuple[str, str]]:
    """The kind and key of each item, in one query. Those about one game can be left out."""
    first, *others = (
        _rows(source, player, except_at)
        .order_by()
        .annotate(item_kind=Value(source.kind), item_key=Cast(source.key, CharField()))
        .values_list("item_kind", "item_key")
        for source in hooks.inbox_sources
    )
    return [(kind, key) for kind, key in first.union(*others)[:MOST_ITEMS] if key != except_at]


def _rows(source: Source, player: PlayerId, except_at: str) -> QuerySet[Any]:
    rows = source.rows(player)
    return rows.exclude(**{source.games: except_at}) if source.games and except_at else rows


def items(player: Player) -> list[tuple[str, Item]]:
    """Each with its kind. A source that has nothing costs no query of its own."""
    found = waiting(player.pk)
    return [
        (source.kind, item)
        for source in hooks.inbox_sources
        if (keys := [key for kind, key in found if kind == source.kind])
        for item in _described(source, player, keys)
    ]


def item_for(player: Player, kind: str, key: str) -> Item | None:
    """None once it no longer holds."""
    sources = (source for source in hooks.inbox_sources if source.kind == kind)
    return next((item for source in sources for item in _described(source, player, [key])), None)


def _described(source: Source, player: Player, keys: list[str]) -> Iterable[Item]:
    return source.describe(player, source.rows(player.pk).filter(**{f"{source.key}__in": keys}))
