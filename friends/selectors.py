"""Finding members, and the people whom a player knows."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Case, Q, When
from django.utils import timezone

from accounts import presence
from accounts.blocks import apart_from
from accounts.models import Player, User
from accounts.names import name_key
from friends import limits
from games.models import HOST_SEAT, Answer, Game, Hold, Status
from leaderboards.head_to_head import recent_opponents

ANSWERS_SHOWN_FOR = timedelta(days=1)
_MOST_CHALLENGES = 50


def search(player: Player, term: str) -> list[User]:
    """The whole name first, then those that begin so. It gives one more than is shown."""
    key = name_key(term)
    if not key:
        return []
    whole, in_part = Q(name_key=key), Q(name_key__contains=key) & ~Q(player__is_private=True)
    members = User.objects.filter(whole | in_part, is_active=True).select_related("player")
    others = members.exclude(player=player).exclude(apart_from(player.pk, "player"))
    closeness = Case(When(whole, then=0), When(name_key__startswith=key, then=1), default=2)
    return list(others.order_by(closeness, "name_key")[: limits.MOST_FOUND + 1])


def known_to(player: Player) -> list[Player]:
    """Those whom they follow, and their recent opponents."""
    recent = recent_opponents(player.pk, limits.MOST_RECENT_OPPONENTS)
    known = Q(pk__in=player.follows.values("followed")) | Q(pk__in=recent)
    members = Player.objects.filter(known, user__is_active=True).exclude(apart_from(player.pk))
    return list(members.select_related("user").order_by("user__name_key"))


def others_on_small_site(player: Player) -> list[User]:
    """The public profiles, so that a newcomer needn't guess at names. None on a larger site."""
    active = User.objects.filter(is_active=True)
    if active[: limits.SMALL_SITE + 1].count() > limits.SMALL_SITE:
        return []
    others = active.exclude(player=player).exclude(apart_from(player.pk, "player"))
    public = others.exclude(player__is_private=True)
    return list(public.select_related("player").order_by("name_key"))


def following(player: Player, members: Sequence[Player]) -> set[int]:
    """Those of the members who follow this player."""
    return set(player.followed_by.filter(follower__in=members).values_list("follower", flat=True))


def seen_online(members: Sequence[Player], followers: set[int]) -> set[int]:
    """Someone with a private profile shows it only to those whom they follow."""
    showing = {
        member.user_id: member.pk
        for member in members
        if member.user_id
        and member.shows_online
        and (not member.is_private or member.pk in followers)
    }
    return {showing[user_id] for user_id in presence.online_among(showing)}


def challenges_by(player: Player) -> list[Hold]:
    """Those that wait, and those that have just come to nothing, the newest first."""
    hosted = player.seats.filter(index=HOST_SEAT).values("game")
    waiting = Q(answer=Answer.NONE_YET, game__status=Status.WAITING)
    failed = Q(
        answer__in=[Answer.DECLINED, Answer.EXPIRED],
        answered_at__gt=timezone.now() - ANSWERS_SHOWN_FOR,
    )
    holds = Hold.objects.filter(waiting | failed, game__in=hosted, player__isnull=False)
    newest = holds.select_related("game", "player__user").order_by("-pk")
    return list(newest[:_MOST_CHALLENGES])


def others_at(game: Game, player: Player | None) -> dict[int, Player]:
    """By seat. Empty unless the player sits at this online table, or was challenged to it."""
    if not (player and game.setup.is_online and (game.seats_of(player) or game.hold_for(player))):
        return {}
    seats = game.seats.exclude(player=player).select_related("player__user")
    return {seat.index: seat.player for seat in seats if seat.player}
