from collections.abc import Iterator
from datetime import date
from typing import TypedDict

from django.db.models import F
from django_stubs_ext import WithAnnotations

from accounts.models import Player
from games.models import Game
from rulings.selectors import is_void

_BATCH = 200


class Marks(TypedDict):
    is_void: bool
    daily_date: date | None


def games_of(player: Player) -> Iterator[WithAnnotations[Game, Marks]]:
    """Oldest first, with their seats. Read in batches, with no cursor held open between them."""
    own = Game.objects.filter(pk__in=player.seats.values("game")).order_by("created_at", "pk")
    ids = list(own.values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        batch = Game.objects.filter(pk__in=ids[start : start + _BATCH]).annotate(
            is_void=is_void("pk"), daily_date=F("attempt__round__challenge__date")
        )
        yield from batch.order_by("created_at", "pk").prefetch_related("seats")
