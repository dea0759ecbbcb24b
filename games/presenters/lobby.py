"""A friends' table that is still filling."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import ngettext

from games.models import Level
from games.presenters.commentary import Commentary
from games.presenters.viewpoint import Viewpoint
from games.services.lobby import HOST_SEAT


@dataclass(frozen=True, slots=True)
class Lobby:
    link: str
    free_seats: range
    is_seated: bool
    is_host: bool
    levels: Sequence[tuple[str, object]]


def present_lobby(view: Viewpoint, site_url: str) -> Lobby:
    game = view.game
    return Lobby(
        link=site_url + game.get_absolute_url(),
        free_seats=range(len(game.seating), game.seat_count),
        is_seated=bool(view.seats),
        is_host=HOST_SEAT in view.seats,
        levels=Level.choices,
    )


def comment_on_lobby(view: Viewpoint) -> Commentary:
    count = view.game.seat_count - len(view.game.seating)
    line = ngettext(
        "Waiting for %(count)d more player.", "Waiting for %(count)d more players.", count
    ) % {"count": count}
    return Commentary(line, line, "thinking")
