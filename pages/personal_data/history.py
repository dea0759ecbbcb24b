from collections.abc import Iterator

from accounts.models import Player
from games.models import Game

_BATCH = 200


def games_of(player: Player) -> Iterator[Game]:
    """Oldest first, with their seats. Read in batches, with no cursor held open between them."""
    own = Game.objects.filter(pk__in=player.seats.values("game")).order_by("created_at", "pk")
    ids = list(own.values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        batch = Game.objects.filter(pk__in=ids[start : start + _BATCH])
        yield from batch.order_by("created_at", "pk").prefetch_related("seats")
