"""Who may see and run a club, and the scores that count in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.labels import tell_apart
from accounts.models import Player
from clubs.models import Club, DailyEntry, Stay
from core.refusals import NotAllowed, NotFound
from daily import days
from events.models import Membership
from leaderboards import league
from leaderboards.seasons import Season, Span
from rounds.models import Attempt, barred, voided


@dataclass(frozen=True, slots=True)
class Insider:
    """A player in a club of theirs."""

    club: Club
    player: Player
    may_run: bool
    """They are its owner or a helper."""

    @property
    def is_owner(self) -> bool:
        return self.club.owner_id == self.player.pk

    def may_manage(self, stay: Stay, helpers: set[int]) -> bool:
        """Another helper is the owner's to deal with."""
        is_fellow = stay.player_id in helpers and stay.player_id != self.player.pk
        return self.is_owner or (self.may_run and not is_fellow)

    def require_helper(self) -> None:
        if not self.may_run:
            raise NotAllowed(_("Only the club’s owner and helpers can do that."))

    def require_owner(self) -> None:
        if not self.is_owner:
            raise NotAllowed(_("Only the club’s owner can do that."))


def insider(key: str, player: Player | None) -> Insider:
    """To anyone else, a club is not there."""
    own = Membership.objects.filter(circle__club__key=key, player=player)
    membership = own.select_related("circle__club").first() if player else None
    if player is None or membership is None:
        raise NotFound(_("There is no club here for you. Sign in, or ask for its link to join."))
    return Insider(membership.circle.club, player, membership.may_organise)


def inviting_club(token: str) -> Club:
    club = Club.objects.filter(token=token).first()
    if club is None:
        raise NotFound(_("This link no longer leads to a club. Ask for a new one."))
    return club


def clubs_of(player: Player) -> QuerySet[Club]:
    return Club.objects.filter(pk__in=player.memberships.values("circle")).order_by("name", "pk")


def stay_in(club: Club, number: int) -> Stay:
    stay = club.stays.filter(pk=number).select_related("player__user").first()
    if stay is None:
        raise NotFound(_("That person is no longer in the club."))
    return stay


def managed_member(reader: Insider, number: int) -> Stay:
    """One whom the reader may rename or remove."""
    reader.require_helper()
    stay = stay_in(reader.club, number)
    if stay.left_at:
        raise NotFound(_("That person is no longer in the club."))
    if not reader.may_manage(stay, helpers_of(reader.club)):
        reader.require_owner()
    return stay


def members_of(club: Club) -> list[Stay]:
    return list(club.stays.present().select_related("player__user"))


def helpers_of(club: Club) -> set[int]:
    """By player, the owner too."""
    return set(club.memberships.filter(may_organise=True).values_list("player", flat=True))


def names_of(stays: Sequence[Stay]) -> dict[int, str]:
    """By stay. No two read alike, but for those whose accounts are gone."""
    names = {stay.pk: str(stay) for stay in stays}
    known = [stay.pk for stay in stays if stay.player_id]
    return names | dict(zip(known, tell_apart([names[pk] for pk in known]), strict=True))


Score = tuple[int, date, int]
"""A stay, a day and a total."""


def _counted(club: Club) -> QuerySet[DailyEntry]:
    # A merge that makes an attempt a second one leaves a day that has closed as it was.
    standing = Attempt.objects.filter(~voided(), ~barred(), pk=OuterRef("attempt"))
    return DailyEntry.objects.filter(Exists(standing), stay__club=club)


def scores_in(club: Club, first: date, last: date) -> list[Score]:
    entries = _counted(club).filter(day__range=(first, last))
    rows = entries.values_list("stay", "day", "attempt__total")
    return [(stay, day, total) for stay, day, total in rows if total is not None]


def table_of(season: Season, stays: Sequence[Stay], scores: Sequence[Score]) -> league.Placed:
    """As if only these had played. Its entrants are stays."""
    counted = {stay.pk for stay in stays}
    indexes = {day: index for index, day in enumerate(season.dates)}
    results: league.Results = defaultdict(list)
    for stay, day, total in scores:
        if stay in counted and day in indexes:
            results[indexes[day]].append((stay, total))
    return league.table_from(season, results)


def stays_during(club: Club, first: date) -> list[Stay]:
    """All but those that ended before this day."""
    stays = club.stays.exclude(left_at__lt=days.begins_at(first))
    return list(stays.select_related("player__user"))


def stays_at_end(season: Season, stays: Sequence[Stay]) -> list[Stay]:
    """A season's table has those who are in the club as its last day ends."""
    end = days.begins_at(season.last + days.ONE_DAY)
    return [stay for stay in stays if stay.covers(end)]


def played_seasons(club: Club) -> list[Season]:
    """Those that are over, the latest first."""
    played = DailyEntry.objects.filter(stay__club=club).values_list("day", flat=True).distinct()
    seasons = {Season.of(span, day) for day in played for span in Span}
    over = (season for season in seasons if season.is_over and season.last >= first_day(club))
    return sorted(over, key=lambda season: (season.last, season.span == Span.MONTH), reverse=True)


def first_day(club: Club) -> date:
    return timezone.localdate(club.created_at, timezone.get_default_timezone())
