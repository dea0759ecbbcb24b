"""Members as rows of a list, each with what the viewer can do about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Challengers, Player
from core.faces import Face
from core.house_rules import rules_title
from friends import selectors
from games.challengers import challenge_url
from games.models import Game
from games.presenters.challenge import answer_in_words
from leaderboards.head_to_head import records_between
from leaderboards.selectors import Record


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    face: Face
    record: Record | None
    """The viewer's own, against them."""
    is_followed: bool
    is_online: bool
    challenge_url: str
    """Empty if they take none from the viewer."""


def present_people(viewer: Player, members: Sequence[Player]) -> list[Person]:
    if not members:
        return []
    records = records_between([viewer.pk], [member.pk for member in members])
    followed = set(viewer.follows.values_list("followed", flat=True))
    followers = selectors.following(viewer, members)
    online = selectors.seen_online(members, followers)
    return [
        Person(
            name=member.name,
            face=member.face,
            record=records.get((viewer.pk, member.pk)),
            is_followed=member.pk in followed,
            is_online=member.pk in online,
            challenge_url=challenge_url(member) if _welcomes(member, followers) else "",
        )
        for member in members
    ]


def _welcomes(member: Player, followers: set[int]) -> bool:
    if member.challengers == Challengers.FOLLOWED:
        return member.pk in followers
    return member.challengers == Challengers.ANYONE


def present_known(viewer: Player) -> list[Person]:
    return _in_order(present_people(viewer, selectors.known_to(viewer)))


def present_others(viewer: Player, members: Sequence[Player], known: list[Person]) -> list[Person]:
    listed = {person.name for person in known}
    return _in_order(present_people(viewer, [one for one in members if one.name not in listed]))


def _in_order(people: list[Person]) -> list[Person]:
    """Those who are online come first, and then those who are followed."""
    return sorted(people, key=lambda person: (not person.is_online, not person.is_followed))


class Sent(NamedTuple):
    url: str
    text: str
    detail: str


def present_sent(viewer: Player) -> list[Sent]:
    return [
        Sent(
            hold.game.get_absolute_url(),
            answer_in_words(hold),
            f"{rules_title(hold.game.rules)} · {hold.game.get_pace_display()}",
        )
        for hold in selectors.challenges_by(viewer)
    ]


def name_of(player: Player) -> str:
    if player.user_id:
        return player.name
    return _("%(name)s (guest)") % {"name": player.name} if player.name else _("A guest")


def present_blocked(viewer: Player) -> list[tuple[int, str]]:
    blocks = viewer.blocks.select_related("blocked__user").order_by("-created_at")
    return [(block.pk, name_of(block.blocked)) for block in blocks]


class Neighbour(NamedTuple):
    face: Face
    name: str
    profile_url: str
    block_url: str
    """Empty once they are blocked."""


def present_neighbours(game: Game, viewer: Player, others: dict[int, Player]) -> list[Neighbour]:
    blocked = set(viewer.blocks.values_list("blocked", flat=True))
    return [
        Neighbour(
            game.seat_faces[seat],
            game.seat_names[seat],
            reverse("profile", args=[other.name]) if other.user_id else "",
            "" if other.pk in blocked else reverse("block", query={"game": game.id, "seat": seat}),
        )
        for seat, other in others.items()
    ]
