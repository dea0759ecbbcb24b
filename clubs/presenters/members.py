"""A club's members, with the reader's record against each, and a player's list of clubs."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Count
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs import selectors
from clubs.models import Club, Stay
from clubs.presenters.frame import face_of, frame, profile_url, size_in_words
from clubs.selectors import Insider
from core.faces import Face
from daily import days
from leaderboards.head_to_head import records_between
from leaderboards.selectors import Record

RIVALRY_DAYS = 90


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    face: Face
    role: str
    url: str
    manage_url: str
    """Empty unless the reader may deal with them."""
    is_own: bool
    records: tuple[Record, Record]
    """The reader's against them, in Dailies and in online games."""


def present_members(reader: Insider) -> dict[str, Any]:
    club, own = reader.club, reader.player.pk
    members, helpers = selectors.members_of(club), selectors.helpers_of(club)
    names, dailies = selectors.names_of(members), _daily_records(reader, members)
    games = records_between([own], [stay.player_id or 0 for stay in members])

    def listed(stay: Stay) -> Member:
        may_manage = reader.may_manage(stay, helpers)
        return Member(
            names[stay.pk],
            face_of(stay),
            role_of(stay, club, helpers),
            profile_url(stay),
            reverse("club-member", args=[club.key, stay.pk]) if may_manage else "",
            stay.player_id == own,
            (dailies[stay.pk], games[own, stay.player_id or 0]),
        )

    by_name = sorted(map(listed, members), key=lambda each: (not each.is_own, each.name.casefold()))
    return frame(reader, "club-members") | {
        "members": by_name,
        "size": size_in_words(len(members)),
        "rivalry_days": RIVALRY_DAYS,
    }


def role_of(stay: Stay, club: Club, helpers: set[int]) -> str:
    if stay.player_id == club.owner_id:
        return _("Owner")
    if stay.player_id in helpers:
        return _("Helper")
    return "" if stay.player and stay.player.user_id else _("Guest")


def _daily_records(reader: Insider, members: list[Stay]) -> dict[int, Record]:
    """By stay, over the days that both have a score for."""
    today = days.today()
    scores = selectors.scores_in(reader.club, today - timedelta(days=RIVALRY_DAYS - 1), today)
    own_stay = next((stay.pk for stay in members if stay.player_id == reader.player.pk), None)
    own = {day: total for stay, day, total in scores if stay == own_stay}
    signs: dict[int, Counter[int]] = defaultdict(Counter)
    for stay, day, total in scores:
        if day in own and stay != own_stay:
            signs[stay][(own[day] > total) - (own[day] < total)] += 1
    return defaultdict(Record, {stay: Record(n[1], n[0], n[-1]) for stay, n in signs.items()})


def present_clubs(player: Player | None) -> list[tuple[Club, str]]:
    clubs: Any = selectors.clubs_of(player).annotate(size=Count("memberships")) if player else []
    return [(club, size_in_words(club.size)) for club in clubs]
