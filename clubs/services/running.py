"""What a club's owner and helpers do. Each checks the actor's role under the club's lock."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs import limits
from clubs.models import Club
from clubs.selectors import Insider, managed_member, stay_in
from clubs.services.joining import end_stay
from clubs.services.locking import locked_club, locked_insider
from core.ids import new_id
from core.refusals import Refusal
from events.services import organising
from yatzy.house import house_of
from yatzy.rules import Rules


def as_helper(actor: Insider) -> Club:
    """The locked club."""
    actor = locked_insider(actor)
    actor.require_helper()
    return actor.club


def _as_owner(actor: Insider) -> Insider:
    actor = locked_insider(actor)
    actor.require_owner()
    return actor


@transaction.atomic
def rename(actor: Insider, name: str) -> None:
    club = as_helper(actor)
    club.name = name
    club.save(update_fields=["name"])


@transaction.atomic
def set_rules(actor: Insider, rules: Rules) -> None:
    club = as_helper(actor)
    club.rules_key, club.house = rules.key, house_of(rules)
    club.save(update_fields=["rules_key", "house"])


@transaction.atomic
def change_link(actor: Insider, *, is_open: bool) -> None:
    """Either way, the old link stops working."""
    club = as_helper(actor)
    club.token = new_id() if is_open else None
    club.save(update_fields=["token"])


@transaction.atomic
def rename_member(actor: Insider, number: int, name: str) -> None:
    """In this club and its running events. With no name they go by their own again."""
    stay = managed_member(locked_insider(actor), number)
    stay.given_name = name
    stay.save(update_fields=["given_name"])
    for event in stay.club.events.running().order_by("pk"):
        event.entrants.filter(player=stay.player_id).update(given_name=name)


@transaction.atomic
def remove(actor: Insider, number: int) -> None:
    stay = managed_member(locked_insider(actor), number)
    if stay.player == actor.player:
        raise Refusal(_("You can’t remove yourself."))
    end_stay(stay, keep_out=True)
    kept_out = stay.club.stays.filter(is_kept_out=True)
    earliest = kept_out.order_by("-left_at").values("pk")[limits.MAX_REMOVED :]
    kept_out.filter(pk__in=earliest).update(is_kept_out=False)


@transaction.atomic
def let_back(actor: Insider, number: int) -> None:
    """They can use the link again. Nobody is put into a club unasked."""
    club = as_helper(actor)
    if player := stay_in(club, number).player:
        club.stays.filter(player=player).update(is_kept_out=False)


def _account_holder(actor: Insider, number: int) -> Player:
    player = managed_member(_as_owner(actor), number).player
    if player is None or player.user_id is None:
        raise Refusal(_("It takes an account to help run a club."))
    return player


@transaction.atomic
def set_helper(actor: Insider, number: int, *, is_helper: bool) -> None:
    player = _account_holder(actor, number)
    if player != actor.player:
        actor.club.memberships.filter(player=player).update(may_organise=is_helper)


@transaction.atomic
def hand_on(actor: Insider, number: int) -> None:
    """The former owner stays, as a helper."""
    make_owner(actor.club, _account_holder(actor, number).pk)


def make_owner(club: Club, player_id: int) -> None:
    """The club is locked, and the player is in it."""
    club.memberships.filter(player=player_id).update(may_organise=True)
    club.owner_id = player_id
    club.save(update_fields=["owner"])


@transaction.atomic
def close_own(actor: Insider) -> None:
    close(_as_owner(actor).club)


@transaction.atomic
def close(club: Club) -> None:
    """For good. Its events end, and everyone leaves. Their games and trophies stay theirs."""
    club = locked_club(club)
    club.series.all().delete()
    for event in club.events.running().order_by("pk"):
        organising.close(event)
    club.memberships.all().delete()
    club.stays.all().delete()
    club.owner, club.token, club.closed_at = None, None, club.closed_at or timezone.now()
    club.save(update_fields=["owner", "token", "closed_at"])
