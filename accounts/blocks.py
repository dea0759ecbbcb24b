"""Who is kept apart from whom. A block works both ways, whoever made it."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, Subquery

from accounts.models import Block


def kept_apart(player_id: int | None, other_ids: Iterable[int | None]) -> bool:
    """There is a block between this player and one of the others."""
    others = [pk for pk in other_ids if pk is not None and pk != player_id]
    if player_id is None or not others:
        return False
    either = Q(blocker=player_id, blocked__in=others) | Q(blocked=player_id, blocker__in=others)
    return Block.objects.filter(either).exists()


def apart_from(player_id: int | Subquery, field: str = "pk") -> Exists:
    """For `exclude`: the rows whose player, in `field`, is kept apart from this one."""
    theirs = OuterRef(field)
    either = Q(blocker=player_id, blocked=theirs) | Q(blocked=player_id, blocker=theirs)
    return Exists(Block.objects.filter(either))


def all_apart_from(player_id: int) -> list[int]:
    blocks = Block.objects.filter(Q(blocker=player_id) | Q(blocked=player_id))
    pairs = blocks.values_list("blocker", "blocked")
    return sorted({pk for pair in pairs for pk in pair} - {player_id})
