"""The one answer to "does this result count?".

A void game counts for nothing, for any of its players. A barred member's results are on no board,
but stay their own: in their profile, streak and badges.
"""

from typing import Any

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from rulings.models import Ruling, RulingQuerySet


def is_void(game_id: str) -> Exists:
    """A filter for any rows. `game_id` names their field that holds a game's id."""
    return Exists(Ruling.objects.in_force().filter(game_key=OuterRef(game_id)))


def is_barred(player_id: str) -> Exists:
    """A filter for any rows. `player_id` names their field that holds a player's id."""
    return Exists(Ruling.objects.in_force().filter(player=OuterRef(player_id)))


def void_of(game_id: str) -> Ruling | None:
    return Ruling.objects.in_force().filter(game_key=game_id).first()


def voids_of(game_ids: Any) -> dict[str, Ruling]:
    """By game. `game_ids` is a list or a subquery."""
    voids = Ruling.objects.in_force().filter(game_key__in=game_ids)
    return {ruling.game_key: ruling for ruling in voids}


def bar_of(player: Player | None) -> Ruling | None:
    return player.bars.in_force().first() if player and player.user_id else None


def concerning(player: Player) -> RulingQuerySet:
    """Lifted ones too."""
    return Ruling.objects.filter(Q(player=player) | Q(game_key__in=player.seats.values("game")))
