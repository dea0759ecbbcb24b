"""A club is locked after any player, and before its events."""

from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.selectors import Insider, insider
from core.refusals import NotFound


def locked_club(club: Club) -> Club:
    """The row as it is now."""
    locked = Club.objects.select_for_update(no_key=True).filter(pk=club.pk).first()
    if locked is None:
        raise NotFound(_("There is no club here for you. Sign in, or ask for its link to join."))
    return locked


def locked_insider(actor: Insider) -> Insider:
    """With the role that they have now, which holds until the commit."""
    return insider(locked_club(actor.club).key, actor.player)
