"""What stands under a Daily's result at the table: the way back to the player's clubs."""

from django.urls import reverse

from clubs.selectors import clubs_of
from core.jinja import render
from games.models import Game, Mode
from games.presenters.table import Addition


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    # Not for watchers: which clubs someone is in is for those clubs to know.
    if not (seats and game.is_over and game.mode == Mode.DAILY):
        return None
    player = game.seating[0].player
    clubs = list(clubs_of(player)[:2]) if player else []
    if not clubs:
        return None
    return Addition(ending=render("clubs/ending.jinja", clubs=clubs, all_url=reverse("clubs")))
