"""Signing in or out in another tab, or a new password, makes a keeper a watcher."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.presenters.page import WayBack
from scorepad.models import ScorePad


def way_back(pad: ScorePad, watcher: Player, *, tried_to_write: bool) -> WayBack | None:
    """The words hold for a follower too, who may have been given the keeper's own address."""
    if watcher.user_id:
        if not tried_to_write:
            return None
        reason = _("You are signed in as %(name)s, who didn’t start this pad.")
        return WayBack(reverse("account"), _("Your account"), reason % {"name": watcher.name})
    if pad.keeper.user_id is None:
        return None
    url = reverse("account_login", query={"next": pad.get_absolute_url()})
    if not tried_to_write:
        return WayBack(url, _("Is it yours? Sign in"), "")
    reason = _("You are signed out, so you can only watch. If this is your pad, sign in to write.")
    return WayBack(url, _("Sign in"), reason)
