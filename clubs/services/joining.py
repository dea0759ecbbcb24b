"""Making a club, joining it and leaving it."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import kept_apart
from accounts.models import Player
from accounts.services import name_guest
from clubs import limits
from clubs.models import Club, Stay
from clubs.selectors import Insider, inviting_club
from clubs.services import dailies
from clubs.services.locking import locked_club, locked_insider
from core.refusals import NotAllowed, Refusal, TooMany
from daily import days
from events.models import Entrant, Presence
from events.services.locking import locked_event
from leaderboards.seasons import Season, Span
from notices.services import inbox
from rounds.services import require_player


@transaction.atomic
def create_club(name: str, owner: Player) -> Club:
    owner = require_player(owner)
    _require_room_for_club(owner)
    club = Club(name=name, owner=owner)
    club.path = club.get_absolute_url()
    club.save()
    _admit(club, owner, may_organise=True)
    return club


@transaction.atomic
def join(token: str, player: Player, *, name: str = "") -> Club:
    """Joining twice changes nothing."""
    player = require_player(player)
    locked_club(inviting_club(token))
    club = inviting_club(token)  # The link may have been changed while this waited.
    if club.memberships.filter(player=player).exists():
        return club
    was_removed = club.stays.filter(player=player, is_kept_out=True).exists()
    if was_removed or kept_apart(player.pk, [club.owner_id]):
        raise NotAllowed(_("You can’t join this club. Ask its owner."))
    if club.memberships.count() >= limits.MAX_MEMBERS:
        reason = _("This club is full: it has room for %(limit)d members.")
        raise NotAllowed(reason % {"limit": limits.MAX_MEMBERS})
    _require_room_for_club(player)
    name_guest(player, name)
    _admit(club, player)
    return club


def _require_room_for_club(player: Player) -> None:
    if player.memberships.count() >= limits.MAX_JOINED:
        reason = _("You are in %(limit)d clubs already. Leave one first.")
        raise TooMany(reason % {"limit": limits.MAX_JOINED})


def _admit(club: Club, player: Player, *, may_organise: bool = False) -> None:
    club.memberships.create(player=player, may_organise=may_organise)
    dailies.bring_along(club.stays.create(player=player))


@transaction.atomic
def leave(actor: Insider) -> None:
    actor = locked_insider(actor)
    if actor.is_owner:
        raise Refusal(_("Hand the club on to someone else first, or close it."))
    end_stay(actor.club.stays.present().get(player=actor.player))


def end_stay(stay: Stay, *, keep_out: bool = False) -> None:
    """They leave the running tables and events, and stay in past ones. The club is locked."""
    club = stay.club
    club.memberships.filter(player=stay.player_id).delete()
    entries = Entrant.objects.present().filter(player=stay.player_id)
    for event in club.events.running().filter(entrants__in=entries).order_by("pk"):
        if not locked_event(event).has_ended:
            entries.filter(event=event).update(presence=Presence.LEFT)
    inbox.changed([stay.player_id])
    latest_start = days.begins_at(max(Season.current(span).first for span in Span))
    if stay.joined_at >= latest_start and not keep_out:
        stay.delete()  # No past table has it, and coming and going must not pile up rows.
        return
    stay.left_at, stay.is_kept_out = timezone.now(), keep_out
    stay.save(update_fields=["left_at", "is_kept_out"])
