"""Whom the challenge page offers."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH, name_key
from core.text import tidy
from games import rated_pairs
from games.challengers import reason_to_refuse
from yatzy.game import MAX_SEATS


def present_choices(player: Player, typed: Sequence[str]) -> dict[str, Any]:
    """`typed` are the names that a link gave, or a form that was refused."""
    names = [name for name in map(tidy, typed) if name and name.isprintable()][:MAX_SEATS]
    members = Player.objects.filter(user__is_active=True).select_related("user")
    members = members.order_by("user__name_key")
    chosen = list(members.filter(user__name_key__in=map(name_key, names)))
    known = {name_key(member.name) for member in chosen}
    unknown = next((name for name in names if name_key(name) not in known), "")
    problems = [reason_to_refuse(player, member) for member in chosen]
    if unknown:
        problems.append(_("No member has that name."))
    followed = members.filter(followed_by__follower=player)
    return {
        "chosen": chosen,
        "followed": [member for member in followed if member not in chosen],
        "typed_name": unknown[:MAX_NAME_LENGTH],
        "problem": " ".join(filter(None, problems)),
        "is_past_rated_games": (
            len(chosen) == 1 and not rated_pairs.has_room_today(player.pk, chosen[0].pk)
        ),
    }
