"""What all of a club's pages share: its heading, its tabs, and how a member is listed."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.models import Stay
from clubs.selectors import Insider
from core.faces import NOBODY, Face
from core.standings import Row
from leaderboards.presenters.boards import Link


def frame(reader: Insider, tab: str = "") -> dict[str, Any]:
    """`tab` is the name of a route."""
    labels = {
        "club": _("Today"),
        "club-league": _("League"),
        "club-champions": _("Champions"),
        "club-members": _("Members"),
    }
    key = reader.club.key
    tabs = [Link(label, reverse(name, args=[key]), name == tab) for name, label in labels.items()]
    return {"club": reader.club, "reader": reader, "tabs": tabs}


def size_in_words(count: int) -> str:
    return ngettext("%(count)d member", "%(count)d members", count) % {"count": count}


def profile_url(stay: Stay) -> str:
    user = stay.player.user if stay.player else None
    return reverse("profile", args=[user.username]) if user else ""


def face_of(stay: Stay) -> Face:
    return stay.player.face if stay.player else NOBODY


def row_of(stay: Stay, name: str, reader: Insider, place: int | None, figure: int | str) -> Row:
    is_own = stay.player_id == reader.player.pk
    return Row(place, name, figure, url=profile_url(stay), face=face_of(stay), is_own=is_own)
