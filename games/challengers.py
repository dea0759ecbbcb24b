"""Who may challenge whom."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart
from accounts.models import Challengers, Player


def challenge_url(member: Player) -> str:
    return reverse("challenge", query={"opponent": member.name})


def reason_to_refuse(player: Player, opponent: Player) -> str:
    """Empty if they may. A block reads just like the setting, so it tells the blocked nothing."""
    values = {"name": opponent.name}
    if opponent.pk == player.pk:
        return _("You can’t challenge yourself.")
    if player.blocks.filter(blocked=opponent).exists():
        return _("You have blocked %(name)s.") % values
    is_welcome = opponent.challengers == Challengers.ANYONE or (
        opponent.challengers == Challengers.FOLLOWED
        and opponent.follows.filter(followed=player).exists()
    )
    if not is_welcome or kept_apart(player.pk, [opponent.pk]):
        return _("%(name)s isn’t taking challenges.") % values
    return ""
