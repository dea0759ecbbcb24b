"""Whom the challenge page offers."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH
from games import rated_pairs
from games.challengers import reason_to_refuse


def present_choices(player: Player, named: Mapping[str, Player | None]) -> dict[str, Any]:
    """`named` is by the names that a link gave, or a form that was refused."""
    chosen = list(dict.fromkeys(filter(None, named.values())))
    unknown = next((name for name, member in named.items() if member is None), "")
    problems = [reason_to_refuse(player, member) for member in chosen]
    if unknown:
        problems.append(_("No member has that name."))
    followed = Player.objects.filter(followed_by__follower=player, user__is_active=True)
    followed = followed.select_related("user").order_by("user__name_key")
    return {
        "chosen": chosen,
        "followed": [member for member in followed if member not in chosen],
        "typed_name": unknown[:MAX_NAME_LENGTH],
        "problem": " ".join(filter(None, problems)),
        "is_past_rated_games": (
            len(chosen) == 1 and not rated_pairs.has_room_today(player.pk, chosen[0].pk)
        ),
    }
