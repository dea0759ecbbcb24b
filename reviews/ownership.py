"""Reviews name no player, so they follow their seats and have only a part in the download."""

from typing import Any

from django.db.models import F

from accounts.models import Player
from reviews.models import ReviewedSeat
from rulings.selectors import is_void


def export(player: Player) -> list[Any]:
    seats = ReviewedSeat.objects.filter(seat__player=player).order_by("finished_at")
    named = {"game": F("seat__game"), "mistakes": F("habits"), "voided": is_void("seat__game")}
    return list(seats.values("luck", "accuracy", **named))
