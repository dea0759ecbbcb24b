"""A guest's blocks follow them into an account. Follows and blocks go with either player."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts.models import Block, Follow, Player
from games.services import parting


def leave(player: Player, heir: Player | None) -> None:
    """Also those that others made of the guest, so that signing in is no way around one."""
    if heir is None:
        return
    involving = Block.objects.filter(Q(blocker=player) | Q(blocked=player))
    for block in involving.exclude(blocker=heir).exclude(blocked=heir):
        pair = [heir.pk if pk == player.pk else pk for pk in (block.blocker_id, block.blocked_id)]
        Block.objects.get_or_create(
            blocker_id=pair[0], blocked_id=pair[1], defaults={"created_at": block.created_at}
        )
        Follow.objects.filter(follower__in=pair, followed__in=pair).delete()
    transaction.on_commit(partial(_part_from_all, heir))


def _part_from_all(heir: Player) -> None:
    """The guest's seats are now the member's, and the guest's blocks too."""
    blocks = Block.objects.filter(Q(blocker=heir) | Q(blocked=heir))
    for block in blocks.select_related("blocker", "blocked"):
        parting.part(blocker=block.blocker, blocked=block.blocked)


def worth_keeping() -> Exists:
    return Exists(Block.objects.filter(blocker=OuterRef("pk")))


def export(player: Player) -> dict[str, Any]:
    """Who follows or blocks them is those players' own business."""
    follows = player.follows.select_related("followed__user").order_by("created_at")
    blocks = player.blocks.select_related("blocked__user").order_by("created_at")
    holds = player.holds.order_by("pk")
    return {
        "shows_online": player.shows_online,
        "challengers": player.challengers,
        "following": [{"name": row.followed.name, "since": row.created_at} for row in follows],
        "blocked": [{"name": row.blocked.name or None, "since": row.created_at} for row in blocks],
        "challenged_to": list(holds.values("game", "answer", "answered_at")),
    }
