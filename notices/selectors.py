"""Reading an inbox from its sources."""

from django.db.models import CharField, Value
from django.db.models.functions import Cast

from accounts.models import Player
from core import hooks
from notices.sources import Item, PlayerId

MOST_ITEMS = 100


def waiting(player: PlayerId) -> list[tuple[str, str]]:
    """The kind and key of each item, in one query."""
    parts = [
        source.rows(player)
        .order_by()
        .annotate(item_kind=Value(source.kind), item_key=Cast(source.key, CharField()))
        .values_list("item_kind", "item_key")
        for source in hooks.inbox_sources
    ]
    return list(parts[0].union(*parts[1:])[:MOST_ITEMS]) if parts else []


def items(player: Player) -> list[tuple[str, Item]]:
    """Each with its kind. A source that has nothing costs no query of its own."""
    found = waiting(player.pk)
    return [
        (source.kind, item)
        for source in hooks.inbox_sources
        if (keys := [key for kind, key in found if kind == source.kind])
        for item in source.describe(
            player, source.rows(player.pk).filter(**{f"{source.key}__in": keys})
        )
    ]
