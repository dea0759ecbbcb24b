"""What becomes of a place in a club at a sign-up, a merge or a deletion, and its download."""

from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.models import Player
from clubs.models import Club, Stay
from clubs.services import dailies, running
from clubs.services.joining import end_stay
from daily.models import Attempt
from rounds.models import PlaysAs


def _locked_clubs(player: Player) -> list[Club]:
    clubs = Club.objects.filter(pk__in=player.stays.values("club")).order_by("pk")
    return list(clubs.select_for_update(no_key=True))


def update(player: Player, former_name: str) -> None:
    """A club of guests goes to the first of them who has an account."""
    if player.user_id and player.stays.present().filter(club__owner=None).exists():
        for club in _locked_clubs(player):
            _adopt(club, player)


def _adopt(club: Club, member: Player) -> None:
    if club.owner_id is None and club.memberships.filter(player=member).exists():
        running.make_owner(club, member.pk)


def leave(player: Player, heir: Player | None) -> None:
    """Call after `rounds` has decided which of a guest's attempts are second ones."""
    for club in _locked_clubs(player):
        if heir:
            _hand_over(club, player, heir)
        else:
            _go(club, player)


def _hand_over(club: Club, guest: Player, member: Player) -> None:
    stays = club.stays.filter(player=guest)
    stay = stays.present().first()
    if own := club.stays.filter(Q(left_at=None) | Q(is_kept_out=True), player=member).first():
        if stay and own.is_kept_out:
            end_stay(stay)
        # The member's own standing decides. Past tables keep the name that they had.
        stays.filter(given_name="").update(given_name=guest.name)
        stays.present().update(left_at=timezone.now())
        stays.update(player=member, is_kept_out=False)
        club.memberships.filter(player=guest).delete()
        return
    stays.update(player=member)
    if stay:
        club.memberships.filter(player=guest).update(player=member)
        # On a day that is still open, the club counts the attempt that the site has kept.
        attempts = Attempt.objects.of(member).in_open_rounds()
        stay.entries.filter(attempt__in=attempts.filter(plays_as=PlaysAs.SPARE)).delete()
        dailies.enter(
            [stay], attempts.own().filter(dailies.FIRST_HAND | Q(game__seats__player=guest))
        )
        _adopt(club, member)


def _go(club: Club, player: Player) -> None:
    if stay := club.stays.present().filter(player=player).first():
        end_stay(stay)
    club.stays.filter(player=player).update(given_name="", is_kept_out=False)
    if not club.memberships.exists():
        running.close(club)
    elif club.owner_id == player.pk:
        _pass_on(club)


def _pass_on(club: Club) -> None:
    """To the helper who has been in it longest, or else to such a member with an account."""
    able = club.memberships.filter(player__user__isnull=False)
    if heir := able.order_by("-may_organise", "joined_at", "pk").first():
        running.make_owner(club, heir.player_id)
        return
    # Nobody could revoke the link, or remove whoever came by it.
    club.owner = club.token = None
    club.save(update_fields=["owner", "token"])


def worth_keeping() -> Exists:
    return Exists(Stay.objects.present().filter(player=OuterRef("pk")))


def belongings(guest: Player) -> list[str]:
    count = guest.stays.present().count()
    words = ngettext("a place in %(count)d club", "places in %(count)d clubs", count)
    return [words % {"count": count}] if count else []


def merge_warning(guest: Player, member: Player) -> str | None:
    if guest.stays.present().filter(club__in=member.stays.present().values("club")).exists():
        return gettext(
            "You and this guest are in the same club. You keep your own place there, "
            "and the guest’s Dailies leave this week’s and this month’s table."
        )
    return None


def export(player: Player) -> list[dict[str, Any]]:
    helping = set(player.memberships.filter(may_organise=True).values_list("circle", flat=True))

    def role(stay: Stay) -> str | None:
        if stay.left_at:
            return None
        if stay.club.owner_id == player.pk:
            return "owner"
        return "helper" if stay.club_id in helping else "member"

    return [
        {
            "id": stay.club.key,
            "name": stay.club.name,
            "role": role(stay),
            "given_name": stay.given_name or None,
            "joined_at": stay.joined_at,
            "left_at": stay.left_at,
            "removed": stay.is_kept_out,
            "dailies": sorted(entry.day for entry in stay.entries.all()),
        }
        for stay in player.stays.select_related("club").prefetch_related("entries")
    ]
