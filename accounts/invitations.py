"""Links that let people sign up while sign-ups are closed."""

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Invitation


class Spent(Exception):
    """The invitation stopped holding while someone was signing up with it."""


def why_not(token: str) -> str | None:
    """Why nobody can sign up with this link, in words for whoever followed it."""
    invitation = Invitation.objects.filter(token=token).first()
    if invitation is None:
        return _("There is no such invitation. If it was a link, check that all of it came.")
    if invitation.revoked_at:
        return _("This invitation was withdrawn.")
    if invitation.is_used_up:
        return _("This invitation has been used by as many people as it was meant for.")
    if invitation.has_expired:
        return _("This invitation has expired.")
    return None


def use(token: str) -> None:
    """In the sign-up's transaction, so that only an account that comes to be is counted."""
    if not Invitation.objects.holding().filter(token=token).update(uses=F("uses") + 1):
        raise Spent


def revoke(invitation: Invitation) -> bool:
    """False if that was done already."""
    standing = Invitation.objects.filter(pk=invitation.pk, revoked_at=None)
    return bool(standing.update(revoked_at=timezone.now()))
